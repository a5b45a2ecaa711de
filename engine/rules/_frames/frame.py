"""A pair of words that are nearly always wrong together."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from zhtypo.rules._scan import Hit
from zhtypo.text.words import word_edges

END = r"(?=[，。！？；,.!?;”」）)]|$)"
ADVERBS = "(?:主要|就|正|大多|往往|可能|其实|也许|多半|还|都|完全|无非|很可能|只|并不|不)?"


@dataclass(frozen=True)
class Frame:
    #: Each match has one of these strings, which have spaces between them.
    cues: str
    #: Verbose and Simplified. Group `x` is at fault, given group `a`. `gap` lies between them.
    pattern: str
    #: With `{a}` and `{x}`.
    why: str
    #: For `x`. The empty one deletes it.
    fixes: tuple[str, ...] = ("",)
    test: Callable[[Hit], object] | None = None

    def fits(self, hit: Hit) -> bool:
        """The match must begin and end with whole words: 合约 has no 约, and 不再生 no 不再."""
        start = len(hit.before)
        # jieba joins 不 to its verb.
        edges = {start} if hit[0].endswith("不") else {start, start + len(hit[0])}
        whole = edges <= word_edges(hit.sentence)
        return whole and (self.test is None or bool(self.test(hit)))


def gap(most: int, without: str = "", commas: bool = False) -> str:
    """Up to `most` characters of one clause, or of one sentence, with none of some words."""
    char = f"[^。！？；：!?;:…（()）{'' if commas else '，,'}]"
    return f"(?P<gap>(?:{f'(?!{without})' if without else ''}{char}){{1,{most}}}?)"


def not_after(words: str) -> Callable[[Hit], bool]:
    return lambda hit: not re.search(words, hit.before)


def either(one: str, other: str) -> str:
    return f"“{one}”与“{other}”只能用一种"
