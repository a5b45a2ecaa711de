"""What a writer may have meant by each character, and tables that weed out most of it cheaply."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from zhtypo.tables.arrays import Array, Table


@dataclass(frozen=True)
class Confusions(Table):
    #: For each character id, the ids that sound or look like it, padded with 0.
    candidates: Array
    #: How unlikely each of those typos is, in the lexicon's unit of cost.
    typo_costs: Array
    #: For two fuzzy syllables, the commonest words that are read so, as two ids each.
    homophones: Array
    #: The cost of the second id after the first. The last row and column stand for all rare ones.
    bigrams: Array

    def clip(self, ids: Array) -> Array:
        """The ids as indices into `bigrams`."""
        clipped: Array = np.minimum(ids, len(self.bigrams) - 1)
        return clipped

    def cost(self, *path: Array) -> Array:
        """The cost of each clipped id after the one before it, summed. The arrays broadcast."""
        flat, size = self.bigrams.ravel(), np.intp(len(self.bigrams))
        total: Array = np.zeros((), np.int16)
        for before, after in pairwise(path):
            total = total + flat.take(before * size + after)
        return total
