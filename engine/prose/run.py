"""Prose with a map back to its source."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

from zhtypo.prose import rewriting
from zhtypo.prose.paths import may_be_in_path
from zhtypo.prose.quoting import Quoting
from zhtypo.text.han import OBJECT


class Use(IntEnum):
    """Who reads a text, and so whether it may be fixed unasked. Higher is stricter."""

    #: People: prose, comments, docstrings, subtitles, translations, the text of a page.
    PROSE = 0
    #: Perhaps a program: string literals, data values, and whatever a lexer cannot place.
    DATA = 1
    #: A record that a blind rewrite would corrupt, such as a patch or a log.
    FIXED = 2


@dataclass(frozen=True, slots=True)
class Run:
    """A paragraph or a sentence as a reader sees it, without markup or hard line breaks."""

    text: str
    #: The source offset of each character of `text`, in increasing order. A character that differs
    #: from the one at its offset is a stand-in, such as OBJECT or the space for a line break.
    offsets: Sequence[int]
    use: Use = Use.PROSE
    #: How text is written here, from the innermost format out: a string, its script, its page.
    quoting: tuple[Quoting, ...] = ()
    #: Where the source of each character ends, if any is encoded in several, as `\u4e2d` is.
    ends: Sequence[int] | None = None

    @staticmethod
    def of(source: str) -> "Run":
        return Run(source, range(len(source)))

    @staticmethod
    def join(parts: Sequence["Run"]) -> "Run":
        """The parts must have the same use and quoting."""
        if len(parts) < 2:
            return parts[0] if parts else Run.of("")
        text = "".join([part.text for part in parts])
        offsets = tuple(chain.from_iterable([part.offsets for part in parts]))
        ends = None
        if any(part.ends for part in parts):
            ends = tuple(chain.from_iterable(part._ends() for part in parts))
        return Run(text, offsets, parts[0].use, parts[0].quoting, ends)

    @property
    def is_comment(self) -> bool:
        """Whether it is a comment or a docstring, in a file of code or in a document."""
        return any(each.is_comment for each in self.quoting)

    def _ends(self) -> Sequence[int]:
        return self.ends or [offset + 1 for offset in self.offsets]

    def marked(self, use: Use = Use.PROSE, *quoting: Quoting) -> "Run":
        """This run, in a place that is at least as strict as `use` and has `quoting` around it."""
        return Run(self.text, self.offsets, max(self.use, use), self.quoting + quoting, self.ends)

    def slice(self, start: int, end: int | None = None) -> "Run":
        if not start and (end is None or end == len(self.text)):
            return self
        ends = self.ends and self.ends[start:end]
        return Run(self.text[start:end], self.offsets[start:end], self.use, self.quoting, ends)

    def stand_in(self, index: int, char: str = OBJECT) -> "Run":
        """`char`, which may be empty, in the place of the character at `index`."""
        return Run(char, self.offsets[index : index + len(char)], self.use, self.quoting)

    def strip(self) -> "Run":
        return self.slice(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def lines(self) -> Iterator["Run"]:
        """Each line with its line feed."""
        return (self.slice(*line.span()) for line in re.finditer(r".+\n?|\n", self.text))

    def split(self, pattern: re.Pattern[str]) -> Iterator["Run"]:
        done = 0
        for match in pattern.finditer(self.text):
            yield self.slice(done, match.start())
            done = match.end()
        yield self.slice(done)

    def sub(self, pattern: re.Pattern[str], by: str | Callable[[re.Match[str]], str]) -> "Run":
        """Replace each match by one character or none."""
        parts, done = [], 0
        for match in pattern.finditer(self.text):
            char = by if isinstance(by, str) else by(match)
            parts += [self.slice(done, match.start()), self.stand_in(match.start(), char)]
            done = match.end()
        return Run.join([*parts, self.slice(done)]) if parts else self

    def decode(self, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str | None]) -> "Run":
        """Replace each match by the character that it encodes, or by none. None keeps it.

        Unlike a stand-in, such a character can be rewritten.
        """
        texts: list[str] = []
        offsets: list[int] = []
        ends: list[int] = []
        done, known = 0, None
        for match in pattern.finditer(self.text):
            if (char := by(match)) is not None:
                known = known or self._ends()
                start, end = match.span()
                texts += self.text[done:start], char
                offsets += self.offsets[done : start + len(char)]
                ends += *known[done:start], *known[end - len(char) : end]
                done = end
        if not known:
            return self
        text = "".join([*texts, self.text[done:]])
        offsets += self.offsets[done:]
        return Run(text, offsets, self.use, self.quoting, [*ends, *known[done:]])

    def within(self, outer: "Run") -> "Run":
        """This run, which was read from `outer.text`, with offsets into the source of `outer`."""
        inner, ends = self.offsets, None
        offsets: Sequence[int]
        if isinstance(inner, range):
            offsets = outer.offsets[inner.start : inner.stop]
        elif outer.offsets == range(len(outer.text)):
            offsets = inner
        else:
            offsets = tuple(map(outer.offsets.__getitem__, inner))
        if self.ends or outer.ends:
            # A stand-in stays one.
            ends = [
                offset + 1
                if end - start == 1 and char != outer.text[start]
                else outer._end(end - 1)
                for char, start, end, offset in zip(
                    self.text, inner, self._ends(), offsets, strict=True
                )
            ]
        return Run(self.text, offsets, max(self.use, outer.use), self.quoting + outer.quoting, ends)

    def _end(self, index: int) -> int:
        return self.ends[index] if self.ends else self.offsets[index] + 1

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The source range of `text[start:end]`, which must not be empty."""
        return self.offsets[start], self._end(end - 1)

    def rewrite(self, source: str, start: int, end: int, replacement: str) -> str:
        """What the range from `locate` must become for `text[start:end]` to read `replacement`.

        Markup, line breaks and whatever a stand-in stands for are kept, and the new text is escaped
        for its place. The file always stays well formed: a character that the place cannot hold
        is written full-width, and a change that would empty a link or the like is not made.
        """
        return rewriting.rewrite(self, source, start, end, replacement)[0]

    def is_intact(self, source: str, start: int, end: int, replacement: str) -> bool:
        """Whether `rewrite` gives exactly `replacement`, and touches no markup or file name."""
        exact = rewriting.rewrite(self, source, start, end, replacement)[1]
        return exact and not may_be_in_path(self.text, start, end)
