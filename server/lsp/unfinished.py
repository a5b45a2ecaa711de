"""Text that is still being typed can look like a fault, as a bracket not yet closed does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from zhtypo.lsp.squiggles import Squiggle
from zhtypo.prose import Document
from zhtypo.rules import all_rules
from zhtypo.text.ranges import Span

#: The rest of a line, and the next if there is nothing on it yet: a paragraph may go on there.
_TAIL = re.compile(r"[^\r\n]*(?:(?:\r\n?|\n)[^\S\r\n]*(?![^\r\n]))?")


@dataclass(frozen=True, slots=True)
class Draft:
    """The paragraph in which the writer last typed, and the findings that wait there."""

    span: Span = (0, 0)
    waiting: frozenset[int] = frozenset()

    @classmethod
    def at(
        cls, cursor: int, document: Document, new: Sequence[Squiggle], shown: Sequence[Squiggle]
    ) -> "Draft":
        """What is on show already stays, or it would blink at each keystroke."""
        old = {(each.start, each.finding.rule) for each in shown}
        starts = [
            each.start
            for each in new
            if all_rules()[each.finding.rule].waits_for_typing
            and (each.start, each.finding.rule) not in old
        ]
        if not starts:
            return cls()
        start, end = span = _lines_of_paragraph(cursor, document)
        return cls(span, frozenset(each for each in starts if start <= each < end))

    def has(self, offset: int) -> bool:
        return self.span[0] <= offset <= self.span[1]

    def due(self, squiggles: Sequence[Squiggle]) -> tuple[Squiggle, ...]:
        return tuple(each for each in squiggles if each.start not in self.waiting)


def _lines_of_paragraph(cursor: int, document: Document) -> Span:
    """Whole lines, since the cursor may be in the markup at either end."""
    source = document.source
    line_start = max(source.rfind(end, 0, cursor) for end in "\r\n") + 1
    line_end = _end_of(source, cursor)
    begun = [run for run in document.paragraphs if run.offsets[0] < line_end]
    # Several may share the line, as a table's cells do.
    runs = [run for run in begun if run.offsets[-1] >= line_start] or begun[-1:]
    if not runs:
        return 0, 0
    start = max(source.rfind(end, 0, runs[0].offsets[0]) for end in "\r\n") + 1
    tail = _TAIL.match(source, max(run.offsets[-1] for run in runs))
    assert tail, "every part of the pattern is optional"
    return (start, tail.end()) if start <= cursor <= tail.end() else (0, 0)


def _end_of(source: str, offset: int) -> int:
    ends = (source.find(end, offset) for end in "\r\n")
    return min((each for each in ends if each >= 0), default=len(source))
