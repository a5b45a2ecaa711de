"""Dictionary words of up to four characters, looked up many at a time."""

from dataclasses import dataclass

import numpy as np

from zhtypo.tables.alphabet import code_points
from zhtypo.tables.arrays import Array, Table, search

MAX_WORD = 4
#: Costs are negative log-probabilities in tenths of a nat, one byte each.
COST_UNIT = 0.1
ABSENT = 255


def word_keys(words: list[str]) -> Array:
    """A word's key is its code points, 16 bits each, the first one lowest."""
    codes = code_points("".join(word.ljust(MAX_WORD, "\0") for word in words))
    return codes.astype("<u2").view("<u8")


@dataclass(frozen=True)
class Lexicon(Table):
    #: Sorted.
    keys: Array
    #: For each word: in jieba's dictionary, in the corpus, in a mix of the two, and in a pinyin and
    #: a Zhuyin input method.
    costs: Array
    #: Indices into `Alphabet.syllables`, padded with 0.
    readings: Array

    def find(self, keys: Array) -> tuple[Array, Array]:
        """The row of each key, and whether the word is really there."""
        rows = np.minimum(search(self.keys, keys), len(self.keys) - 1)
        return rows, self.keys[rows] == keys

    def word(self, row: int) -> str:
        return bytes(self.keys[row : row + 1]).decode("utf-16-le").rstrip("\0")

    def lattice(self, windows: list[str]) -> Array:
        """The costs of every word in strings of one length: [window, start, length - 1, source]."""
        width = len(windows[0])
        padding = "\uffff" * (MAX_WORD - 1)
        codes = code_points(padding.join(windows) + padding).astype(np.uint64)
        codes = codes.reshape(len(windows), -1)
        shifted = [codes[:, i : i + width] << np.uint64(16 * i) for i in range(MAX_WORD)]
        rows, found = self.find(np.stack(shifted, axis=2).cumsum(axis=2))
        return np.where(found[..., None], self.costs.take(rows, axis=0), ABSENT)
