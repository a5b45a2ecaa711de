"""Finds many strings at once, with Aho-Corasick."""

from collections.abc import Collection

from ahocorasick_rs import AhoCorasick

from zhtypo.text.words import encodable


class Patterns:
    def __init__(self, patterns: Collection[str]) -> None:
        usable = [each for each in patterns if each and each == encodable(each)]
        self._automaton = AhoCorasick(usable, store_patterns=False) if usable else None

    def find(self, text: str) -> list[tuple[int, int]]:
        """The range of every occurrence, overlapping ones included."""
        if self._automaton is None:
            return []
        matches = self._automaton.find_matches_as_indexes(encodable(text), overlapping=True)
        return [(start, end) for _, start, end in matches]
