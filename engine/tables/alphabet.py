"""The characters that the tables know: how each sounds and looks, and how alike two are."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from zhtypo.tables.arrays import Array, Table
from zhtypo.text.skeleton import SYMBOLS

#: Id 0 is any unknown character, and also the edge of the sentence. Han starts here.
FIRST_HAN = 1 + len(SYMBOLS)

#: The columns of `Alphabet.glyphs`. A part that a character lacks is negative.
CANGJIE_HEAD, CANGJIE_TAIL, CORNERS = slice(0, 4), slice(4, 8), slice(8, 13)
SERIES, RADICAL, STROKES = 13, 14, 15


def code_points(text: str) -> Array:
    """One for each character. All that lie beyond the Basic Multilingual Plane are U+FFFF."""
    return np.minimum(np.frombuffer(text.encode("utf-32-le"), np.uint32), 0xFFFF)


@dataclass(frozen=True)
class Alphabet(Table):
    #: By id: the symbols of a skeleton, then Han by falling frequency.
    codes: Array
    log_frequency: Array
    #: Three indices into `syllables`, the commonest first and repeated to fill the row.
    readings: Array
    #: Unihan's codes for the shape.
    glyphs: Array
    #: How typical the character is of surnames, given names, foreign names and places.
    name_roles: Array
    #: Each syllable as (xia2, xiá). The first is empty.
    syllables: Array
    #: For each syllable, an id without the tone, and one that also merges z/zh, in/ing and so on.
    toneless: Array
    fuzzy: Array
    #: For two toneless ids: their DimSim distance, and the keystrokes between their spellings.
    distances: Array

    @cached_property
    def characters(self) -> str:
        return "".join(map(chr, self.codes.tolist()))

    @cached_property
    def initials(self) -> Array:
        """By id: the first letter of the commonest reading."""
        initials: Array = self.syllables[:, 0].astype("U1").view(np.uint32)[self.readings[:, 0]]
        return initials

    @cached_property
    def _ids(self) -> Array:
        ids = np.zeros(0x10000, np.intp)
        ids[self.codes] = np.arange(len(self.codes))
        return ids

    def encode(self, text: str) -> Array:
        ids: Array = self._ids[code_points(text)]
        return ids

    def likeness(self, typed: Array, meant: Array) -> dict[str, Array]:
        """How alike each pair of characters is, taking the nearest of their readings."""
        # The pairs lie along the last axis, as NumPy is slow to reduce a short one.
        one, other = _columns(self.readings, typed)[:, None], _columns(self.readings, meant)[None]
        base, other_base = self.toneless.take(one), self.toneless.take(other)
        pairs = np.ravel_multi_index((base, other_base), self.distances.shape[:2])
        distances = self.distances.reshape(-1, 2).take(pairs, axis=0).min(axis=(0, 1))
        glyph, other_glyph = _columns(self.glyphs, typed), _columns(self.glyphs, meant)
        same = (glyph == other_glyph) & (glyph >= 0)
        return {
            "same_tone": (one == other).any(axis=(0, 1)),
            "same_main_reading": base[0, 0] == other_base[0, 0],
            "same_initial": self.initials[typed] == self.initials[meant],
            "fuzzy_reading": (self.fuzzy.take(one) == self.fuzzy.take(other)).any(axis=(0, 1)),
            "dimsim": distances[:, 0],
            "keystrokes": distances[:, 1],
            "cangjie_head": _leading(same[CANGJIE_HEAD]),
            "cangjie_tail": _leading(same[CANGJIE_TAIL]),
            "corners": same[CORNERS].sum(axis=0),
            "same_series": same[SERIES],
            "same_radical": same[RADICAL],
            "stroke_gap": np.abs(glyph[STROKES] - other_glyph[STROKES]),
        }


def _columns(table: Array, ids: Array) -> Array:
    return table.take(ids, axis=0).T.copy()


def _leading(marks: Array) -> Array:
    """How many are true at the start of each column."""
    counts: Array = np.sum([*accumulate(marks, np.logical_and)], axis=0)
    return counts
