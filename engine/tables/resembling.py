"""Finds what nearly spells one of many names, in time that does not grow with their number.

Each name is hashed by its sound, and with each character in turn left out. So is each stretch of
the text, and only those whose hashes meet are compared.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from zhtypo.tables import shipped
from zhtypo.tables.alphabet import FIRST_HAN, SERIES
from zhtypo.tables.arrays import Array
from zhtypo.tables.likeness import looks_alike
from zhtypo.text.script import to_simplified

#: Anything longer is a sentence.
LONGEST = 32
#: The shortest names that are still themselves with two characters swapped, or with one left out.
_LEAST_FOR_SWAP, _LEAST_FOR_MISSING = 4, 5
#: Hashes that are looked up at once: as many as stay in the processor's cache.
_CHUNK = 100_000

_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, n + 1, 1 << 64) for n in range(LONGEST + 1)], np.uint64)[:, None]
_INVERSE = np.uint64(pow(_BASE, -1, 1 << 64))
#: A key's low bits hold the row of its name. Its highest bits index a table of the keys in use.
_ROW = np.uint64((1 << 24) - 1)
#: Beyond Unicode, where each fuzzy syllable has a stand-in.
_SYLLABLES = 0x110000


class Miss(IntEnum):
    """How a text differs from a name."""

    #: In characters with the same syllable, tones apart.
    SOUND = 1
    #: In syllables that many speakers merge, such as lin and ling.
    ACCENT = 2
    #: In one character that looks like the right one.
    SHAPE = 3
    SWAP = 4
    MISSING = 5
    #: In an inner syllable that is typed twice.
    DOUBLED = 6


class Near(NamedTuple):
    start: int
    end: int
    name: str
    miss: Miss


class Resembling:
    """The two scripts are alike to it. With `same_length`, it seeks no MISSING or DOUBLED.

    All lengths are searched together, and each step ends as soon as it has nothing left: in a short
    text, the time goes to the number of NumPy calls.
    """

    def __init__(self, names: Collection[str], same_length: bool = False) -> None:
        self._names = sorted((name for name in names if 2 <= len(name) <= LONGEST), key=len)
        self._codes = _codes("".join(self._names))
        self._lengths = np.fromiter(map(len, self._names), int, len(self._names))
        self._starts = self._lengths.cumsum() - self._lengths
        #: The length of a name, and that of a stretch which may be a miss of it.
        self._pairs: list[tuple[int, int]] = []
        keys = [np.zeros(0, np.uint64)]
        for length in dict.fromkeys(map(len, self._names)):
            rows = np.flatnonzero(self._lengths == length)
            hashes = _Hashes(self._codes[self._starts[rows] + np.arange(length)[:, None]])
            own = [hashes.to_meet(length, length)]
            self._pairs.append((length, length))
            if length >= _LEAST_FOR_MISSING and not same_length:
                self._pairs.append((length, length - 1))
            if length > 2 and not same_length:
                self._pairs.append((length, length + 1))
                own.append(hashes.whole(length))
            keys += [(each & ~_ROW | rows.astype(np.uint64)).ravel() for each in own]
        self._keys = np.sort(np.concatenate(keys))
        bits = min(len(self._keys).bit_length() + 5, 22)
        self._shift, self._used = np.uint64(64 - bits), np.zeros(1 << bits, bool)
        self._used[self._keys >> self._shift] = True
        #: The places in the longest stretch.
        self._places = np.arange(max((size for _, size in self._pairs), default=2))
        nothing = _Hashes(np.zeros((len(self._places), 0), np.uint32))
        #: For each hash of a place in the text, which of the pairs it is for.
        self._probes = np.array([pair for pair in self._pairs for _ in nothing.to_meet(*pair)])

    def find(self, text: str) -> list[Near]:
        """In order. They may overlap."""
        if not self._names:
            return []
        codes, step = _codes(text), _CHUNK // len(self._probes)
        found: list[Near] = []
        for first in range(0, len(codes), step):
            found += self._search(codes, np.arange(first, min(first + step, len(codes))))
        return sorted(found)

    def _search(self, codes: Array, starts: Array) -> Iterable[Near]:
        hashes = _Hashes(codes.take(starts + self._places[:, None], mode="clip"))
        hits, rows = self._meet(np.concatenate([hashes.to_meet(*pair) for pair in self._pairs]))
        if not len(hits):
            return ()
        probes, starts = hits // len(starts), starts[hits % len(starts)]
        lengths, sizes = self._probes[probes].T
        typed, meant = (
            self._rows(codes, starts, sizes),
            self._rows(self._codes, self._starts[rows], lengths),
        )
        fits = (lengths == self._lengths[rows]) & (starts + sizes <= len(codes))
        kept = np.flatnonzero(fits & (typed != meant).any(axis=1))
        if not len(kept):
            return ()
        misses = _misses(typed[kept], meant[kept], sizes[kept], lengths[kept])
        columns = (each[kept[misses > 0]].tolist() for each in (starts, sizes, rows))
        # Several hashes may have led to each.
        found = set(zip(*columns, misses[misses > 0].tolist(), strict=True))
        return (Near(at, at + size, self._names[row], Miss(miss)) for at, size, row, miss in found)

    def _meet(self, keys: Array) -> tuple[Array, Array]:
        """For each of `keys` that a name has too: its flat index, and the name's row."""
        hits = np.flatnonzero(self._used.take((keys >> self._shift).view(np.int64)))
        hits = hits[keys.take(hits).argsort()]  # In order, they are found several times faster.
        wanted = keys.take(hits)
        low = self._keys.searchsorted(wanted & ~_ROW)
        counts = self._keys.searchsorted(wanted | _ROW, "right") - low
        places = np.arange(counts.sum()) + (low - counts.cumsum() + counts).repeat(counts)
        return hits.repeat(counts), (self._keys[places] & _ROW).astype(np.intp)

    def _rows(self, codes: Array, starts: Array, sizes: Array) -> Array:
        """A stretch in each, and zeros after it."""
        rows: Array = codes.take(starts[:, None] + self._places, mode="clip")
        rows *= self._places < sizes[:, None]
        return rows


