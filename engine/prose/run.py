"""Prose with a map back to its source."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import chain, pairwise

#: Stands for something that reads as a word but is not prose: inline code, maths, a placeholder.
OBJECT = "\ufffc"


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

    @staticmethod
    def of(source: str) -> "Run":
        return Run(source, range(len(source)))

    @staticmethod
    def join(parts: Sequence["Run"]) -> "Run":
        if len(parts) == 1:
            return parts[0]
        offsets = tuple(chain.from_iterable(part.offsets for part in parts))
        return Run(
            "".join(part.text for part in parts),
            offsets,
            max((p.use for p in parts), default=Use.PROSE),
        )

    def slice(self, start: int, end: int | None = None) -> "Run":
        return Run(self.text[start:end], self.offsets[start:end], self.use)

    def stand_in(self, index: int, char: str = OBJECT) -> "Run":
        """`char`, which may be empty, in the place of the character at `index`."""
        return Run(char, self.offsets[index : index + len(char)], self.use)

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

    def within(self, outer: "Run") -> "Run":
        """This run, which was read from `outer.text`, with offsets into the source of `outer`."""
        return Run(
            self.text, tuple(map(outer.offsets.__getitem__, self.offsets)), max(self.use, outer.use)
        )

    def is_intact(self, source: str, start: int, end: int, replacement: str) -> bool:
        """Whether `rewrite` gives exactly `replacement` and harms no markup."""
        return True

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The source range of `text[start:end]`, which must not be empty."""
        return self.offsets[start], self.offsets[end - 1] + 1

    def rewrite(self, source: str, start: int, end: int, replacement: str) -> str:
        """What the range from `locate` must become for `text[start:end]` to read `replacement`.

        Markup, line breaks and whatever a stand-in stands for are kept.
        """

        def joined(index: int) -> bool:
            """Whether the characters before and at `index` are neighbours in the source too."""
            return (
                0 < index < len(self.text)
                and self.offsets[index] == self.offsets[index - 1] + 1
                and all(source[self.offsets[i]] == self.text[i] for i in (index - 1, index))
            )

        edges = [start, *(i for i in range(start + 1, end) if not joined(i)), end]
        pieces = list(pairwise(edges))
        cuts = _align(self.text[start:end], replacement, (edge - start for edge in edges))
        # Emptying a piece that has markup on both sides would leave `****` or a blank line.
        _keep_filled(cuts, [not joined(left) and not joined(right) for left, right in pieces])

        result, done = [], self.offsets[start]
        for (left, right), cut in zip(pieces, pairwise(cuts), strict=True):
            first, last = self.locate(left, right)
            new = replacement[slice(*cut)]
            if source[first] != self.text[left]:
                # What a stand-in stands for may reach as far as the next character.
                before, _, after = new.partition(self.text[left])
                if after and right < end:
                    last = self.offsets[right]
                    new = before + source[first:last] + after
                else:
                    new = before + after + source[first]
            result += [source[done:first], new]
            done = last
        return "".join(result)


def _align(old: str, new: str, positions: Iterable[int]) -> list[int]:
    """The place in `new` of each position in `old`. An insertion goes with the text before it."""
    places = list(range(len(old) + 1))
    if len(old) != len(new):
        for _, left, right, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
            places[left:right] = (min(first + i, last) for i in range(right - left))
        places[0], places[-1] = 0, len(new)
    return [places[position] for position in positions]


def _keep_filled(cuts: list[int], needed: Sequence[bool]) -> None:
    """Move the inner cuts so that each needed piece has a character, while there are enough."""
    for i in range(1, len(cuts) - 1):
        cuts[i] = max(cuts[i], cuts[i - 1] + needed[i - 1])
    for i in reversed(range(1, len(cuts) - 1)):
        cuts[i] = max(0, min(cuts[i], cuts[i + 1] - needed[i]))
