"""The edits that are proposed for a sheet, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from zhtypo.models.reduplication import is_reduplicated
from zhtypo.models.sheet import NUMERALS, Sheet
from zhtypo.tables.alphabet import code_points
from zhtypo.tables.arrays import Array
from zhtypo.text.edits import Edit

#: Named columns, with one row for each edit.
Features = dict[str, Array]

#: An edit takes out at most this many symbols, and puts in at most this many.
WIDEST = 2
#: A rival's score where there is none.
_NO_RIVAL = -20.0

#: Which member of such a set is right depends on facts or on tone, not on spelling.
_FREE_CHOICES = [
    *("他她它牠祂", "你您妳", "吧吗嘛呢啊呀啦哦噢喔哟呗咯啰", NUMERALS),
    *("左右", "上下", "前后", "内外", "出入", "东南西北", "大小", "多少", "高低", "加减乘除"),
]


@cache
def _choice_sets() -> Array:
    """By code point: which of the free choices it is in, from 1."""
    numbers = np.zeros(0x10000, np.int8)
    for number, members in enumerate(_FREE_CHOICES, 1):
        numbers[code_points(members)] = number
    return numbers


def edit_keys(
    starts: Array, widths: Array | int, first: Array | int = 0, second: Array | int = 0
) -> Array:
    """Edits as numbers, which sort by place. `first` and `second` are the new ids, or 0."""
    keys: Array = (starts.astype(np.int64) << 34) + (widths << 32) + second
    keys += np.asarray(first, np.int64) << 16
    return keys


@dataclass(frozen=True)
class Candidates:
    sheet: Sheet
    #: From `edit_keys`: distinct and sorted.
    keys: Array

    @classmethod
    def of(cls, sheet: Sheet, keys: Iterable[Array]) -> "Candidates":
        """Leaves out the edits that are not allowed."""
        candidates = cls(sheet, np.unique(np.concatenate([*keys])))
        return candidates[candidates.allowed()]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, chosen: Array) -> "Candidates":
        part = Candidates(self.sheet, self.keys[chosen])
        if "gains" in vars(self):  # They are too slow to work out again.
            vars(part)["gains"] = self.gains[chosen]
        return part

    @cached_property
    def starts(self) -> Array:
        return self.keys >> 34

    @cached_property
    def widths(self) -> Array:
        return self.keys >> 32 & 3

    @cached_property
    def ends(self) -> Array:
        ends: Array = self.starts + self.widths
        return ends

    @cached_property
    def new(self) -> Array:
        """The ids that are put in, padded with 0 to WIDEST. `old` has those taken out."""
        return np.column_stack([self.keys >> 16 & 0xFFFF, self.keys & 0xFFFF])

    @cached_property
    def old(self) -> Array:
        steps = np.arange(WIDEST)
        old: Array = self.sheet.ids[self.starts[:, None] + steps] * (steps < self.widths[:, None])
        return old

    @cached_property
    def lengths(self) -> Array:
        lengths: Array = np.count_nonzero(self.new, axis=1)
        return lengths

    @cached_property
    def sites(self) -> Array:
        """The same number for edits with the same range and length."""
        sites: Array = (self.keys >> 32 << 2) + self.lengths
        return sites

    @cached_property
    def sentences(self) -> Array:
        sentences: Array = self.sheet.sentence_at[self.starts]
        return sentences

    @cached_property
    def from_start(self) -> Array:
        places: Array = self.starts - self.sheet.firsts[self.sentences]
        return places

    @cached_property
    def edits(self) -> list[tuple[int, int, str]]:
        """As ranges of the sheet's text, and what replaces them."""
        codes = self.sheet.tables.alphabet.codes[self.new] * (self.new > 0)
        texts = codes.astype("<u4").view(f"<U{WIDEST}")[:, 0].tolist()
        return list(zip(self.starts.tolist(), self.ends.tolist(), texts, strict=True))

    @cached_property
    def gains(self) -> Array:
        """How much each raises its sentence's score by the 5-gram."""
        return self.sheet.reading.gains(self.edits)

    def by_sentence(self, values: Array) -> list[dict[Edit, float]]:
        """Each edit, in its own skeleton's terms, with its value."""
        scored: list[dict[Edit, float]] = [{} for _ in self.sheet.skeletons]
        columns = self.sentences.tolist(), self.from_start.tolist(), self.edits, values.tolist()
        for sentence, place, (start, end, new), value in zip(*columns, strict=True):
            scored[sentence][Edit(place, place + end - start, new)] = value
        return scored

    def allowed(self) -> Array:
        sheet, starts, ends, widths = self.sheet, self.starts, self.ends, self.widths
        editable, follows, codes = sheet.editable, sheet.follows, sheet.tables.alphabet.codes
        whole = (widths < 1) | editable[starts]
        whole &= (widths < 2) | (editable[starts + 1] & follows[starts + 1])
        # A finding that only adds or removes needs a neighbour to cover.
        beside = editable[starts - 1] & ((widths == 0) | follows[starts])
        beside |= editable[ends] & ((widths == 0) | follows[ends])
        in_place = (widths > 0) & (self.lengths > 0)
        unchanged = (self.old == self.new).all(axis=1) & (widths == self.lengths)
        # Of two equal characters, the second is the extra one.
        early = (self.lengths == 0) & (sheet.ids[starts] == sheet.ids[ends])
        choices = [_choice_sets()[codes[ids[:, 0]]] for ids in (self.old, self.new)]
        free = (widths == 1) & (choices[0] == choices[1]) & (choices[0] > 0)
        allowed: Array = whole & (in_place | beside) & ~(unchanged | early | free)
        repeats = sheet.ids[starts] == sheet.ids[starts - widths]
        for row in np.flatnonzero(allowed & repeats & (self.lengths == 0)):
            allowed[row] = not is_reduplicated(sheet, starts[row], widths[row])
        return allowed

    def near(self, values: Array, offset: int, after: bool = False) -> Array:
        """Each edit's value at `offset` symbols from its start, or from its end."""
        near: Array = values[(self.ends if after else self.starts) + offset]
        return near

    def ranks(self, scores: Array) -> Array:
        """Each edit's rank, from 0, among those at its site."""
        order = np.lexsort((-scores, self.sites))
        ranks = np.empty(len(order), int)
        ranks[order] = np.arange(len(order)) - self.sites[order].searchsorted(self.sites[order])
        return ranks

    def rivals(self, name: str, scores: Array) -> Features:
        """How far each edit's score lies above the best other one: in its place, and beside it."""
        starts, widths = self.starts, self.widths
        best, second = np.full((2, len(self.sheet.text), WIDEST + 1), _NO_RIVAL)
        np.maximum.at(best, (starts, widths), scores)
        leads = scores >= best[starts, widths]
        np.maximum.at(second, (starts[~leads], widths[~leads]), scores[~leads])
        here = np.where(leads, second[starts, widths], best[starts, widths])
        offsets, spans = np.arange(-WIDEST, WIDEST + 1)[:, None], np.arange(WIDEST + 1)
        own = widths[:, None, None]
        touches = (offsets <= own) & (offsets + spans >= 0) & ((offsets != 0) | (spans != own))
        near = np.where(touches, best[starts[:, None] + offsets.T], _NO_RIVAL).max(axis=(1, 2))
        return {
            name: scores,
            f"{name}_lead_here": scores - here,
            f"{name}_lead_near": scores - near,
        }