def find_in(
    sentences: Sequence[str], find: Callable[[str], Iterable[Near]]
) -> Iterator[tuple[int, Near]]:
    """Searches them all at once. Each result has its sentence's index, and offsets into that."""
    starts = list(accumulate((len(text) + 1 for text in sentences), initial=0))
    for start, end, name, miss in find("\n".join([*sentences, ""])):
        index = bisect_right(starts, start) - 1
        if end < starts[index + 1]:
            yield index, Near(start - starts[index], end - starts[index], name, miss)


class _Hashes:
    """Of the beginnings of some stretches. `codes` has a column for each, as has every result."""

    def __init__(self, codes: Array) -> None:
        powers = _POWERS[: len(codes)]
        terms = codes * powers
        self._codes, self._sums = codes, terms.cumsum(axis=0)
        self._tails = self._sums * _INVERSE
        self._heads = self._sums - terms - self._tails
        self._sounds = (_sounds(codes) * powers).cumsum(axis=0)

    def whole(self, size: int) -> Array:
        return self._sums[size - 1 : size]

    def to_meet(self, length: int, size: int) -> Array:
        """A stretch of this size has one in common with each name of that length that it misses."""
        if size < length:
            return self.whole(size)
        if size > length:
            return self._less_one(size)[1:-1]
        if size > 2:
            return np.concatenate([self._less_one(size), self._sounds[size - 1 : size]])
        # One character would match too much, so the other leaves a trace: its readings, or shape.
        pair = self._codes[:2]
        traces = _traces().take(pair[::-1], axis=1, mode="clip")
        keys: Array = pair * _POWERS[:2] + traces * _POWERS[2]
        return keys.reshape(2 * len(traces), -1 if pair.size else 0)

    def _less_one(self, size: int) -> Array:
        """What `whole` would give without each character."""
        hashes: Array = self._heads[:size] + self._tails[size - 1]
        return hashes


def _misses(typed: Array, meant: Array, sizes: Array, lengths: Array) -> Array:
    """Each Miss, or 0. The rows differ, and have zeros after their `sizes` and `lengths`."""
    misses = np.zeros(len(typed), int)
    if (same := sizes == lengths).any():
        misses[same] = _changed(typed[same], meant[same], sizes[same])
    if (short := sizes < lengths).any():
        misses[short] = _gaps(typed[short], meant[short], sizes[short]).any(axis=1) * Miss.MISSING
    if (long := sizes > lengths).any():
        sounds, places = _sounds(typed[long]), np.arange(typed.shape[1] - 1)
        twice = (sounds[:, :-1] == sounds[:, 1:]) & (places > 0) & (places < sizes[long, None] - 2)
        gaps = _gaps(meant[long], typed[long], lengths[long])
        misses[long] = (twice & (gaps[:, :-1] | gaps[:, 1:])).any(axis=1) * Miss.DOUBLED
    return misses


