"""Finds any string in a few million characters, after one sort of their places."""

import codecs
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from zhtypo.tables.arrays import Array

#: Characters on each side that tell one use from a copy of it.
_SURROUNDINGS = np.array([[-1, -2, -3, -4], [0, 1, 2, 3]])[..., None]
_MIX = np.uint64(1_000_003) ** np.arange(_SURROUNDINGS.size, dtype=np.uint64)
_LINE_BREAK = ord("\n")
#: `str.encode` and `bytes.decode` look this up at each call, which takes longer than a word does.
_UTF16 = codecs.lookup("utf-16-le")
#: Multiplying by it spreads all the bits of a number into the highest.
_SPREAD = 0x9E3779B1


def utf16(text: str) -> bytes:
    return _UTF16.encode(text, "surrogatepass")[0]


class Concordance:
    """Places count UTF-16 units."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        """Each of `texts` is as `utf16` gives it, and ends with a line break."""
        self._data = b"".join(texts)
        self._codes = np.frombuffer(self._data, "<u2")
        # A key is a place, under a hash of the two units there in whatever bits are left.
        self._place = (1 << len(self._codes).bit_length()) - 1
        pairs: Array = np.ndarray(max(len(self._codes) - 1, 0), "<u4", self._data, strides=2)
        self._keys = pairs * np.uint32(_SPREAD)
        self._keys &= ~np.uint32(self._place)
        self._keys |= np.arange(len(pairs), dtype=np.uint32)
        self._keys.sort()

    def find(self, text: str) -> Array:
        """Where each occurrence starts, in order."""
        codes = np.frombuffer(utf16(text), "<u2").tolist()
        if not 0 < len(codes) <= len(self._codes):
            return np.zeros(0, np.int32)
        if len(codes) == 1:
            return np.flatnonzero(self._codes == codes[0])
        lows = [(a | b << 16) * _SPREAD & 0xFFFFFFFF & ~self._place for a, b in pairwise(codes)]
        # No key is at the highest place, so these bounds fit in its bits.
        bounds = self._keys.searchsorted(np.array([[n, n | self._place] for n in lows], np.uint32))
        first, (low, high) = min(enumerate(bounds.tolist()), key=lambda x: x[1][1] - x[1][0])
        starts: Array = (self._keys[low:high] & self._place).view(np.int32) - first
        for at, code in enumerate(codes):
            starts = starts[self._codes.take(starts + at, mode="clip") == code]
        return starts[starts >= 0]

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
