"""Fine-tunes BERT to say what is wrong at each symbol, and which character belongs there."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from training.labelled import Example
from training.tunable_bert import TunableBert
from zhtypo.models.bert.network import Label
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.tables.arrays import Array
from zhtypo.text.han import has_han

#: Tokens in a step, at the least.
_BATCH = 560
_RATE, _WARM_UP, _SAVE_EVERY = 1.2e-3, 150, 200
#: Half of the sentences have this share of their Han masked, so that masks still work afterwards.
_MASKED = 0.08
#: What a character's loss counts for, against a fault's.
_CHARACTER_WEIGHT = 0.35
#: PyTorch's mark for no target.
_IGNORED = -100

log = logging.getLogger(__name__)


def tune(
    model: TunableBert,
    examples: Iterable[Example],
    vocabulary: Vocabulary,
    steps: int,
    saved: Path,
) -> None:
    """Resumes from `saved` if it is there. `examples` must then be the same as before."""
    optimizer = torch.optim.AdamW(model.learned.values(), betas=(0.9, 0.98), fused=True)
    done = _restore(model, optimizer, saved) if saved.exists() else 0
    losses = []
    for step, batch in islice(enumerate(_batches(examples, vocabulary), 1), done, steps):
        optimizer.param_groups[0]["lr"] = _RATE * min(step / _WARM_UP, 1.02 - step / steps)
        tokens, faults, characters = torch.from_numpy(batch).unbind(dim=1)
        faults, characters = faults.flatten(), characters.flatten()
        states, logits = model.read(tokens)
        asked = characters != _IGNORED
        fault_loss = cross_entropy(logits, faults, reduction="sum") / _BATCH
        guesses = model.predict(states[asked])
        character_loss = cross_entropy(guesses, characters[asked], reduction="sum") / _BATCH
        torch.autograd.backward(fault_loss + _CHARACTER_WEIGHT * character_loss)
        torch.nn.utils.clip_grad_norm_(model.learned.values(), 1)
        optimizer.step()
        optimizer.zero_grad()
        losses.append((fault_loss.item(), character_loss.item()))
        if step % _SAVE_EVERY == 0:
            log.info("step %d of %d: losses %s", step, steps, np.mean(losses, axis=0).round(4))
            losses.clear()
            draft = saved.with_suffix(".draft")
            torch.save((step, model.learned, optimizer.state_dict()), draft)
            draft.replace(saved)


def _restore(model: TunableBert, optimizer: torch.optim.Optimizer, saved: Path) -> int:
    step, learned, state = torch.load(saved, weights_only=True)
    for name, value in learned.items():
        model.learned[name].data.copy_(value)
    optimizer.load_state_dict(state)
    return int(step)


def _batches(examples: Iterable[Example], vocabulary: Vocabulary) -> Iterator[Array]:
    """Sentences of one length go together, so that none is padded: [sentence, `_lesson`]."""
    chance = np.random.default_rng(0)
    waiting: dict[int, list[Array]] = defaultdict(list)
    for example in examples:
        lesson = _lesson(example, vocabulary, chance)
        length = lesson.shape[1]
        waiting[length].append(lesson)
        if len(waiting[length]) * length >= _BATCH:
            yield np.stack(waiting.pop(length))


def _lesson(example: Example, vocabulary: Vocabulary, chance: np.random.Generator) -> Array:
    """Three rows: the tokens, the Label at each, and the character that belongs there."""
    special, tokens = vocabulary.special, vocabulary.tokenize(example.typed)
    faults, characters = np.zeros_like(tokens), np.full_like(tokens, _IGNORED)
    for start, end, new in example.edits:
        place = slice(start, max(end, start + 1))
        faults[place] = Label.GAP if start == end else Label.WRONG if new else Label.EXTRA
        if new:
            characters[place] = vocabulary.spell(new)
    if chance.random() < 0.5:
        maskable = [has_han(symbol) for symbol in example.typed.text] & (faults <= Label.WRONG)
        masked = maskable & (chance.random(len(tokens)) < _MASKED)
        characters = np.where(masked & (faults == Label.NONE), tokens, characters)
        tokens[masked], faults[masked] = special.mask, _IGNORED
    characters[(characters == special.unknown) | (characters >= special.characters)] = _IGNORED
    first, last = ([mark, _IGNORED, _IGNORED] for mark in (special.start, special.end))
    return np.column_stack([first, np.stack([tokens, faults, characters]), last])
