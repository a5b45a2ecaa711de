"""Sentences laid end to end, so that each step of the work is one NumPy call for them all.

Margins keep them apart: nothing that is worked out for one sentence depends on another.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import rjieba

from zhtypo.tables.alphabet import code_points
from zhtypo.tables.arrays import Array
from zhtypo.tables.language_model import BLANK, MARGIN, Reading
from zhtypo.tables.tables import Tables
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.skeleton import Skeleton

NUMERALS = "〇零一二三四五六七八九十百千万亿两壹贰叁肆伍陆柒捌玖拾佰仟"
#: What no edit may touch: atoms, marks, and numbers that are written in Han.
_FIXED = re.compile(f"[^{HAN_RANGES}]+|[{NUMERALS}]{{3,}}")


@dataclass(frozen=True)
class Sheet:
    """Its arrays have a row for each symbol of `text`, the margins included."""

    skeletons: Sequence[Skeleton]
    tables: Tables

    @cached_property
    def text(self) -> str:
        return BLANK + "".join(each.text + BLANK for each in self.skeletons)

    @cached_property
    def ids(self) -> Array:
        return self.tables.alphabet.encode(self.text)

    @cached_property
    def lengths(self) -> Array:
        """One for each sentence, as are `firsts`."""
        return np.array([len(each.text) for each in self.skeletons])

    @cached_property
    def firsts(self) -> Array:
        firsts: Array = np.cumsum(self.lengths + MARGIN) - self.lengths
        return firsts

    @cached_property
    def sentence_at(self) -> Array:
        """A margin belongs to the sentence before it."""
        return np.maximum(self.firsts.searchsorted(np.arange(len(self.text)), "right") - 1, 0)

    @cached_property
    def inside(self) -> Array:
        """Where the symbols are that are not margin."""
        return np.flatnonzero(code_points(self.text) != ord(" "))

    @cached_property
    def editable(self) -> Array:
        marked = _FIXED.sub(lambda match: " " * len(match[0]), self.text)
        editable: Array = code_points(marked) != ord(" ")
        return editable

    @cached_property
    def follows(self) -> Array:
        """Whether the sentence has each symbol right after the last, with nothing left out."""
        offsets = np.full(len(self.text), -9)
        offsets[self.inside] = [offset for each in self.skeletons for offset in each.offsets]
        follows: Array = np.diff(offsets, prepend=-9) == 1
        return follows

    @cached_property
    def reading(self) -> Reading:
        return self.tables.language_model.read(self.text)

    @property
    def profile(self) -> Array:
        """The 5-gram's score and order."""
        return self.reading.profile

    @cached_property
    def words(self) -> list[tuple[str, str]]:
        """jieba's words with their parts of speech. A margin is one word, with none."""
        words = [(BLANK, "")]
        for each in self.skeletons:
            words += [*rjieba.tag(each.text), (BLANK, "")]
        return words

    @cached_property
    def word_at(self) -> Array:
        return np.repeat(np.arange(len(self.words)), [len(word) for word, _ in self.words])

    def spread(self, sentences: Sequence[Array]) -> Array:
        """Joins an array for each sentence into one for the sheet."""
        margin = np.zeros((MARGIN, *sentences[0].shape[1:]), sentences[0].dtype)
        return np.concatenate([margin, *(part for each in sentences for part in (each, margin))])

    def means(self, values: Array) -> Array:
        """For each sentence."""
        sums: Array = np.bincount(self.sentence_at[self.inside], values[self.inside])
        return sums / self.lengths

    def medians(self, values: Array) -> Array:
        """For each sentence. Of an even count, the higher of the middle two."""
        values = values[self.inside]
        order, count = values.argsort(), len(values)
        # The values' ranks, by sentence. Two plain sorts are several times faster than `lexsort`.
        ranks = np.sort(self.sentence_at[self.inside[order]] * count + np.arange(count)) % count
        medians: Array = values[order[ranks[np.cumsum(self.lengths) - (self.lengths + 1) // 2]]]
        return medians
