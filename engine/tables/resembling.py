"""Finds what nearly spells one of many names, in time that does not grow with their number.

Each name is hashed by its sound, and with each character in turn left out. So is each stretch of
the text, and only those whose hashes meet are compared.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import accumulate, groupby, product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from zhtypo.tables import shipped
from zhtypo.tables.alphabet import FIRST_HAN, SERIES
from zhtypo.tables.arrays import Array
from zhtypo.tables.likeness import looks_alike
from zhtypo.text.script import to_simplified

#: Anything longer is a sentence.
LONGEST = 32
#: The shortest names that are still themselves with two characters swapped, or with one left out.
_LEAST_FOR_SWAP, _LEAST_FOR_MISSING = 4, 5
#: Characters searched at once, which bounds memory.
_CHUNK = 20_000

_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, n + 1, 1 << 64) for n in range(LONGEST + 1)], np.uint64)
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
    """The two scripts are alike to it."""

    def __init__(self, names: Collection[str]) -> None:
        lengths = groupby(sorted(names, key=len), len)
        self._groups = [_Group(list(same)) for n, same in lengths if 2 <= n <= LONGEST]

    def find(self, text: str) -> list[Near]:
        """In order. They may overlap."""
        found: set[Near] = set()
        for offset in range(0, len(text) if self._groups else 0, _CHUNK):
            codes = _codes(text[offset : offset + _CHUNK + LONGEST])
            for group in self._groups:
                for starts, length, rows, misses in group.search(codes):
                    columns = (starts + offset).tolist(), rows.tolist(), misses.tolist()
                    found.update(
                        Near(start, start + length, group.names[row], Miss(miss))
                        for start, row, miss in zip(*columns, strict=True)
                        if miss
                    )
        return sorted(found)


def find_in(
    sentences: Sequence[str], find: Callable[[str], Iterable[Near]]
) -> Iterator[tuple[int, Near]]:
    """Searches them all at once. Each result has its sentence's index, and offsets into that."""
    starts = list(accumulate((len(text) + 1 for text in sentences), initial=0))
    for start, end, name, miss in find("\n".join([*sentences, ""])):
        index = bisect_right(starts, start) - 1
        if end < starts[index + 1]:
            yield index, Near(start - starts[index], end - starts[index], name, miss)


class _Group:
    """The names of one length."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self._codes = _codes("".join(names)).reshape(len(names), -1)
        keys = np.hstack([_keys(self._codes), _whole(self._codes)])
        rows = np.arange(len(names), dtype=np.uint64)[:, None]
        self._keys = np.sort((keys & ~_ROW | rows).ravel())
        bits = min(len(self._keys).bit_length() + 4, 22)
        self._shift, self._used = np.uint64(64 - bits), np.zeros(1 << bits, bool)
        self._used[self._keys >> self._shift] = True

    def search(self, codes: Array) -> Iterator[tuple[Array, int, Array, Array]]:
        """Where some stretches start, their length, their names' rows, and each Miss or 0.

        Each step ends as soon as it has nothing left: in a short text, the time goes to the number
        of NumPy calls.
        """
        length = self._codes.shape[1]
        windows = _windows(codes, length)
        starts, _, rows = self._meet(_keys(windows))
        differs = (windows[starts] != self._codes[rows]).any(axis=1)
        if differs.any():
            pairs = _distinct((starts * len(self.names) + rows)[differs])
            starts, rows = np.divmod(pairs, len(self.names))
            yield starts, length, rows, _misses(windows[starts], self._codes[rows])
        if length >= _LEAST_FOR_MISSING:
            windows = _windows(codes, length - 1)
            starts, _, rows = self._meet(_whole(windows))
            if len(starts):
                misses = _lacks_one(windows[starts], self._codes[rows]) * Miss.MISSING
                yield starts, length - 1, rows, misses
        if length > 2:
            yield from self._doubled(codes, length + 1)

    def _doubled(self, codes: Array, length: int) -> Iterator[tuple[Array, int, Array, Array]]:
        sounds = _sounds(codes)
        same = _windows(sounds[1:-2] == sounds[2:-1], length - 3)
        places = np.flatnonzero(same.any(axis=1))
        if not len(places):
            return
        windows = _windows(codes, length)
        starts, columns, rows = self._meet(_less_one(windows[places])[:, 1:-1])
        if not len(starts):
            return
        twice, starts = np.pad(same[places[starts]], ((0, 0), (1, 1))), places[starts]
        each = np.arange(len(starts))
        fits = twice[each, columns] | twice[each, columns + 1]
        misses = (fits & _lacks_one(self._codes[rows], windows[starts])) * Miss.DOUBLED
        yield starts, length, rows, misses

    def _meet(self, keys: Array) -> tuple[Array, Array, Array]:
        """For each of `keys` that a name has too: its row and column, and the name's row."""
        starts, columns = np.nonzero(self._used[keys >> self._shift])
        wanted = keys[starts, columns]
        low = self._keys.searchsorted(wanted & ~_ROW)
        counts = self._keys.searchsorted(wanted | _ROW, "right") - low
        places = np.arange(counts.sum()) + np.repeat(low - counts.cumsum() + counts, counts)
        rows = (self._keys[places] & _ROW).astype(np.intp)
        return starts.repeat(counts), columns.repeat(counts), rows


