"""Finds the corpus's habitual misspellings, so that the tables do not learn them as words.

Two characters misspell a word if they are read like it, share a character with it, are far rarer,
are all but unknown to the dictionary, and keep the word's company rather than one of their own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import log

import rjieba

from training.dictionary import jieba_entries, pronounce
from zhtypo.text.han import count_han

#: The word is at least this many times as common in the corpus.
_RATIO = 15
_LEAST_SEEN = 5
#: A dictionary count above this marks a real word. jieba's list has typos with small counts.
_REAL_WORD = 10
#: In nats for each neighbour: how well the word must predict the pair's neighbours, and how much
#: better the pair's other occurrences may do. Past these, most of what is found is sound.
_LEAST_LIFT, _MOST_OWN_LIFT = 0.1, 0.35


def without_misspellings(skeletons: list[str]) -> list[bool]:
    """For each sentence, whether it is free of them."""
    misspellings = find_misspellings(skeletons)
    return [all(pair not in misspellings for _, pair in _pairs(each)) for each in skeletons]


def find_misspellings(skeletons: list[str]) -> set[str]:
    company: dict[str, Counter[str]] = defaultdict(Counter)
    anywhere: Counter[str] = Counter()
    for skeleton in skeletons:
        for start, pair in _pairs(skeleton):
            for side in ("<" + skeleton[start - 1 : start], ">" + skeleton[start + 2 : start + 3]):
                company[pair][side] += 1
                anywhere[side] += 1
    seen = {pair: sides.total() // 2 for pair, sides in company.items() if count_han(pair) == 2}
    real = {entry.word for entry in jieba_entries() if entry.count > _REAL_WORD}
    words = defaultdict(list)
    for word in real & seen.keys():
        for key in _sound_keys(word):
            words[key].append(word)
    total = anywhere.total()

    def lift(pair: str, word: str) -> float:
        """How much likelier the pair's neighbours are beside `word` than anywhere."""
        # A pair does not vouch for itself: its own occurrence is left out.
        own, lifts = int(pair == word), 0.0
        for side, count in company[pair].items():
            share = (company[word][side] - own) / (2 * (seen[word] - own))
            lifts += count * log(0.1 + 0.9 * share * total / anywhere[side])
        return lifts / (2 * seen[pair])

    return {
        pair
        for pair, count in seen.items()
        if count >= _LEAST_SEEN and pair not in real
        for key in _sound_keys(pair)
        for word in words[key]
        if seen[word] >= _RATIO * count
        and lift(pair, word) > max(_LEAST_LIFT, lift(pair, pair) - _MOST_OWN_LIFT)
    }


def _pairs(skeleton: str) -> Iterator[tuple[int, str]]:
    """Two-character words, and two single characters side by side."""
    words = rjieba.cut(skeleton, False)
    ends = accumulate(map(len, words))
    for word, following, end in zip(words, [*words[1:], ""], ends, strict=True):
        if len(word) == 2:
            yield end - 2, word
        elif len(word) == len(following) == 1:
            yield end - 1, word + following


def _sound_keys(pair: str) -> tuple[str, str]:
    """One character as written and the other as read, both ways round."""
    return pair[0] + _toneless(pair[1]), _toneless(pair[0]) + pair[1]


@cache
def _toneless(character: str) -> str:
    return "".join(pronounce(character))[:-1]
