"""Finds the listed idioms and quotations in a text, even with one character wrong."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from zhtypo.tables.alphabet import code_points
from zhtypo.tables.arrays import Array, search
from zhtypo.tables.orthography import orthography

#: A phrase is looked up by this many characters at its start, 16 bits each.
SHORTEST = 4
#: Each hides one of them.
_MASKS = ~(np.uint64(0xFFFF) << np.arange(0, 64, 16, dtype=np.uint64))

#: Where a phrase starts in a text, and the phrase, from which the text may differ in one place.
Match = tuple[int, str]


class Phrases:
    def __init__(self, listed: str) -> None:
        """`listed` has spaces between the phrases."""
        self._listed = f"{listed} "
        starts = np.flatnonzero(code_points(f" {listed}") == ord(" "))
        keys = (_keys(listed)[starts, None] & _MASKS).ravel()
        order = keys.argsort()
        self._keys, self._starts = keys[order], starts[order // len(_MASKS)].astype(np.int32)

    def find(self, texts: Sequence[str]) -> list[list[Match]]:
        joined = "\n".join(texts)
        offsets = np.cumsum([0, *(len(text) + 1 for text in texts)])
        wanted = (_keys(joined)[:, None] & _MASKS).ravel()
        first = search(self._keys, wanted)
        hits = np.flatnonzero(self._keys.take(first, mode="clip") == wanted)
        last = self._keys.searchsorted(wanted[hits], "right")
        places = hits // len(_MASKS)
        owners = offsets.searchsorted(places, "right") - 1
        found: list[set[Match]] = [set() for _ in texts]
        for owner, at, low, high in np.c_[
            owners, places - offsets[owners], first[hits], last
        ].tolist():
            for start in self._starts[low:high].tolist():
                phrase = self._listed[start : self._listed.index(" ", start)]
                written = texts[owner][at : at + len(phrase)]
                if len(written) == len(phrase) and sum(map(str.__ne__, written, phrase)) <= 1:
                    found[owner].add((at, phrase))
        return list(map(sorted, found))


@cache
def shipped_phrases() -> Phrases:
    return Phrases(orthography().phrases)


def _keys(text: str) -> Array:
    """The key of the characters that start at each offset."""
    codes = code_points(text + "\0" * (SHORTEST - 1)).astype("<u2")
    return np.ndarray(len(text), "<u8", codes, strides=(2,))
