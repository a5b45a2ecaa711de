"""The user's lists, indexed so that the time to search a sentence does not grow with them."""

from collections.abc import Iterable
from functools import cached_property

from zhtypo.config.wordlists import WordLists
from zhtypo.findings import Suspect
from zhtypo.text.patterns import Patterns
from zhtypo.text.ranges import Span
from zhtypo.text.words import difference


class Terms:
    """Builds its automata on first use, so that it is cheap to make."""

    def __init__(self, lists: WordLists) -> None:
        self.lists = lists

    @cached_property
    def _lengths(self) -> set[int]:
        return {*map(len, self.lists.words), *map(len, self.lists.names)}

    def _allowed(self, text: str, start: int, end: int) -> list[Span]:
        """The listed words and names that touch a range. An automaton takes too long to build."""
        words, names = self.lists.words, self.lists.names
        return [
            (at, at + length)
            for length in self._lengths
            for at in range(max(start - length, 0), min(end, len(text) - length) + 1)
            if (part := text[at : at + length]) in words or part in names
        ]

    @cached_property
    def unwanted(self) -> Patterns:
        return Patterns(self.lists.replacements)

    @cached_property
    def wanted(self) -> Patterns:
        """What the replacements ask for."""
        return Patterns({right for each in self.lists.replacements.values() for right in each})

    def protect(self, text: str, suspect: Suspect) -> bool:
        """Whether it lies in a word that the lists call right, or its fix would change one."""
        # A paragraph may be as long as a book.
        left = max(suspect.start - _REACH, 0)
        start, end, near = (
            suspect.start - left,
            suspect.end - left,
            text[left : suspect.end + _REACH],
        )
        spans = self._allowed(near, start, end)
        # What a replacement asks for is right too, or a fix would be undone by the next run.
        if suspect.replacements != self.lists.replacements.get(near[start:end]):
            spans += self.wanted.find(near)
        change = difference(near[start:end], next(iter(suspect.replacements), ""))
        return _covers(spans, (start, end), (start + change.start, start + change.end))


#: Characters on each side within which a listed word is looked for: as many as a sentence has.
_REACH = 120


def _covers(words: Iterable[Span], whole: Span, changed: Span) -> bool:
    return any(
        (start <= whole[0] and whole[1] <= end)
        # Dictionaries list every single character, which says nothing of the words it is in.
        or (end - start > 1 and start < changed[1] and changed[0] < end)
        for start, end in words
    )
