"""Builds the tables of candidates and the bigram filter."""

from collections import Counter

import numpy as np

from training.dictionary import jieba_entries, to_costs
from training.input_methods import InputMethods
from training.labelled import Example
from zhtypo.tables.alphabet import FIRST_HAN, Alphabet
from zhtypo.tables.arrays import Array
from zhtypo.tables.confusions import Confusions
from zhtypo.tables.lexicon import ABSENT, COST_UNIT, Lexicon
from zhtypo.tables.typo_counts import typo_keys

#: Only the commonest characters are ever suggested. They make up over 99.9% of the corpus.
_COMMON = 4800
_CANDIDATES, _HOMOPHONES = 128, 10
_BIGRAM_DISCOUNT = 0.8


def count_typos(examples: list[Example]) -> Counter[str]:
    """How often each edit mends a labelled typo: alone, and with the character on either side."""
    return Counter(
        key
        for example in examples
        for edit in example.edits
        if max(len(edit.text), edit.end - edit.start) <= 2
        for key in typo_keys(example.typed.text, edit)
    )


def build_confusions(
    skeletons: list[str], alphabet: Alphabet, lexicon: Lexicon, offered: InputMethods
) -> Confusions:
    meant = np.arange(FIRST_HAN, _COMMON - 1)
    candidates = np.zeros((len(alphabet.codes), _CANDIDATES), np.uint16)
    costs = np.full(candidates.shape, ABSENT, np.uint8)
    for typed in range(FIRST_HAN, len(candidates)):
        cost = _typo_costs(alphabet.likeness(np.full_like(meant, typed), meant))
        for other, keyed in offered.neighbours.get(alphabet.characters[typed], {}).items():
            if 0 <= (at := alphabet.encode(other)[0] - FIRST_HAN) < len(cost):
                cost[at] = min(cost[at], keyed)
        cost[meant == typed] = np.inf
        best = np.argsort(cost - 0.6 * alphabet.log_frequency[meant], kind="stable")[:_CANDIDATES]
        best = best[np.isfinite(cost[best])]
        candidates[typed, : len(best)] = meant[best]
        costs[typed, : len(best)] = np.rint(cost[best] / COST_UNIT)
    return Confusions(
        candidates, costs, _homophones(alphabet, lexicon, offered), _bigrams(skeletons, alphabet)
    )


def _typo_costs(like: dict[str, Array]) -> Array:
    """Rough costs in nats, for choosing what to look at. The rankers learn the real ones."""
    cangjie = like["cangjie_head"] + like["cangjie_tail"]
    looks = (
        np.minimum(cangjie, 4)
        + np.maximum(like["corners"] - 2, 0)
        + 3 * like["same_series"]
        - like["stroke_gap"] / 3
    )
    sound = np.select(
        [
            like["same_main_reading"],
            like["keystrokes"] == 0,
            like["fuzzy_reading"],
            like["keystrokes"] < 1,
            like["dimsim"] < 0.8,
            like["keystrokes"] == 1,
        ],
        [0, 0.7, 2, 4, 4.2, 4.8],
        np.inf,
    )
    shape = np.where(looks >= 2, np.maximum(6.5 - 0.8 * looks, 2), np.inf)
    costs: Array = np.minimum(np.maximum(sound - 0.5 * np.maximum(looks - 1, 0), 0), shape)
    return costs


def _homophones(alphabet: Alphabet, lexicon: Lexicon, offered: InputMethods) -> Array:
    """A word counts as common if it is so in the corpus, the dictionary or an input method."""
    rows = np.flatnonzero(np.count_nonzero(lexicon.readings, axis=1) == 2).tolist()
    costs = {lexicon.word(row): int(lexicon.costs[row, 2:].min()) for row in rows}
    words = {(lexicon.word(row), tuple(alphabet.fuzzy[lexicon.readings[row, :2]])) for row in rows}
    sound = dict(zip((name[:-1] for name in alphabet.syllables[:, 0]), alphabet.fuzzy, strict=True))
    total = offered.pinyin_words.total()
    for word, syllables in offered.spellings:
        if len(word) == len(syllables) == 2 and sound.keys() >= set(syllables):
            words.add((word, tuple(sound[each] for each in syllables)))
            costs.setdefault(word, int(to_costs(np.array(offered.pinyin_words[word] / total))))
    sounds = alphabet.fuzzy.max() + 1
    table = np.zeros((sounds, sounds, _HOMOPHONES, 2), np.uint16)
    filled = np.zeros((sounds, sounds), int)
    for word, (first, second) in sorted(words, key=lambda each: (costs[each[0]], each)):
        ids = alphabet.encode(word)
        if filled[first, second] < _HOMOPHONES and 0 < ids.min() <= ids.max() < _COMMON - 1:
            table[first, second, filled[first, second]] = ids
            filled[first, second] += 1
    return table


def _bigrams(skeletons: list[str], alphabet: Alphabet) -> Array:
    """Absolute discounting, over the corpus and the insides of the dictionary's words."""

    def pairs(text: str) -> Array:
        ids = np.minimum(alphabet.encode(text), _COMMON - 1)
        index: Array = ids[:-1] * _COMMON + ids[1:]
        return index

    entries = jieba_entries()
    inside = np.concatenate([[*[e.count / 4] * (len(e.word) - 1), 0, 0] for e in entries])
    counts = np.bincount(pairs("\0".join(e.word for e in entries) + "\0\0"), inside, _COMMON**2)
    counts += np.bincount(pairs("\0".join(skeletons)), minlength=_COMMON**2)
    table = counts.reshape(_COMMON, _COMMON)
    kept = np.maximum(table - _BIGRAM_DISCOUNT, 0)
    totals = table.sum(axis=1, keepdims=True) + 1
    spare = 1 - kept.sum(axis=1, keepdims=True) / totals
    shares = table.sum(axis=0) + 1
    shares = np.sort(shares / shares.sum())[::-1]
    probabilities = kept / totals + spare * shares
    probabilities[:, -1] /= len(alphabet.codes) - _COMMON
    # Whole nats are fine enough for a filter. With sorted shares, unseen pairs then form long runs,
    # and the table packs into a fifth of its size.
    costs: Array = np.minimum(np.rint(to_costs(probabilities) / 10), 25).astype(np.uint8) * 10
    return costs
