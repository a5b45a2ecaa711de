"""The words that writers got wrong in labelled sentences."""

from collections import defaultdict
from collections.abc import Iterable

import rjieba

from zhtypo.text.han import count_han


def misspellings(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """What was typed for each word of several characters, in (typed, meant) sentences."""
    typed_for = defaultdict(list)
    for typed, meant in pairs:
        if len(typed) == len(meant) and typed != meant:
            for word, start, end in rjieba.tokenize(meant, hmm=False):
                if count_han(word) == count_han(typed[start:end]) > 1 and word != typed[start:end]:
                    typed_for[word].append(typed[start:end])
    return dict(typed_for)
