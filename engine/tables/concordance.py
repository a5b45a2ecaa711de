"""Finds any string in a few million characters, with nothing to build first."""

import codecs
from collections.abc import Iterable

import numpy as np

from zhtypo.tables.arrays import Array

#: Characters on each side that tell one use from a copy of it.
_SURROUNDINGS = np.array([[-1, -2, -3, -4], [0, 1, 2, 3]])[..., None]
_MIX = np.uint64(1_000_003) ** np.arange(_SURROUNDINGS.size, dtype=np.uint64)
_LINE_BREAK = ord("\n")
#: Frequencies are from one character in this many.
_STEP = 17
#: To try one place takes as long as to look through this many for a character.
_TRY = 50
#: `str.encode` and `bytes.decode` look this up at each call, which takes longer than a word does.
_UTF16 = codecs.lookup("utf-16-le")


def utf16(text: str) -> bytes:
    return _UTF16.encode(text, "surrogatepass")[0]


class Concordance:
    """Places count UTF-16 units. Those of a character are listed when it is first needed."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        """Each of `texts` is as `utf16` gives it, and ends with a line break."""
        self._data = b"".join(texts)
        self._codes = np.frombuffer(self._data, "<u2")
        self._frequency = np.bincount(self._codes[::_STEP], minlength=1 << 16)
        self._places: dict[int, Array] = {}

    def find(self, text: str) -> Array:
        """Where each occurrence starts, in order."""
        codes = np.frombuffer(utf16(text), "<u2").tolist()
        if not 0 < len(codes) <= len(self._codes):
            return np.zeros(0, np.int32)
        first, *others = sorted(range(len(codes)), key=lambda at: self._cost(codes[at]))
        if (code := codes[first]) not in self._places:
            self._places[code] = np.flatnonzero(self._codes == code).astype(np.int32)
        starts: Array = self._places[code] - first
        for at in others:
            starts = starts[self._codes.take(starts + at, mode="clip") == codes[at]]
        return starts[starts >= 0]

    def _cost(self, code: int) -> int:
        """Of a search that starts from this character."""
        listing = 0 if code in self._places else len(self._codes)
        return listing + int(self._frequency[code]) * _STEP * _TRY

    def surroundings(self, starts: Array, text: str) -> int:
        """How many different ones these occurrences of `text` have, within their sentences."""
        if len(starts) < 2:
            return len(starts)
        offsets = _SURROUNDINGS + (_SURROUNDINGS >= 0) * (len(utf16(text)) // 2)
        near = self._codes.take(starts + offsets, mode="wrap")
        near *= np.logical_and.accumulate(near != _LINE_BREAK, axis=1)
        return len(set((_MIX @ near.reshape(len(_MIX), -1)).tolist()))

    def context(self, start: int, text: str, reach: int) -> tuple[str, str]:
        """What its sentence has before and after an occurrence."""
        start, end = 2 * start, 2 * start + len(utf16(text))
        before, _ = _UTF16.decode(self._data[max(start - 2 * reach, 0) : start], "replace")
        after, _ = _UTF16.decode(self._data[end : end + 2 * reach], "replace")
        return before.rpartition("\n")[2], after.partition("\n")[0]
