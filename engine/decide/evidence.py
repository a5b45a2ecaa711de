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
#: How many neighbours a change is counted with, before it and after it.
_SIDES = (((1, 0), (0, 1)), ((2, 0), (1, 1), (0, 2)), ((2, 1), (1, 2)))


class Counted(Protocol):
    """What is needed here of `OtherFiles`."""

    def count(self, text: str) -> int: ...

    def size(self) -> int: ...


class Counts(NamedTuple):
    """In the document. A phrase is the word with one neighbour, and a long one with two.

    Of the sides that those may be on, the commonest counts.
    """

    written: int = 0
    written_phrase: int = 0
    written_long: int = 0
    meant: int = 0
    meant_phrase: int = 0
    meant_long: int = 0
    characters: int = 0


class Rivalry(NamedTuple):
    """The uses of a string as it is written, and as it would be mended."""

    written: int = 0
    meant: int = 0


_UNUSED = tuple((Rivalry(),) * len(each) for each in _SIDES)


class Elsewhere(NamedTuple):
    """In the project's other files."""

    #: Of the word, if the suspect puts one for another.
    word: Rivalry = Rivalry()
    #: Of what it changes, with one neighbouring character, two and three: for each of _SIDES.
    strings: Sequence[Sequence[Rivalry]] = _UNUSED
    characters: int = 0


class Usage(NamedTuple):
    """Outside the suspect's own sentence."""

    document: Counts = Counts()
    project: Elsewhere = Elsewhere()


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
        absent: list[str] = []

        def count_elsewhere(part: str) -> int:
            # Short strings are asked for first, and most of the longer ones then need no search.
            if any(each in part for each in absent):
                return 0
            if not (found := others.count(part)):
                absent.append(part)
            return max(found - (is_copied and part in around), 0)

        return Usage(document, _elsewhere(text, suspect, count_elsewhere, others.size()))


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


def _elsewhere(text: str, suspect: Suspect, count: Callable[[str], int], size: int) -> Elsewhere:
    word, replacement = text[suspect.start : suspect.end], suspect.replacements[0]
    edit = difference(word, replacement)
    old, new = word[edit.start : edit.end], edit.text
    before, after = text[: suspect.start + edit.start], text[suspect.start + edit.end :]

    def between(left: int, right: int) -> Rivalry:
        head, tail = before[len(before) - left :], after[:right]
        written, meant = head + old + tail, head + new + tail
        # Where one is a part of the other, as 的 is of 的的, the uses of the part say nothing.
        if left > len(before) or right > len(after) or written in meant:
            return Rivalry()
        return Rivalry(count(written), 0 if meant in written else count(meant))

    return Elsewhere(
        Rivalry(count(word), count(replacement)) if is_of_a_word(suspect) else Rivalry(),
        tuple(tuple(between(*each) for each in sides) for sides in _SIDES),
        size,
    )
