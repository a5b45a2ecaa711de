"""Puts typos into clean sentences, the way that people make them with a pinyin input method.

An input method offers what reads well, and a proofreader misses what reads well. So of several
possible slips, those that the bigrams like are the likelier to be kept.
"""

import random
from collections.abc import Callable
from itertools import accumulate

import numpy as np
import rjieba

from engine.arrays import Array
from engine.edits import Edit
from engine.ngram.alphabet import FIRST_HAN
from engine.ngram.lexicon import COST_UNIT, word_keys
from engine.ngram.sentence import Sentence
from engine.ngram.tables import Tables
from engine.skeleton import Skeleton

_DE = "的地得"
_TRIES = 4


class Typist:
    def __init__(self, tables: Tables, seed: int) -> None:
        self._tables = tables
        self._chance = random.Random(seed)
        self._typed_for: dict[str, list[str]] = {}
        for typed, options in tables.slips.meant.items():
            for meant in options:
                self._typed_for.setdefault(meant, []).append(typed)
        # Shares follow the kinds in the labelled documentation typos.
        self._slips: dict[Callable[[Sentence], Edit | None], float] = {
            self._other_word: 22,
            self._same_sound: 27,
            self._near_sound_or_shape: 15,
            self._known: 14,
            self._de: 5,
            self._extra: 6,
            self._missing: 4,
            self._swap: 1,
        }

    def mistype(self, skeleton: Skeleton, count: int) -> Skeleton:
        """With up to `count` typos, at most one of which changes the length."""
        sentence = Sentence.analyse(skeleton, self._tables)
        edits: list[Edit] = []
        for slip in self._chance.choices(list(self._slips), list(self._slips.values()), k=count):
            options = [e for _ in range(_TRIES) if (e := slip(sentence)) and sentence.allows(e)]
            options = [e for e in options if all(_fit_together(e, other) for other in edits)]
            if options:
                weights = [np.exp(0.15 * self._ease(sentence, edit)) for edit in options]
                edits += self._chance.choices(options, weights)
        for edit in sorted(edits, reverse=True):
            shift = len(edit.text) - (edit.end - edit.start)
            atoms = {i + shift * (i >= edit.end): atom for i, atom in skeleton.atoms.items()}
            text = edit.apply(skeleton.text)
            skeleton = Skeleton(text, tuple(range(len(text))), atoms)
        return skeleton

    def _ease(self, sentence: Sentence, edit: Edit) -> float:
        return float(self._tables.language_model.gains(sentence.text, [edit])[0]) * 2.3

    def _anywhere(self, sentence: Sentence) -> int:
        return self._chance.randrange(len(sentence.text))

    def _offer(self, sentence: Sentence, start: int, options: Array, slips: Array) -> Edit | None:
        """Picks a row of ids to put at `start`, as an input method would rank them."""
        confusions, end = self._tables.confusions, start + options.shape[1]
        ids = confusions.clip(np.concatenate([[0], sentence.ids, [0]]))
        usable = (options >= FIRST_HAN).all(axis=1) & (options != sentence.ids[start:end]).any(1)
        if not usable.any():
            return None
        cost = confusions.cost(ids[start : start + 1], *options.T, ids[end + 1 : end + 2])
        weights = np.exp(-0.7 * COST_UNIT * cost - 1.6 * slips) * usable
        (row,) = self._chance.choices(options, weights)
        new = "".join(self._tables.alphabet.characters[i] for i in row)
        return Edit(start, end, new)

    def _other_word(self, sentence: Sentence) -> Edit | None:
        alphabet, lexicon = self._tables.alphabet, self._tables.lexicon
        words = rjieba.cut(sentence.text, False)
        starts = [
            end - len(word) + i
            for word, end in zip(words, accumulate(map(len, words)), strict=True)
            for i in range(0, len(word) - 1, 2)
        ]
        if not starts:
            return None
        start = self._chance.choice(starts)
        said = alphabet.readings[sentence.ids[start : start + 2], 0]
        (row,), (found,) = lexicon.find(word_keys([sentence.text[start : start + 2]]))
        if found:
            said = lexicon.readings[row, :2]
        options = self._tables.confusions.homophones[tuple(alphabet.fuzzy[said])]
        heard = alphabet.toneless[alphabet.readings[options]]
        exact = (heard == alphabet.toneless[said][:, None]).any(axis=2)
        # Most writers type exact pinyin, so a word with only fuzzy homophones is mostly safe.
        if self._chance.random() > 0.15:
            options = options * exact
        return self._offer(sentence, start, options, np.zeros(len(options)))

    def _character(self, sentence: Sentence, near: bool) -> Edit | None:
        i, confusions = self._anywhere(sentence), self._tables.confusions
        slips = confusions.slip_costs[sentence.ids[i]] * COST_UNIT
        options = confusions.candidates[sentence.ids[i]] * ((slips > 0.5) == near)
        return self._offer(sentence, i, options[:, None], slips)

    def _same_sound(self, sentence: Sentence) -> Edit | None:
        return self._character(sentence, near=False)

    def _near_sound_or_shape(self, sentence: Sentence) -> Edit | None:
        return self._character(sentence, near=True)

    def _known(self, sentence: Sentence) -> Edit | None:
        i = self._anywhere(sentence)
        if sentence.text[i] in _DE or not (options := self._typed_for.get(sentence.text[i])):
            return None
        edits = [Edit(i, i + 1, typed) for typed in options]
        undo = Edit(0, 1, sentence.text[i])
        counts = [self._tables.slips.count(typed, undo)[0] for typed in options]
        return self._chance.choices(edits, counts)[0]

    def _de(self, sentence: Sentence) -> Edit | None:
        """Mostly 的 for one of the other two."""
        places = [i for i, c in enumerate(sentence.text) if c in _DE]
        places = [i for i in places if len(sentence.words[sentence.word_at[i]][0]) == 1]
        rarer = [i for i in places if sentence.text[i] != "的"]
        if rarer:
            i = self._chance.choice(rarer)
            return Edit(i, i + 1, self._chance.choices(_DE, (8, 1, 1))[0])
        if places and self._chance.random() < 0.15:
            i = self._chance.choice(places)
            return Edit(i, i + 1, self._chance.choice("地得"))
        return None

    def _extra(self, sentence: Sentence) -> Edit | None:
        """A character or a word typed twice, or one left over from an earlier wording."""
        i = self._anywhere(sentence)
        word = sentence.words[sentence.word_at[i]][0]
        start = int(np.searchsorted(sentence.word_at, sentence.word_at[i]))
        roll = self._chance.random()
        if not sentence.editable[i]:
            return None
        if roll < 0.4:
            return Edit(i, i, sentence.text[i]) if len(word) == 1 or roll < 0.2 else None
        if roll < 0.5:
            return (
                Edit(start, start, word[:2]) if len(word) > 1 and sentence.editable[start] else None
            )
        after = self._tables.confusions.bigrams[self._tables.confusions.clip(sentence.ids[i])]
        weights = np.exp(-0.8 * COST_UNIT * after[FIRST_HAN:600]).tolist()
        (extra,) = self._chance.choices(self._tables.alphabet.characters[FIRST_HAN:600], weights)
        return Edit(i + 1, i + 1, extra)

    def _missing(self, sentence: Sentence) -> Edit | None:
        """Part of a word, where what is left is no longer one."""
        i = self._anywhere(sentence)
        word = sentence.words[sentence.word_at[i]][0]
        edit = Edit(i, i + 1, "")
        return edit if len(word) > 1 and self._ease(sentence, edit) < -3 else None

    def _swap(self, sentence: Sentence) -> Edit | None:
        i = self._anywhere(sentence)
        return (
            Edit(i, i + 2, sentence.text[i : i + 2][::-1]) if i + 2 <= len(sentence.text) else None
        )


def _fit_together(one: Edit, other: Edit) -> bool:
    apart = one.end < other.start or other.end < one.start
    return apart and (one.keeps_length or other.keeps_length)
