"""Finds the pairs of words that native writers confuse, such as 必须 and 必需."""

from collections import defaultdict
from itertools import permutations

import numpy as np

from zhtypo.tables.lexicon import word_keys
from zhtypo.tables.tables import Tables

#: In the lexicon's units: about four uses in a million words.
_RAREST = 125


def confusable_words(tables: Tables) -> dict[str, list[str]]:
    """For each common word, the common ones that are read alike and share a character with it."""
    table, lexicon = tables.confusions.homophones, tables.lexicon
    groups = table.reshape(-1, *table.shape[2:])
    partners = defaultdict(list)
    for group in groups[groups[:, 1, 0] > 0]:
        words = ["".join(tables.alphabet.characters[i] for i in ids) for ids in group if ids[0]]
        rows, found = lexicon.find(word_keys(words))
        common = np.array(words)[found & (lexicon.costs[rows, 2] <= _RAREST)].tolist()
        for one, other in permutations(common, 2):
            if one[0] == other[0] or one[1] == other[1]:
                partners[one].append(other)
    return dict(partners)
