"""Finds near misses of the user's proper names, in time that does not grow with their number."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache

import numpy as np

from zhtypo.tables import shipped
from zhtypo.tables.alphabet import FIRST_HAN
from zhtypo.tables.lexicon import COST_UNIT
from zhtypo.tables.likeness import looks_alike
from zhtypo.text.han import HAN, count_han
from zhtypo.text.patterns import Patterns
from zhtypo.text.script import to_simplified
from zhtypo.text.words import is_word, word_edges

#: The fewest Han characters for each typo to leave a name recognisable. Shorter names are only
#: allowed: a homophone of a two-character name is usually another name, or a word.
_LEAST_FOR_SOUND, _LEAST_FOR_SPELLING, _LEAST_FOR_MISSING = 3, 4, 5
#: The commonest characters (的, 和, 在) turn up by chance, so each counts as two differences.
_COMMON = 100
_MOST_LOOKALIKES = 8
#: A private-use plane, where each fuzzy syllable has a stand-in.
_SYLLABLES = 0x100000


class NearNames:
    def __init__(self, names: Collection[str]) -> None:
        self._by_sound: dict[str, list[str]] = {}
        self._by_spelling: dict[str, list[str]] = {}
        simplified = {name: to_simplified(name) for name in sorted(names)}
        lookalikes = _lookalikes("".join(simplified.values()))
        for name, simple in simplified.items():
            for key in set(_sounds_of(simple)):
                self._by_sound.setdefault(key, []).append(name)
            for key in set(_misspellings(simple, lookalikes)) - {simple}:
                self._by_spelling.setdefault(key, []).append(name)
        self._sounds = Patterns(self._by_sound)
        self._spellings = Patterns(self._by_spelling)

    def find(self, text: str) -> list[tuple[int, int, tuple[str, ...]]]:
        """Each range with the names that it is near, longest first. They may overlap."""
        simple = to_simplified(text)
        sound = _fold(simple)
        near: dict[tuple[int, int], list[str]] = {}
        for start, end in self._sounds.find(sound):
            for name in self._by_sound[sound[start:end]]:
                if _is_close(simple[start:end], to_simplified(name)):
                    near.setdefault((start, end), []).append(name)
        for start, end in self._spellings.find(simple):
            near.setdefault((start, end), []).extend(self._by_spelling[simple[start:end]])
        edges = word_edges(text) if near else set()
        found = []
        for (start, end), names in near.items():
            typed, meant = simple[start:end], to_simplified(names[0])
            # A wrong character at either end may just belong to the next word.
            apart = (typed[0] == meant[0] or start in edges) and (
                typed[-1] == meant[-1] or end in edges
            )
            if apart and not is_word(typed):
                found.append((start, end, tuple(dict.fromkeys(names))))
        return sorted(found, key=lambda each: (each[0] - each[1], each[0]))


@lru_cache(maxsize=16)
def near_names(names: frozenset[str]) -> NearNames:
    return NearNames(names)


def _sounds_of(name: str) -> Iterator[str]:
    """As read, with another reading of one character, and with one inner syllable typed twice."""
    if count_han(name) < _LEAST_FOR_SOUND:
        return
    sound = _fold(name)
    for index, character in enumerate(name):
        yield from (sound[:index] + each + sound[index + 1 :] for each in _readings(character))
        if 0 < index < len(name) - 1 and HAN.match(character):
            yield sound[: index + 1] + sound[index:]


def _misspellings(name: str, lookalikes: Mapping[str, str]) -> Iterator[str]:
    """With a lookalike, with two neighbours swapped, and with an inner character left out."""
    length = count_han(name)
    for match in HAN.finditer(name if length >= _LEAST_FOR_SPELLING else ""):
        before, character, after = name[: match.start()], match[0], name[match.end() :]
        yield from (before + each + after for each in lookalikes.get(character, ""))
        if HAN.match(after):
            yield before + after[0] + character + after[1:]
        if before and after and length >= _LEAST_FOR_MISSING:
            yield before + after


def _is_close(typed: str, name: str) -> bool:
    """For texts that sound alike: whether they differ, but in no more than half."""
    if len(typed) > len(name):
        return any(typed[:index] + typed[index + 1 :] == name for index in range(1, len(name)))
    common = shipped.alphabet().characters[FIRST_HAN : FIRST_HAN + _COMMON]
    cost = sum(1 + (one in common) for one, other in zip(typed, name, strict=True) if one != other)
    return 0 < cost <= count_han(name) // 2


def _fold(text: str) -> str:
    return "".join(_readings(character)[0] for character in text)


@cache
def _readings(character: str) -> str:
    """A stand-in for each fuzzy reading, the commonest first; or itself, if it has none."""
    alphabet = shipped.alphabet()
    if not HAN.match(character):
        return character
    syllables = alphabet.readings[alphabet.encode(character)[0]]
    return (
        "".join(chr(_SYLLABLES + alphabet.fuzzy[each]) for each in syllables if each) or character
    )


def _lookalikes(characters: str) -> dict[str, str]:
    """What is most often written for each character because of its shape and not its sound."""
    alphabet, confusions = shipped.alphabet(), shipped.confusions()
    wanted = np.zeros(len(alphabet.codes), bool)
    wanted[alphabet.encode(characters)] = True
    wanted[:FIRST_HAN] = False
    typed, columns = np.nonzero(wanted[confusions.candidates])
    meant = confusions.candidates[typed, columns]
    # Nearly all candidates are homophones, and this drops them cheaply.
    sounds = alphabet.fuzzy[alphabet.readings[:, 0]]
    typed, columns, meant = (
        each[sounds[typed] != sounds[meant]] for each in (typed, columns, meant)
    )
    like = alphabet.likeness(typed, meant)
    rows = np.flatnonzero(looks_alike(like) & ~like["fuzzy_reading"])
    cost = confusions.typo_costs[typed, columns] * COST_UNIT - alphabet.log_frequency[typed] / 2
    found: dict[str, str] = {}
    for row in rows[np.argsort(cost[rows], kind="stable")]:
        character, lookalike = alphabet.characters[meant[row]], alphabet.characters[typed[row]]
        found[character] = (found.get(character, "") + lookalike)[:_MOST_LOOKALIKES]
    return found