def _changed(typed: Array, meant: Array, sizes: Array) -> Array:
    alphabet, differs = shipped.alphabet(), typed != meant
    rows, _ = np.nonzero(differs)
    one, other = (alphabet.encode(_text(each[differs])) for each in (typed, meant))
    worst, count = np.zeros(len(typed), int), differs.sum(axis=1)
    np.maximum.at(worst, rows, _character_misses(one, other))
    worst[worst > np.where(count == 1, Miss.SHAPE, Miss.ACCENT)] = 0
    if (swappable := (count == 2) & (sizes >= _LEAST_FOR_SWAP)).any():
        crossed = (typed[:, :-1] == meant[:, 1:]) & (typed[:, 1:] == meant[:, :-1])
        worst[swappable & (crossed & differs[:, 1:]).any(axis=1)] = Miss.SWAP
    return worst


def _character_misses(one: Array, other: Array) -> Array:
    """For pairs of ids. Those that are not alike get more than any Miss."""
    alphabet = shipped.alphabet()
    # Nearly all pairs share no sound and next to no shape, which is far quicker to see.
    traits, other_traits = (_traits().take(each, axis=1) for each in (one, other))
    same = (traits[: SERIES + 1] == other_traits[: SERIES + 1]) & (traits[: SERIES + 1] >= 0)
    near = same[SERIES] | (same.sum(axis=0, dtype=np.int8) >= 3)
    near |= (traits[SERIES + 1 :, None] == other_traits[SERIES + 1 :]).any(axis=(0, 1))
    worth = np.flatnonzero(near & (one >= FIRST_HAN) & (other >= FIRST_HAN))
    misses = np.full(len(one), np.iinfo(np.int8).max)
    if len(worth):
        like = alphabet.likeness(one[worth], other[worth])
        misses[worth[looks_alike(like)]] = Miss.SHAPE
        misses[worth[like["fuzzy_reading"]]] = Miss.ACCENT
        misses[worth[like["keystrokes"] == 0]] = Miss.SOUND
    return misses


def _gaps(short: Array, long: Array, sizes: Array) -> Array:
    """The places of `long` without which it is `short`. None, if one of them is an end."""
    gaps = np.ones(long.shape, bool)
    gaps[:, 1:] = np.logical_and.accumulate(short == long, axis=1)[:, :-1]
    after = (short[:, :-1] == long[:, 1:])[:, ::-1]
    gaps[:, :-1] &= np.logical_and.accumulate(after, axis=1)[:, ::-1]
    gaps[gaps[:, 0] | gaps[np.arange(len(gaps)), sizes]] = False
    return gaps


def _text(codes: Array) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le")


def _codes(text: str) -> Array:
    """In Simplified, as far as one character tells."""
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    index, table = np.minimum(codes, 0xFFFF), _simplified()
    for code in set(index[table[index] == 0].tolist()):
        table[code] = ord(to_simplified(chr(code)))
    return np.where(codes > 0xFFFF, codes, table[index])


@cache
def _simplified() -> Array:
    """Filled as characters are met."""
    return np.zeros(0x10000, np.uint32)


def _sounds(codes: Array) -> Array:
    return np.where(codes > 0xFFFF, codes, _sound_table().take(codes, mode="clip"))


@cache
def _traits() -> Array:
    """A column for each id: its codes for the shape, up to the series, and its fuzzy readings."""
    alphabet = shipped.alphabet()
    rows = np.hstack([alphabet.glyphs[:, : SERIES + 1], alphabet.fuzzy[alphabet.readings]])
    return np.ascontiguousarray(rows.T)


@cache
def _traces() -> Array:
    """A column for each character: its first two syllables and its phonetic series."""
    alphabet, table = shipped.alphabet(), np.zeros((3, 0x10000), np.uint16)
    sounds, series = alphabet.toneless[alphabet.readings[:, :2]], alphabet.glyphs[:, SERIES]
    shapes = np.where(series < 0, sounds[:, 0], series + len(alphabet.syllables))
    table[:, alphabet.codes] = [*sounds.T, shapes]
    return table


@cache
def _sound_table() -> Array:
    """A stand-in for each character's commonest fuzzy reading; or itself, if it has none."""
    alphabet, table = shipped.alphabet(), np.arange(0x10000, dtype=np.uint32)
    readings = alphabet.readings[:, 0]
    read = readings > 0
    table[alphabet.codes[read]] = alphabet.fuzzy[readings[read]].astype(np.uint32) + _SYLLABLES
    return table
