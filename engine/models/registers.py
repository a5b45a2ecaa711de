"""Classical Chinese, quotations and slang, which the models take for typos."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import rjieba

from zhtypo.tables.orthography import orthography
from zhtypo.tables.phrases import SHORTEST, Match
from zhtypo.text.edits import Edit
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.patterns import Patterns
from zhtypo.thresholds import KEEP

#: Clauses in a row, up to a quotation mark, a colon or anything that is not Chinese.
_PASSAGE = re.compile(
    f"(?<![{HAN_RANGES}X0])[{HAN_RANGES}]+(?:[，、；][{HAN_RANGES}]+)*(?![{HAN_RANGES}X0])"
)
_PAUSE = re.compile("[，、；]")
_MODERN = re.compile("[的了们这那么吗呢吧啊个你他她它很没把被就都说给请些还]")
_CLASSICAL = re.compile("[之乎者也矣焉哉曰兮吾汝而]")
#: Classical words are mostly one character long. A passage needs this share of such words.
_LEAST_SINGLE_SHARE = 0.66
#: Fewer characters than this show no style.
_SHORTEST = 6


def spare_registers(
    text: str, phrases: Sequence[Match], scored: Mapping[Edit, float]
) -> Mapping[Edit, float]:
    """The edits to a skeleton, less those inside a classical passage, a quotation or slang."""
    # Dictionaries list some misspelled idioms, so only a longer line overrules the model.
    spans = [(at, at + len(p)) for at, p in phrases if len(p) > SHORTEST and text.startswith(p, at)]
    if max(scored.values(), default=0) >= KEEP:
        spans += [*_classical_passages(text), *_slang().find(text)]
    if not spans:
        return scored
    return {
        edit: p
        for edit, p in scored.items()
        if not any(start < edit.end and edit.start < end for start, end in spans)
    }


def _classical_passages(text: str) -> Iterator[tuple[int, int]]:
    for match in _PASSAGE.finditer(text):
        clauses = _PAUSE.split(match[0])
        is_verse = len(clauses) > 1 and set(map(len, clauses)) in ({5}, {7})
        if (
            len(match[0]) >= _SHORTEST
            and (is_verse or _CLASSICAL.search(match[0]))
            and not _MODERN.search(match[0])
        ):
            words = [word for clause in clauses for word in rjieba.cut(clause, False)]
            if sum(len(word) == 1 for word in words) >= _LEAST_SINGLE_SHARE * len(words):
                yield match.span()


@cache
def _slang() -> Patterns:
    return Patterns(orthography().slang.split())
