"""Which parts of a document stand inside quotation marks."""

import re
from collections.abc import Iterator, Sequence

from engine.prose import Run

_PAIRS = dict(zip("“‘「『《〈【〝﹁﹃\"'＂", "”’」』》〉】〞﹂﹄\"'＂", strict=True))
_MARKS = "".join({*_PAIRS, *_PAIRS.values()})
# An apostrophe within a Latin word is no quotation mark, and nor is the sign for feet or inches.
_MARK = re.compile(f"(?!(?<=[A-Za-z])['’][A-Za-z])[{_MARKS}]")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\r\r")


def quoted_ranges(source: str, sentences: Sequence[Run]) -> list[tuple[int, int]]:
    """Sorted, and apart. A quotation that is never closed runs to the end of its paragraph."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(_quotations(source, sentences)):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _quotations(source: str, sentences: Sequence[Run]) -> Iterator[tuple[int, int]]:
    #: By closing mark: where the quotation began, and where its paragraph ends.
    unclosed: dict[str, tuple[int, int]] = {}
    paragraph_end = 0
    for offset, mark, is_prose in _marks(source, sentences):
        if offset >= paragraph_end:
            blank = _BLANK_LINE.search(source, offset)
            paragraph_end = blank.start() if blank else len(source)
        opened = unclosed.pop(mark, None)
        # Straight marks do not show which way they face, so they pair only within a paragraph.
        if opened and (mark not in _PAIRS or offset < opened[1]):
            yield opened[0], offset + 1
            continue
        if opened:
            yield opened
        if mark in _PAIRS and is_prose:
            if earlier := unclosed.get(_PAIRS[mark]):
                yield earlier
            unclosed[_PAIRS[mark]] = offset, paragraph_end
    yield from unclosed.values()


def _marks(source: str, sentences: Sequence[Run]) -> Iterator[tuple[int, str, bool]]:
    """Also the mark that follows a sentence, which may close a quotation or a string literal."""
    for sentence in sentences:
        for match in _MARK.finditer(sentence.text):
            yield sentence.offsets[match.start()], match[0], True
        if after := _MARK.match(source, sentence.offsets[-1] + 1):
            yield after.start(), after[0], False
