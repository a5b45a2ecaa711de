"""Proposes edits. Bigram tables weed out nearly all candidates before KenLM scores the rest."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Array
from engine.edits import Edit, Site
from engine.ngram.alphabet import FIRST_HAN
from engine.ngram.lexicon import COST_UNIT
from engine.ngram.sentence import Sentence
from engine.ngram.tables import Tables

#: A candidate with the cost of the slip that it undoes, in nats.
Candidate = tuple[Edit, float]

# The rough costs of slips, in nats, beside those in the table of confusions.
_KNOWN, _WORD, _UNRELATED, _EXTRA, _DOUBLED, _MISSING, _SWAP = 1.0, 1.5, 10.0, 7.0, 1.0, 4.5, 6.0
#: What an edit must gain over its slip's cost by bigrams, and then by the 5-gram, in nats. They
#: lie where looser ones add many more proposals than typos on the training sentences.
_BIGRAM_FLOOR, _FLOOR = -4.0, -1.5
#: How many go on, for each position: to the 5-gram, and then to the ranker.
_SCORED, _KEPT = 7, 3
#: Only the commonest characters are tried where neither sound nor shape gives a hint.
_GUESSED = slice(FIRST_HAN, 2000)
#: About the least that the two bigrams around such a character cost, in nats.
_CHEAP_JOIN = 4.0
_LN10 = float(np.log(10))


def propose(sentence: Sentence, tables: Tables) -> list[Edit]:
    # The edges of the sentence read as id 0, so `ids[i + 1]` is the symbol at `i`.
    ids = tables.confusions.clip(np.concatenate([[0], sentence.ids, [0]]))
    costs: dict[Edit, float] = {}
    for source in (_characters, _words, _guesses, _deletions, _swaps):
        for edit, cost in source(sentence, ids, tables):
            costs[edit] = min(cost, costs.get(edit, cost))
    edits = [edit for edit in costs if sentence.allows(edit)]
    merits = tables.language_model.gains(sentence.text, edits) * _LN10
    merits -= [costs[edit] for edit in edits]

    kept: dict[Site, list[Edit]] = {}
    for index in np.argsort(-merits, kind="stable")[: np.count_nonzero(merits > _FLOOR)]:
        kept.setdefault(edits[index].site, []).append(edits[index])
    return [edit for rivals in kept.values() for edit in rivals[:_KEPT]]


def _promising(saved: Array, slip: float | Array, most: int) -> Iterator[tuple[int, int]]:
    """The (position, candidate) pairs that save enough bigram cost, `most` for each position."""
    merits = saved * COST_UNIT - slip
    best = np.argpartition(-merits, most - 1, axis=1)[:, :most]
    rows, ranks = np.nonzero(np.take_along_axis(merits, best, axis=1) > _BIGRAM_FLOOR)
    return zip(rows.tolist(), best[rows, ranks].tolist(), strict=True)


def _characters(sentence: Sentence, ids: Array, tables: Tables) -> Iterator[Candidate]:
    confusions, characters = tables.confusions, tables.alphabet.characters
    meant = confusions.candidates[sentence.ids]
    slips = confusions.slip_costs[sentence.ids] * COST_UNIT
    left, typed, right = ids[:-2, None], ids[1:-1, None], ids[2:, None]
    saved = confusions.cost(left, typed, right) - confusions.cost(left, meant, right)
    for i, column in _promising(np.where(meant > 0, saved, -9999), slips, _SCORED):
        yield Edit(i, i + 1, characters[meant[i, column]]), slips[i, column]
    for i, character in enumerate(sentence.text):
        for known in tables.slips.meant.get(character, ()):
            yield Edit(i, i + 1, known), _KNOWN


def homophones(ids: Array, tables: Tables) -> Array:
    """The words that are read like each two neighbours: [position, word, id]. 0 pads."""
    sounds = tables.alphabet.fuzzy[tables.alphabet.readings[ids, :2]]
    words = tables.confusions.homophones[sounds[:-1, [0, 0, 1]], sounds[1:, [0, 1, 0]]]
    joined: Array = words.reshape(len(words), 3 * words.shape[2], 2)
    return joined


def _words(sentence: Sentence, ids: Array, tables: Tables) -> Iterator[Candidate]:
    """Two-character words that are read like the text, but share no character with it."""
    confusions, alphabet = tables.confusions, tables.alphabet
    words = homophones(sentence.ids, tables)
    first, second = words[..., 0], words[..., 1]
    left, one, two, right = ids[:-3, None], ids[1:-2, None], ids[2:-1, None], ids[3:, None]
    saved = confusions.cost(left, one, two, right) - confusions.cost(left, first, second, right)
    saved[(first == 0) | (first == one) | (second == two)] = -9999
    for i, column in _promising(saved, _WORD, _SCORED):
        word = alphabet.characters[first[i, column]] + alphabet.characters[second[i, column]]
        yield Edit(i, i + 2, word), _WORD


def _deletions(sentence: Sentence, ids: Array, tables: Tables) -> Iterator[Candidate]:
    text, cost = sentence.text, tables.confusions.cost
    saved = cost(ids[:-2], ids[1:-1], ids[2:]) - cost(ids[:-2], ids[2:])
    for i, _ in _promising(saved[:, None], _EXTRA, 1):
        yield Edit(i, i + 1, ""), _EXTRA
    for i in range(1, len(text)):
        if text[i] == text[i - 1]:
            yield Edit(i, i + 1, ""), _DOUBLED
        if text[i - 1 : i + 1] == text[i + 1 : i + 3] and not _is_reduplicated(sentence, i - 1):
            yield Edit(i + 1, i + 3, ""), _DOUBLED


def _is_reduplicated(sentence: Sentence, start: int) -> bool:
    """Verbs, adjectives, measures and noises may be said twice. A stutter runs into a new word."""
    pair = sentence.text[start : start + 2]
    word, tag = sentence.words[sentence.word_at[start + 2]]
    return word == pair * 2 or (len(word) <= 2 and tag[0] not in "nrpctfs")


def _guesses(sentence: Sentence, ids: Array, tables: Tables) -> Iterator[Candidate]:
    """Whatever best joins two neighbours: in the gap between them, or for the character there."""
    bigrams, characters = tables.confusions.bigrams, tables.alphabet.characters[_GUESSED]
    for width, slip in ((0, _MISSING), (1, _UNRELATED)):
        path = [ids[1 + i : len(ids) - 2 - width + i] for i in range(width + 2)]
        costs = tables.confusions.cost(*path)
        dear = np.flatnonzero(costs * COST_UNIT > slip + _CHEAP_JOIN)
        left, right = path[0][dear], path[-1][dear]
        saved = costs[dear, None] - bigrams[left, _GUESSED] - bigrams[_GUESSED, right].T
        for row, column in _promising(saved, slip + 2, 2):
            i = int(dear[row]) + 1
            yield Edit(i, i + width, characters[column]), slip


def _swaps(sentence: Sentence, ids: Array, tables: Tables) -> Iterator[Candidate]:
    cost = tables.confusions.cost
    left, one, two, right = ids[:-3], ids[1:-2], ids[2:-1], ids[3:]
    saved = cost(left, one, two, right) - cost(left, two, one, right)
    for i, _ in _promising(saved[:, None], _SWAP, 1):
        yield Edit(i, i + 2, sentence.text[i : i + 2][::-1]), _SWAP
