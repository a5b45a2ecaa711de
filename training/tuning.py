"""Fine-tunes BERT to say what is wrong at each symbol, and which character belongs there."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from training.exam import Exam
from training.labelled import Example
from training.tunable_bert import TunableBert
from zhtypo.models.bert.network import Label
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.tables.arrays import Array
from zhtypo.text.han import has_han

#: Tokens in a step, at the least.
_BATCH = 560
_RATE, _WARM_UP, _SAVE_EVERY, _EXAMINE_EVERY = 1.2e-3, 150, 200, 600
#: The share of the learned change that is kept. All of it costs BERT some of its general Chinese,
#: and a part finds more real typos than either all or none.
_KEPT = 0.5
#: In this last share of the steps, the detectors get used to that, at this share of the rate.
_SETTLING, _SETTLING_RATE = 0.12, 0.4
#: Half of the sentences have this share of their Han masked, so that masks still work afterwards.
_MASKED = 0.08
#: What a character's loss counts for, against a fault's.
_CHARACTER_WEIGHT = 0.35
_DETECTOR_WEIGHTS = {"detector": 1, "early": 0.4}
#: PyTorch's mark for no target.
_IGNORED = -100

log = logging.getLogger(__name__)


def tune(
    model: TunableBert,
    examples: Iterable[Example],
    exam: Exam,
    vocabulary: Vocabulary,
    steps: int,
    target: Path,
) -> None:
    """Resumes from what it saves beside `target`. `examples` must then be the same as before."""
    optimizer = torch.optim.AdamW(model.learned.values(), betas=(0.9, 0.98), fused=True)
    saved = target.with_name("tuning.pt")
    done, curve = _restore(model, optimizer, saved) if saved.exists() else (0, [])
    settling = round(steps * (1 - _SETTLING))
    for step, batch in islice(enumerate(_batches(examples, vocabulary), 1), done, steps):
        rate = min(step / _WARM_UP, 1.02 - step / settling)
        if step > settling:
            model.settle(_KEPT)
            rate = _SETTLING_RATE * (1.02 - (step - settling) / (steps - settling))
        optimizer.param_groups[0]["lr"] = _RATE * rate
        torch.autograd.backward(_loss(model, batch))
        torch.nn.utils.clip_grad_norm_(model.learned.values(), 1)
        optimizer.step()
        optimizer.zero_grad()
        if step % _EXAMINE_EVERY == 0 or step in (settling, steps):
            curve.append({"tokens": step * _BATCH, **exam.sit(model)})
            log.info("step %d of %d: %s", step, steps, curve[-1])
        if step % _SAVE_EVERY == 0:
            draft = saved.with_suffix(".draft")
            torch.save((step, curve, model.learned, optimizer.state_dict()), draft)
            draft.replace(saved)
    model.save(target, {"curve": json.dumps(curve)})


def _loss(model: TunableBert, batch: Array) -> torch.Tensor:
    tokens, faults, characters = torch.from_numpy(batch).unbind(dim=1)
    faults, characters = faults.flatten(), characters.flatten()
    states, logits = model.read(tokens)
    asked = characters != _IGNORED
    loss = cross_entropy(model.predict(states[asked]), characters[asked], reduction="sum")
    loss *= _CHARACTER_WEIGHT
    for name, each in logits.items():
        loss += _DETECTOR_WEIGHTS[name] * cross_entropy(each, faults, reduction="sum")
    return loss / _BATCH


def _restore(
    model: TunableBert, optimizer: torch.optim.Optimizer, saved: Path
) -> tuple[int, list[dict[str, float]]]:
    step, curve, learned, state = torch.load(saved, weights_only=True)
    for name, value in learned.items():
        model.learned[name].data.copy_(value)
    optimizer.load_state_dict(state)
    return step, curve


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
