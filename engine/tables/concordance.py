"""Finds any string in a few million characters, with nothing to build first."""

from collections.abc import Iterable

import numpy as np

from zhtypo.tables.arrays import Array

#: Characters on each side that tell one use from a copy of it.
_SURROUNDINGS = np.array([-4, -3, -2, -1, 0, 1, 2, 3])
_MIX = np.uint64(1_000_003) ** np.arange(len(_SURROUNDINGS), dtype=np.uint64)
_LINE_BREAK = ord("\n")


def utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


class Concordance:
    """Places count UTF-16 units. Those of a character are listed when it is first needed."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        """Each of `texts` is as `utf16` gives it, and ends with a line break."""
        self._codes = np.frombuffer(b"".join(texts), "<u2")
        self._frequency = np.bincount(self._codes[::17], minlength=1 << 16)
        self._places: dict[int, Array] = {}

    def find(self, text: str) -> Array:
        """Where each occurrence starts, in order."""
        codes = np.frombuffer(utf16(text), "<u2")
        if not 0 < len(codes) <= len(self._codes):
            return np.zeros(0, np.int32)
        rarest, *others = self._frequency[codes].argsort().tolist()
        if (code := int(codes[rarest])) not in self._places:
            self._places[code] = np.flatnonzero(self._codes == code).astype(np.int32)
        starts: Array = self._places[code] - rarest
        for at in others:
            starts = starts[self._codes.take(starts + at, mode="clip") == codes[at]]
        return starts[starts >= 0]

    def surroundings(self, starts: Array, text: str) -> int:
        """How many different ones these occurrences of `text` have, within their sentences."""
        if len(starts) < 2:
            return len(starts)
        offsets = _SURROUNDINGS + (_SURROUNDINGS >= 0) * (len(utf16(text)) // 2)
        near = self._codes.take(starts[:, None] + offsets, mode="wrap")
        half = len(offsets) // 2
        for side in (near[:, :half][:, ::-1], near[:, half:]):
            side[np.logical_or.accumulate(side == _LINE_BREAK, axis=1)] = 0
        return len(set((near @ _MIX).tolist()))

    def context(self, start: int, text: str, reach: int) -> tuple[str, str]:
        """What its sentence has before and after an occurrence."""
        end = start + len(utf16(text)) // 2
        before, after = (
            self._codes[a:b].tobytes().decode("utf-16-le", "replace")
            for a, b in ((max(start - reach, 0), start), (end, end + reach))
        )
        return before.rpartition("\n")[2], after.partition("\n")[0]