def _misses(typed: Array, meant: Array) -> Array:
    """For rows of one length."""
    alphabet, differs = shipped.alphabet(), typed != meant
    rows, _ = np.nonzero(differs)
    one, other = (alphabet.encode(_text(each[differs])) for each in (typed, meant))
    pairs, which = np.unique(one * len(alphabet.codes) + other, return_inverse=True)
    miss = _character_misses(*np.divmod(pairs, len(alphabet.codes)))[which]
    worst, count = np.zeros(len(typed), int), differs.sum(axis=1)
    np.maximum.at(worst, rows, miss)
    worst[worst > np.where(count == 1, Miss.SHAPE, Miss.ACCENT)] = 0
    if typed.shape[1] >= _LEAST_FOR_SWAP:
        crossed = (typed[:, :-1] == meant[:, 1:]) & (typed[:, 1:] == meant[:, :-1])
        worst[(count == 2) & (crossed & differs[:, 1:]).any(axis=1)] = Miss.SWAP
    return worst


def _character_misses(one: Array, other: Array) -> Array:
    """For pairs of ids. Those that are not alike get more than any Miss."""
    alphabet = shipped.alphabet()
    # Nearly all pairs share no sound and next to no shape, which is far quicker to see.
    sounds, other_sounds = (alphabet.fuzzy[alphabet.readings[each]] for each in (one, other))
    glyphs = alphabet.glyphs[one, : SERIES + 1]
    same = (glyphs == alphabet.glyphs[other, : SERIES + 1]) & (glyphs >= 0)
    near = same[:, SERIES] | (np.count_nonzero(same, axis=1) >= 3)
    for sound, other_sound in product(sounds.T, other_sounds.T):
        near |= sound == other_sound
    worth = np.flatnonzero(near & (one >= FIRST_HAN) & (other >= FIRST_HAN))
    misses = np.full(len(one), np.iinfo(np.int8).max)
    if len(worth):
        like = alphabet.likeness(one[worth], other[worth])
        tests = like["keystrokes"] == 0, like["fuzzy_reading"], looks_alike(like)
        misses[worth] = np.select(tests, (Miss.SOUND, Miss.ACCENT, Miss.SHAPE), misses[worth])
    return misses


def _lacks_one(short: Array, long: Array) -> Array:
    """Whether each row is the longer one without an inner character."""
    head = (short == long[:, :-1]).cumprod(axis=1).sum(axis=1)
    tail = (short == long[:, 1:])[:, ::-1].cumprod(axis=1).sum(axis=1)
    length = short.shape[1]
    lacks: Array = (head + tail >= length) & (head < length) & (tail < length)
    return lacks


def _distinct(values: Array) -> Array:
    """As `np.unique`, whose first call is slow."""
    values = np.sort(values)
    distinct: Array = values[np.diff(values, prepend=-1) != 0]
    return distinct


def _windows(codes: Array, length: int) -> Array:
    if len(codes) < length:
        return np.zeros((0, length), codes.dtype)
    return sliding_window_view(codes, length)


def _keys(rows: Array) -> Array:
    if rows.shape[1] > 2:
        return np.hstack([_less_one(rows), _whole(_sounds(rows))])
    # One character would match too much, so the other leaves a trace: its readings, or its shape.
    traces = _traces()[np.minimum(rows, 0xFFFF)]
    return np.hstack(
        [rows[:, [at]] * _POWERS[at] + traces[:, 1 - at] * _POWERS[2] for at in (0, 1)]
    )


def _whole(rows: Array) -> Array:
    hashes: Array = (rows * _POWERS[: rows.shape[1]]).sum(axis=1, keepdims=True)
    return hashes


def _less_one(rows: Array) -> Array:
    """What `_whole` would give without each character."""
    terms = rows * _POWERS[: rows.shape[1]]
    sums = terms.cumsum(axis=1)
    hashes: Array = sums - terms + (sums[:, -1:] - sums) * _INVERSE
    return hashes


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
    return np.where(codes > 0xFFFF, codes, _sound_table()[np.minimum(codes, 0xFFFF)])


@cache
def _traces() -> Array:
    """For each character, its first two syllables and its phonetic series."""
    alphabet, table = shipped.alphabet(), np.zeros((0x10000, 3), np.uint16)
    sounds, series = alphabet.toneless[alphabet.readings[:, :2]], alphabet.glyphs[:, SERIES]
    shapes = np.where(series < 0, sounds[:, 0], series + len(alphabet.syllables))
    table[alphabet.codes] = np.column_stack([sounds, shapes])
    return table


@cache
def _sound_table() -> Array:
    """A stand-in for each character's commonest fuzzy reading; or itself, if it has none."""
    alphabet, table = shipped.alphabet(), np.arange(0x10000, dtype=np.uint32)
    readings = alphabet.readings[:, 0]
    read = readings > 0
    table[alphabet.codes[read]] = alphabet.fuzzy[readings[read]].astype(np.uint32) + _SYLLABLES
    return table
