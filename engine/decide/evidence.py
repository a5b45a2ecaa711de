"""Counts how the document and its project use a suspect's spelling, and its replacement."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from zhtypo.findings import Suspect
from zhtypo.text.words import difference

#: Words are counted this many characters to each side: a chapter. It keeps the time linear.
REACH = 15_000
#: Characters on each side by which a copy of a sentence is known in another file.
_COPY = 5


class Counted(Protocol):
    """What is needed here of `OtherFiles`."""

    def count(self, text: str) -> int: ...

    def size(self) -> int: ...


class Counts(NamedTuple):
    """In one body of text. A phrase is the word with one neighbour, and a long one with two.

    Of the sides that those may be on, the commonest counts.
    """

    written: int = 0
    written_phrase: int = 0
    written_long: int = 0
    meant: int = 0
    meant_phrase: int = 0
    meant_long: int = 0
    characters: int = 0


class Usage(NamedTuple):
    """Outside the suspect's own sentence."""

    document: Counts = Counts()
    project: Counts = Counts()


class Evidence:
    def __init__(self, texts: Sequence[str], others: Counted | None = None) -> None:
        """`texts` are the document's sentences."""
        self._texts, self._whole, self._others = texts, "".join(texts), others
        self._offsets = list(accumulate(map(len, texts), initial=0))

    def usage(self, index: int, suspect: Suspect) -> Usage:
        """For a suspect of the sentence at `index`."""
        text, offset, others = self._texts[index], self._offsets[index], self._others
        nearby = self._whole[max(offset - REACH, 0) : offset + REACH]
        # A copy of the whole sentence repeats its typos too.
        copies = nearby.count(text)

        def count(part: str) -> int:
            return max(nearby.count(part) - copies * text.count(part), 0)

        document = _counts(text, suspect, count, max(len(nearby) - copies * len(text), 0))
        if others is None:
            return Usage(document)
        around = text[max(suspect.start - _COPY, 0) : suspect.end + _COPY]
        is_copied = others.count(around) > 0

        def count_elsewhere(part: str) -> int:
            return max(others.count(part) - (is_copied and part in around), 0)

        return Usage(document, _counts(text, suspect, count_elsewhere, others.size()))


def is_of_a_word(suspect: Suspect) -> bool:
    """Whether it puts one word of several characters for another."""
    return suspect.end - suspect.start == len(suspect.replacements[0]) > 1


def _counts(text: str, suspect: Suspect, count: Callable[[str], int], characters: int) -> Counts:
    start, end = suspect.start, suspect.end
    written, meant = text[start:end], suspect.replacements[0]
    if not is_of_a_word(suspect):
        # One character says little without its neighbours, and nor does one too many or too few.
        edit = difference(written, meant)
        low, high = start + edit.start, start + edit.end
        start, end = max(min(start, low - 1), 0), max(end, high + 1)
        written, meant = text[start:end], text[start:low] + edit.text + text[high:end]

    def uses(word: str) -> Iterator[int]:
        """With no neighbour, with one and with two."""
        yield (found := count(word) if len(word) > 1 else 0)
        for reach in (1, 2):
            phrases = (
                text[start - left : start] + word + text[end : end + reach - left]
                for left in range(min(reach, start) + 1)
                if end + reach - left <= len(text)
            )
            yield (found := max(map(count, phrases), default=0) if found else 0)

    return Counts._make([*uses(written), *uses(meant), characters])
