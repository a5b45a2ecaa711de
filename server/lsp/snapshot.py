"""One version of a text: the one place where LSP positions and code-point offsets meet.

pygls has a document type too, but it also ends lines at form feeds and U+2028, so its text drifts
from the editor's.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lsprotocol import types

from zhtypo.lsp.change import Change
from zhtypo.lsp.encoding import Encoding

_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """It never changes, so any thread may read it."""

    text: str
    version: int
    encoding: Encoding
    #: The offset at which each line starts. The first is 0.
    line_starts: Sequence[int]

    @classmethod
    def of(cls, text: str, version: int, encoding: Encoding) -> "Snapshot":
        return cls(text, version, encoding, [0, *(end.end() for end in _LINE_END.finditer(text))])

    def changed(
        self, change: types.TextDocumentContentChangeEvent, version: int
    ) -> tuple["Snapshot", Change]:
        """The snapshot after `change`, and the least edit that makes it."""
        if isinstance(change, types.TextDocumentContentChangePartial):
            edit = self._edit(change.range, change.text)
        else:
            edit = Change(0, len(self.text), change.text)
        edit = edit.narrowed(self.text)
        text = edit.apply(self.text)
        return Snapshot(text, version, self.encoding, self._lines_after(edit, text)), edit

    def span(self, where: types.Range) -> tuple[int, int]:
        """The offsets of a range, in order."""
        start, end = sorted((self._locate(where.start), self._locate(where.end)))
        return start[0], end[0]

    def ranges(self, spans: Iterable[tuple[int, int]]) -> list[types.Range]:
        """The range of each pair of offsets, in linear time even if all are on one long line."""
        spans = list(spans)
        positions: dict[int, types.Position] = {}
        previous = column = 0
        for offset in sorted({offset for span in spans for offset in span}):
            line = bisect_right(self.line_starts, offset) - 1
            if self.line_starts[line] > previous:
                previous, column = self.line_starts[line], 0
            column += self.encoding.width(self.text[previous:offset])
            previous = offset
            positions[offset] = types.Position(line, column)
        return [types.Range(positions[start], positions[end]) for start, end in spans]

    def _locate(self, position: types.Position) -> tuple[int, bool]:
        """The offset of a position, and whether it points into the middle of that character.

        A position past the end of its line, or of the text, stands for that end.
        """
        if position.line >= len(self.line_starts):
            return len(self.text), False
        start = self.line_starts[position.line]
        last = position.line + 1 == len(self.line_starts)
        end = len(self.text) if last else self.line_starts[position.line + 1]
        line = self.text[start:end].rstrip("\r\n")
        count = self.encoding.fit(line, position.character)
        inside = count < len(line) and self.encoding.width(line[:count]) < position.character
        return start + count, inside

    def _edit(self, where: types.Range, text: str) -> Change:
        (start, cut_start), (end, cut_end) = sorted(map(self._locate, (where.start, where.end)))
        if self.encoding is not Encoding.UTF16:
            return Change(start, end, text)
        # An editor that holds UTF-16 may split a surrogate pair, or complete one.
        before, after = max(start - 1, 0), min(end + 1, len(self.text))
        head = _utf16(self.text[before:start]) + _utf16(self.text[start : start + cut_start])[:2]
        tail = _utf16(self.text[end:after])[2 * cut_end :]
        joined = (head + _utf16(text) + tail).decode("utf-16-le", "surrogatepass")
        if joined == self.text[before:start] + text + self.text[end:after]:
            return Change(start, end, text)
        return Change(before, after, joined)

    def _lines_after(self, edit: Change, text: str) -> list[int]:
        # An edit can join or part a CR and an LF at either of its ends, so both are read again.
        first, last = max(edit.start - 1, 0), edit.new_end
        found = (end.end() for end in _LINE_END.finditer(text, first, last + 1))
        head = self.line_starts[: max(bisect_left(self.line_starts, edit.start), 1)]
        tail = self.line_starts[bisect_right(self.line_starts, edit.end) :]
        growth = edit.growth
        return [*head, *(at for at in found if at <= last), *[at + growth for at in tail]]


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
