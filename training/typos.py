"""Puts typos into clean sentences, the way that people make them with an input method.

An input method offers what reads well, and a proofreader misses what reads well. So of several
possible typos, those that the bigrams like are the likelier to be kept.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, compress

import numpy as np
import rjieba

from training.confusable import confusable_words
from training.labelled import narrowed
from zhtypo.models.candidates import WIDEST, Candidates, edit_keys
from zhtypo.models.sheet import Sheet
from zhtypo.tables.alphabet import FIRST_HAN
from zhtypo.tables.arrays import Array
from zhtypo.tables.language_model import MARGIN
from zhtypo.tables.lexicon import COST_UNIT, word_keys
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

_DE = "的地得"
_SHORT_WORDS = slice(FIRST_HAN, 400)
#: Of this many typos of a kind one is kept, by its 5-gram probability to this power.
_TRIES, _PLAUSIBILITY = 6, 0.22
#: A character counts as missing only if the sentence loses this many nats without it.
_NEEDED_IN_WORD, _NEEDED_ALONE = 3, 4.5
#: A stray word counts as extra only if the sentence loses this many nats with it.
_UNWANTED = 4.5
#: A character is dropped by accident, so how well the rest reads matters less.
_DROPPED_PLAUSIBILITY = 0.08
#: In nats: Zhuyin is typed with its tone, so a character with another is seldom offered.
_OTHER_TONE = 1.2
_COMMON = 2000


class Typist:
    def __init__(self, tables: Tables, seed: int) -> None:
        self._tables = tables
        self._chance = random.Random(seed)
        self._typed_for: dict[str, list[str]] = {}
        for typed, options in tables.typo_counts.meant.items():
            for meant in options:
                self._typed_for.setdefault(meant, []).append(typed)
        self._confusable = confusable_words(tables)
        self._strays = {
            c: count
            for c in tables.alphabet.characters[_SHORT_WORDS]
            if (count := tables.typo_counts.count(c, Edit(0, 1, ""))[0])
        }
        # Shares follow the labelled typos, with more of the kinds that often fail.
        self._kinds: dict[Callable[[Sheet], Edit | None], float] = {
            self._other_word: 22,
            self._same_sound: 18,
            self._near_sound_or_shape: 11,
            self._known: 11,
            self._confused: 9,
            self._same_start: 3,
            self._de: 5,
            self._doubled: 5,
            self._stray: 4,
            self._stray_key: 3,
            self._false_start: 4,
            self._missing: 15,
            self._swap: 1.5,
        }

    def mistype(
        self, skeleton: Skeleton, count: int, is_edited: bool = True
    ) -> tuple[Skeleton, list[Edit]]:
        """With up to `count` typos, and the edits that mend them.

        Only edited text can be trusted to have the right one of two words that natives confuse.
        """
        sheet = Sheet([skeleton], self._tables)
        typos: list[Edit] = []
        kinds = self._kinds if is_edited else self._kinds | {self._confused: 0}
        for kind in self._chance.choices(list(kinds), list(kinds.values()), k=count):
            options = _allowed([edit for _ in range(_TRIES) if (edit := kind(sheet))], sheet)
            options = [e for e in options if all(_fit_together(e, other) for other in typos)]
            if options:
                power = _DROPPED_PLAUSIBILITY if kind == self._missing else _PLAUSIBILITY
                weights = [np.exp(power * self._ease(sheet, e)) for e in options]
                typos += self._chance.choices(options, weights)
        mends: list[Edit] = []
        for start, end, new in sorted(typos, reverse=True):
            start, end = start - MARGIN, end - MARGIN
            shift = len(new) - (end - start)
            atoms = {i + shift * (i >= end): atom for i, atom in skeleton.atoms.items()}
            mends = [Edit(a + shift, b + shift, old) for a, b, old in mends]
            text = Edit(start, end, new).apply(skeleton.text)
            mends.append(narrowed(Edit(start, end + shift, skeleton.text[start:end]), text))
            skeleton = replace(skeleton, text=text, offsets=tuple(range(len(text))), atoms=atoms)
        return skeleton, mends

    def _ease(self, sheet: Sheet, edit: Edit) -> float:
        return float(sheet.reading.gains([edit])[0]) * 2.3

    def _anywhere(self, sheet: Sheet) -> int:
        return self._chance.randrange(MARGIN, len(sheet.text) - MARGIN)

    def _offer(self, sheet: Sheet, start: int, options: Array, typo_costs: Array) -> Edit | None:
        """Picks a row of ids to put at `start`, as an input method would rank them."""
        confusions, end = self._tables.confusions, start + options.shape[1]
        ids = confusions.clip(sheet.ids)
        usable = (options >= FIRST_HAN).all(axis=1) & (options != sheet.ids[start:end]).any(1)
        if not usable.any():
            return None
        cost = confusions.cost(ids[start - 1 : start], *options.T, ids[end : end + 1])
        if sheet.skeletons[0].is_traditional:
            tones = self._tables.alphabet.readings[options, 0]
            other = tones != self._tables.alphabet.readings[sheet.ids[start:end], 0]
            typo_costs = typo_costs + _OTHER_TONE * other.any(axis=1)
        weights = np.exp(-0.7 * COST_UNIT * cost - 1.6 * typo_costs) * usable
        (row,) = self._chance.choices(options, weights)
        new = "".join(self._tables.alphabet.characters[i] for i in row)
        return Edit(start, end, new)

    def _other_word(self, sheet: Sheet) -> Edit | None:
        alphabet, lexicon = self._tables.alphabet, self._tables.lexicon
        words = rjieba.cut(sheet.text, False)
        starts = [
            end - len(word) + i
            for word, end in zip(words, accumulate(map(len, words)), strict=True)
            for i in range(0, len(word) - 1, 2)
        ]
        if not starts:
            return None
        start = self._chance.choice(starts)
        said = alphabet.readings[sheet.ids[start : start + 2], 0]
        (row,), (found,) = lexicon.find(word_keys([sheet.text[start : start + 2]]))
        if found:
            said = lexicon.readings[row, :2]
        options = self._tables.confusions.homophones[tuple(alphabet.fuzzy[said])]
        heard = alphabet.toneless[alphabet.readings[options]]
        exact = (heard == alphabet.toneless[said][:, None]).any(axis=2)
        # Most writers type exact pinyin, so a word with only fuzzy homophones is mostly safe.
        if self._chance.random() > 0.15:
            options = options * exact
        return self._offer(sheet, start, options, np.zeros(len(options)))

    def _character(self, sheet: Sheet, near: bool) -> Edit | None:
        i, confusions = self._anywhere(sheet), self._tables.confusions
        costs = confusions.typo_costs[sheet.ids[i]] * COST_UNIT
        options = confusions.candidates[sheet.ids[i]] * ((costs > 0.5) == near)
        return self._offer(sheet, i, options[:, None], costs)

    def _same_sound(self, sheet: Sheet) -> Edit | None:
        return self._character(sheet, near=False)

    def _near_sound_or_shape(self, sheet: Sheet) -> Edit | None:
        return self._character(sheet, near=True)

    def _known(self, sheet: Sheet) -> Edit | None:
        i = self._anywhere(sheet)
        if sheet.text[i] in _DE or not (options := self._typed_for.get(sheet.text[i])):
            return None
        edits = [Edit(i, i + 1, typed) for typed in options]
        undo = Edit(0, 1, sheet.text[i])
        counts = [self._tables.typo_counts.count(typed, undo)[0] for typed in options]
        return self._chance.choices(edits, counts)[0]

    def _confused(self, sheet: Sheet) -> Edit | None:
        words = [
            each for each in rjieba.tokenize(sheet.text, hmm=False) if each[0] in self._confusable
        ]
        if not words:
            return None
        word, start, end = self._chance.choice(words)
        return Edit(start, end, self._chance.choice(self._confusable[word]))

    def _same_start(self, sheet: Sheet) -> Edit | None:
        """A word that was picked after one syllable and a letter: 重写 for 重新."""
        start, word = self._some_word(sheet)
        if len(word) < 2:
            return None
        alphabet = self._tables.alphabet
        alike = np.flatnonzero(
            alphabet.initials[:_COMMON] == alphabet.initials[sheet.ids[start + 1]]
        )
        ids = np.array([i for i in alike if rjieba.has_word(word[0] + alphabet.characters[i])], int)
        edit = self._offer(sheet, start + 1, ids[:, None], np.zeros(len(ids)))
        return edit if edit and self._ease(sheet, edit) < -_UNWANTED else None

    def _de(self, sheet: Sheet) -> Edit | None:
        """Mostly 的 for one of the other two."""
        places = [i for i, c in enumerate(sheet.text) if c in _DE]
        places = [i for i in places if len(sheet.words[sheet.word_at[i]][0]) == 1]
        rarer = [i for i in places if sheet.text[i] != "的"]
        if rarer:
            i = self._chance.choice(rarer)
            return Edit(i, i + 1, self._chance.choices(_DE, (8, 1, 1))[0])
        if places and self._chance.random() < 0.15:
            i = self._chance.choice(places)
            return Edit(i, i + 1, self._chance.choice("地得"))
        return None

    def _some_word(self, sheet: Sheet) -> tuple[int, str]:
        """Where a word starts, and its first two characters. Empty if it may not be edited."""
        index = self._chance.randrange(1, len(sheet.words) - 1)
        start = int(np.searchsorted(sheet.word_at, index))
        return start, sheet.words[index][0][:2] if sheet.editable[start] else ""

    def _doubled(self, sheet: Sheet) -> Edit | None:
        """A word typed twice, or one of its characters."""
        start, word = self._some_word(sheet)
        if len(word) == 2 and self._chance.random() < 0.3:
            return Edit(start + 1, start + 1, self._chance.choice(word))
        edit = Edit(start, start, word)
        return edit if self._ease(sheet, edit) < -_UNWANTED else None

    def _stray(self, sheet: Sheet) -> Edit | None:
        """A short word that is left from an earlier wording: it suits one side, and not both."""
        i, word = self._some_word(sheet)
        confusions = self._tables.confusions
        if not word or i == MARGIN:
            return None
        before, after = confusions.clip(sheet.ids[i - 1 : i + 1])
        if self._chance.random() < 0.6:
            costs = confusions.bigrams[before, _SHORT_WORDS] * COST_UNIT
        else:
            costs = confusions.bigrams[_SHORT_WORDS, after] * COST_UNIT
            costs = costs - self._tables.alphabet.log_frequency[_SHORT_WORDS]
        characters = self._tables.alphabet.characters[_SHORT_WORDS]
        edit = Edit(i, i, self._chance.choices(characters, np.exp(-costs).tolist())[0])
        return edit if self._ease(sheet, edit) < -_UNWANTED else None

    def _stray_key(self, sheet: Sheet) -> Edit | None:
        """A character that real writers have left in, as one key and the space bar bring it up."""
        i, word = self._some_word(sheet)
        edit = Edit(i, i, *self._chance.choices(list(self._strays), list(self._strays.values())))
        return edit if word and self._ease(sheet, edit) < -_UNWANTED else None

    def _false_start(self, sheet: Sheet) -> Edit | None:
        """A first try that was not deleted: the wrong homophone, or a word from nearby."""
        if self._chance.random() < 0.5:
            wrong = self._same_sound(sheet)
            if wrong is None or not sheet.editable[wrong.start]:
                return None
            place = self._chance.choice(wrong[:2])
            return Edit(place, place, wrong.text)
        (place, here), (_, word) = self._some_word(sheet), self._some_word(sheet)
        edit = Edit(place, place, word)
        return edit if here and self._ease(sheet, edit) < -_UNWANTED * len(word) else None

    def _missing(self, sheet: Sheet) -> Edit | None:
        i = self._anywhere(sheet)
        word, edit = sheet.words[sheet.word_at[i]][0], Edit(i, i + 1, "")
        needed = _NEEDED_IN_WORD if len(word) > 1 else _NEEDED_ALONE
        return edit if self._ease(sheet, edit) < -needed else None

    def _swap(self, sheet: Sheet) -> Edit | None:
        i = self._anywhere(sheet)
        return Edit(i, i + 2, sheet.text[i : i + 2][::-1])


def _allowed(edits: list[Edit], sheet: Sheet) -> list[Edit]:
    """Those that the engine could itself make."""
    if not edits:
        return []
    new = sheet.tables.alphabet.encode("".join(e.text.ljust(WIDEST) for e in edits))
    starts, ends = np.array([edit[:2] for edit in edits]).T
    candidates = Candidates(sheet, edit_keys(starts, ends - starts, *new.reshape(-1, WIDEST).T))
    spelled = candidates.lengths == [len(edit.text) for edit in edits]
    return list(compress(edits, candidates.allowed() & spelled))


def _fit_together(one: Edit, other: Edit) -> bool:
    """Wrong characters may lie side by side. A change of length needs room to be told apart."""
    gap = max(other.start - one.end, one.start - other.end)
    return gap >= (0 if one.keeps_length and other.keeps_length else 3)
