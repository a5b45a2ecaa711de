"""What is worked out once for a sentence, whatever edits are proposed."""

import re
from dataclasses import dataclass

import numpy as np
import rjieba

from engine.arrays import Array
from engine.edits import Edit
from engine.han import HAN_RANGES
from engine.ngram.tables import Tables
from engine.skeleton import Skeleton

_NUMERALS = "〇零一二三四五六七八九十百千万亿两壹贰叁肆伍陆柒捌玖拾佰仟"
#: What no edit may touch: atoms, marks, and numbers that are written in Han.
_FIXED = re.compile(f"[^{HAN_RANGES}]+|[{_NUMERALS}]{{3,}}")
#: Which member of such a set is right depends on facts or on tone, not on spelling.
_FREE_CHOICES = ("他她它牠祂", "你您妳", "吧吗嘛呢啊呀啦哦噢喔哟呗咯啰", _NUMERALS)
_FREE = {one + other for group in _FREE_CHOICES for one in group for other in group}


@dataclass(frozen=True, slots=True)
class Sentence:
    skeleton: Skeleton
    #: Alphabet ids, and the 5-gram's score and order, for each symbol.
    ids: Array
    profile: Array
    #: jieba's words with their parts of speech, and for each symbol the index of its word.
    words: list[tuple[str, str]]
    word_at: Array
    editable: list[bool]

    @classmethod
    def analyse(cls, skeleton: Skeleton, tables: Tables) -> "Sentence":
        text = skeleton.text
        words: list[tuple[str, str]] = rjieba.tag(text)
        editable = [True] * len(text)
        for match in _FIXED.finditer(text):
            editable[match.start() : match.end()] = [False] * len(match[0])
        return cls(
            skeleton,
            tables.alphabet.encode(text),
            tables.language_model.profile(text),
            words,
            np.repeat(np.arange(len(words)), [len(word) for word, _ in words]),
            editable,
        )

    @property
    def text(self) -> str:
        return self.skeleton.text

    def allows(self, edit: Edit) -> bool:
        start, end, new = edit
        old = self.text[start:end]
        # Of two equal characters, the second is the extra one.
        if not new and old == self.text[end : end + 1]:
            return False
        if not (old and new):
            # The finding will need a neighbour to cover.
            sides = [(start - 1, start - 1, end), (end, start, end + 1)]
            if not any(
                0 <= i < len(self.text) and self.editable[i] and self.skeleton.is_unbroken(a, b)
                for i, a, b in sides
            ):
                return False
        return (
            old != new
            and old + new not in _FREE
            and all(self.editable[start:end])
            and self.skeleton.is_unbroken(start, end)
        )
