"""Tags the characters of names with their roles, as HanLP does. A name may be spelled any way."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

import pycrfsuite
import rjieba

from zhtypo.tables.assets import data_folder
from zhtypo.text.words import difference

MODEL = "names.bin"

SURNAME, GIVEN, FOREIGN, PLACE, BRAND = NAME_ROLES = ("S", "G", "F", "P", "B")
#: An ordinary word in a longer name, such as 委员会, which has one right spelling; and all else.
ORDINARY, OTHER = "W", "O"

#: Symbols read on each side of a change: enough for a name and its neighbours.
_CONTEXT = 6
#: Up to this probability of a name, a suspect is right as often as any other.
_NOISE = 0.25
#: How sure the tagger may be. It counts for less where the fix makes a word of the dictionary,
#: which may be a famous name that has one spelling (新加坡). Chosen with `benchmarks.names`.
_MOST, _MOST_AGAINST_A_WORD = 0.99, 0.7

#: From this probability, a fix is left for a person.
_POSSIBLE = 0.2
_BEFORE_A_NAME = re.compile(
    "(?:叫做?|姓|名(?:为|是|字是?|称是?)|[笔艺网化署昵][名称]|[自人号]称)：?[^\\W的了]{0,2}$"
)
_AFTER_A_NAME = re.compile("先生|女士|小姐|同学|同志|老师|教授|博士|医生|律师|经理")

#: The probability that each of some neighbouring symbols of a skeleton is part of a name.
Tagger = Callable[[str, range], list[float]]


def window_features(text: str) -> list[list[str]]:
    """For each symbol: it and its two neighbours, and the four pairs within two of it."""
    padded = f"^^{text}$$"
    return [
        [b + "1", c + "2", d + "3", a + b + "4", b + c + "5", c + d + "6", d + e + "7"]
        for a, b, c, d, e in zip(*(padded[shift:] for shift in range(5)), strict=False)
    ]


class NameTagger:
    """A `Tagger` that reads a CRFsuite model. Thread-safe."""

    def __init__(self, path: Path) -> None:
        # Python opens any path, on Windows too. CRFsuite does not copy the bytes, so they are kept.
        self._model = path.read_bytes()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self._lock = threading.Lock()

    def __call__(self, text: str, places: range) -> list[float]:
        start = max(places.start - _CONTEXT, 0)
        features = window_features(text[start : places.stop + _CONTEXT])
        with self._lock:
            self._tagger.set(features)
            marginal = self._tagger.marginal
            return [sum(marginal(role, at - start) for role in NAME_ROLES) for at in places]


def name_chance(written: str, mended: str, tagger: Tagger) -> float:
    """The probability that going from one skeleton to the other would only respell a name."""
    start, end, new = difference(written, mended)
    # A typo looks like a name, being odd, but then mostly stops looking like one once it is mended.
    chance = _tagged(written, start, end, tagger)
    if chance > _NOISE:
        chance *= (1 + _tagged(mended, start, start + len(new), tagger)) / 2
    if chance <= _NOISE:
        return 0.0
    makes_word = _in_word(mended, start) and not _in_word(written, start)
    most = _MOST_AGAINST_A_WORD if makes_word else _MOST
    return min(1 - ((1 - chance) / (1 - _NOISE)) ** 2, most)


def may_be_name(written: str, mended: str, tagger: Tagger) -> bool:
    """Whether the tagger, the dictionary or the words around give any sign of a name."""
    start, end, new = difference(written, mended)
    chance = max(
        _tagged(written, start, end, tagger), _tagged(mended, start, start + len(new), tagger)
    )
    word, first, last = next(
        each
        for each in rjieba.tokenize(mended, hmm=False)
        if each[2] >= min(start + 1, len(mended))
    )
    return bool(
        chance >= _POSSIBLE
        or (len(word) > 2 and rjieba.tag(word, False)[0][1].startswith(("nr", "ns")))
        or _BEFORE_A_NAME.search(mended, max(first - 8, 0), first)
        or _AFTER_A_NAME.match(mended, last)
    )


@lru_cache(4)  # Both questions above are asked of each suspect.
def _tagged(text: str, start: int, end: int, tagger: Tagger) -> float:
    """For an empty range, both of its neighbours must be in the name."""
    if start < end:
        return max(tagger(text, range(start, end)))
    return min(tagger(text, range(start - 1, end + 1))) if 0 < start < len(text) else 0.0


def _in_word(text: str, at: int) -> bool:
    return any(a <= at < b and b - a > 1 for _, a, b in rjieba.tokenize(text, hmm=False))


@cache
def shipped_tagger() -> NameTagger:
    return NameTagger(data_folder() / MODEL)
