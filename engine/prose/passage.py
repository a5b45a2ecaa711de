"""What a format's reader hands back: the stretches of a file that hold prose."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from zhtypo.prose.quoting import Quoting
from zhtypo.prose.run import Run, Use
from zhtypo.text.han import OBJECT

_ONE_LINE_END = re.compile(r"[ \t]*+\n[ \t]*")
#: The last column in which comments are taken to line up.
_WIDEST = 200


class Role(Enum):
    #: Text in which a single line break means nothing.
    PARAGRAPH = auto()
    #: Text in which a line may or may not go on in the next.
    LINES = auto()
    #: A comment, with its delimiters.
    COMMENT = auto()
    #: A string that is read as a comment is, but in which no comment can stand.
    DOCSTRING = auto()
    #: A comment that is not checked: in a document, comments mostly hold discarded source.
    HIDDEN = auto()
    #: A string literal in code, without its quotes.
    STRING = auto()
    #: A value in a data file, without its quotes.
    VALUE = auto()
    #: A value that only people read, such as a translation or an image's `alt`.
    MESSAGE = auto()
    #: A block that is not prose and is never closed, from its opening on. It is not checked.
    UNCLOSED = auto()
    #: Encoded text that cannot be decoded. It is not checked.
    UNDECODED = auto()


@dataclass(frozen=True, slots=True)
class Passage:
    role: Role
    #: Free of markup, but still with its line breaks and indentation.
    run: Run


#: Takes text whose only line end is a line feed and that has no surrogates. Never raises.
Reader = Callable[[str], Iterable[Passage]]


def read_embedded(reader: Reader, part: Run) -> list[Passage]:
    """Read a part of a file that is in another format."""
    if part == Run.of(part.text):
        return list(reader(part.text))
    return [Passage(found.role, found.run.within(part)) for found in reader(part.text)]


class Collector:
    """Gathers passages from the pieces of a source that a parser points out, in source order."""

    def __init__(self, source: str, *quoting: Quoting) -> None:
        self.source = Run.of(source)
        #: What `end` marks a passage with.
        self.use, self.quoting = Use.PROSE, quoting
        self._passages: list[Passage] = []
        #: The pieces of the current passage, above those of the passages that it interrupts.
        self._open: list[list[Run]] = [[]]
        self._comments: list[tuple[int, int]] = []

    def add(self, piece: Run) -> None:
        self._open[-1].append(piece)

    def copy(self, start: int, end: int) -> None:
        self.add(self.source.slice(start, end))

    def stand_in(self, offset: int, char: str = OBJECT) -> None:
        self.add(self.source.stand_in(offset, char))

    def end(self, role: Role = Role.PARAGRAPH) -> None:
        """End the current passage."""
        if self._open[-1]:
            self._passages.append(
                Passage(role, Run.join(self._open[-1]).marked(self.use, *self.quoting))
            )
            self._open[-1] = []

    def switch(self, use: Use, *quoting: Quoting) -> None:
        """Go on in another kind of text."""
        if (use, quoting) != (self.use, self.quoting):
            self.end()
            self.use, self.quoting = use, quoting

    def open_aside(self) -> None:
        """Interrupt the current passage for another, such as a footnote."""
        self._open.append([])

    def close_aside(self) -> None:
        self.end()
        if len(self._open) > 1:
            self._open.pop()

    def aside(self, role: Role, run: Run) -> None:
        """Take a whole passage without disturbing the current one."""
        self._passages.append(Passage(role, run))

    def text_aside(self, start: int, end: int) -> None:
        """Take text of the document that is no part of the sentence around it."""
        self.aside(Role.PARAGRAPH, self.source.slice(start, end).marked(self.use, *self.quoting))

    def comment(self, start: int, end: int) -> None:
        """Take a comment or a piece of one. Comments one below another make one passage."""
        if self._comments and self._continues(*self._comments[-1], start):
            start = self._comments.pop()[0]
        self._comments.append((start, end))

    def _continues(self, first: int, last: int, start: int) -> bool:
        text = self.source.text
        if last == start and text[last - 1] != "\n":
            return True
        if not _ONE_LINE_END.fullmatch(text, last - (text[last - 1] == "\n"), start):
            return False
        # A comment that follows code on its line goes on only in the same column.
        lead, indent = (text[max(0, i - _WIDEST) : i].rpartition("\n")[2] for i in (first, start))
        return not lead.strip() or len(lead) == len(indent) or text[last - 1 : start] == "\n"

    def embed(self, reader: Reader, part: Run) -> None:
        self._passages += read_embedded(reader, part)

    def finish(self) -> list[Passage]:
        for _ in range(len(self._open)):
            self.close_aside()
        for start, end in self._comments:
            self.aside(Role.COMMENT, self.source.slice(start, end))
        return self._passages
