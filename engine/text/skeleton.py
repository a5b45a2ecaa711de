"""A sentence as the models read it: Simplified, and one symbol for each character or atom.

An atom is a number, a date, a run of Latin words, a URL or inline code. It is context, and no
edit touches it.
"""

import re
from dataclasses import dataclass

from zhtypo.text.han import HAN_RANGES, OBJECT
from zhtypo.text.script import to_simplified, traditional_lean

WORD, NUMBER, SIGN = "X", "0", "#"

_MARKS = {
    "，": "，,",
    "。": "。.．｡",
    "、": "、/／",
    "：": "：:",
    "；": "；;",
    "？": "？?",
    "！": "！!",
    "（": "（([【〔",
    "）": "）)]】〕",
    "「": '“‘「『"',
    "」": "”’」』",
    "《": "《〈",
    "》": "》〉",
    "·": "·•・‧",
    "-": "-—–－~～",
    "…": "…",
}
_FOLD = {variant: mark for mark, variants in _MARKS.items() for variant in variants}
#: Every symbol that is not Han.
SYMBOLS = WORD + NUMBER + SIGN + "".join(_MARKS)

_LETTER = rf"(?:[^\W{HAN_RANGES}]|[{OBJECT}\u0300-\u036f])"
_PIECE = re.compile(
    rf"(?P<han>[{HAN_RANGES}]+)"
    rf"|(?P<atom>{_LETTER}+(?:[-./:@%#?=&+'~, ]{{1,3}}{_LETTER}+)*[%+#]*)"
    rf"|(?P<pause>(?<=[{HAN_RANGES}])\s+(?=[{HAN_RANGES}]))"
    r"|(?P<mark>[^\s*\u200b-\u200f\u2060\ufe0f\ufeff])"
)
_NUMERIC = re.compile(r"[-\d.,:/%+~ ]+")


@dataclass(frozen=True, slots=True)
class Skeleton:
    text: str
    #: Where each symbol starts in the sentence.
    offsets: tuple[int, ...]
    #: What each atom says, by its place in `text`.
    atoms: dict[int, str]
    #: Of the sentence as it was written. Its writer has other words, and another input method.
    is_traditional: bool

    def is_unbroken(self, start: int, end: int) -> bool:
        """Whether the sentence has nothing between these symbols that the skeleton left out."""
        return end <= start or self.offsets[end - 1] - self.offsets[start] == end - 1 - start


def skeleton_of(sentence: str) -> Skeleton:
    symbols: list[str] = []
    offsets: list[int] = []
    atoms: dict[int, str] = {}
    quoted = False
    for match in _PIECE.finditer(to_simplified(sentence)):
        piece = match[0]
        if match.lastgroup == "han":
            symbols.append(piece)
            offsets.extend(range(*match.span()))
            continue
        if match.lastgroup == "atom":
            atoms[len(offsets)] = piece
            symbol = NUMBER if _NUMERIC.fullmatch(piece) else WORD
        elif match.lastgroup == "pause":
            symbol = "，"
        elif piece == '"':
            symbol = "」" if quoted else "「"
            quoted = not quoted
        else:
            symbol = _FOLD.get(piece, SIGN)
            if symbols and symbols[-1] == symbol:
                continue
        symbols.append(symbol)
        offsets.append(match.start())
    return Skeleton("".join(symbols), tuple(offsets), atoms, traditional_lean(sentence) > 0)
