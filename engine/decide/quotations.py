"""Which parts of a document stand inside quotation marks."""

import re
from collections.abc import Iterator, Sequence

from zhtypo.prose import Run
from zhtypo.text.ranges import Span

_PAIRS = dict(zip("“‘「『《〈【〝﹁﹃\"'＂", "”’」』》〉】〞﹂﹄\"'＂", strict=True))
_MARKS = "".join({*_PAIRS, *_PAIRS.values()})
# An apostrophe within a Latin word is no quotation mark, and nor is the sign for feet or inches.
_MARK = re.compile(f"(?!(?<=[A-Za-z])['’][A-Za-z])[{_MARKS}]")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\r\r")


def quotations(source: str, runs: Sequence[Run]) -> Iterator[Span]:
    """A quotation that is never closed runs to the end of its paragraph."""
    #: By closing mark: where the quotation began, and where its paragraph ends.
    unclosed: dict[str, tuple[int, int]] = {}
    paragraph_end = 0
    for offset, mark in _marks(runs):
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
        if mark in _PAIRS:
            if earlier := unclosed.get(_PAIRS[mark]):
                yield earlier
            unclosed[_PAIRS[mark]] = offset, paragraph_end
    yield from unclosed.values()


def _marks(runs: Sequence[Run]) -> Iterator[tuple[int, str]]:
    for run in runs:
        for match in _MARK.finditer(run.text):
            yield run.offsets[match.start()], match[0]
