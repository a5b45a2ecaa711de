"""Proposes edits. Bigram tables weed out nearly all candidates before KenLM scores the rest."""

import numpy as np

from zhtypo.models.candidates import Candidates, edit_keys
from zhtypo.models.sheet import Sheet
from zhtypo.tables.alphabet import FIRST_HAN
from zhtypo.tables.arrays import Array
from zhtypo.tables.lexicon import COST_UNIT

#: Edit keys, each with the cost of the typo that it undoes, in nats.
_Costed = tuple[Array, Array]

# The rough costs of typos, in nats, beside those in the table of confusions.
_KNOWN, _WORD, _EXTRA, _DOUBLED, _MISSING, _SWAP = 1.0, 1.5, 7.0, 1.0, 2.5, 6.0
#: What an edit must gain over its typo's cost, in nats: by bigrams, by `_hopes`, and by the 5-gram.
#: They lie where looser ones add many more proposals than typos.
_BIGRAM_FLOOR, _HOPE_FLOOR, _FLOOR = -4.0, -3.5, -1.0
#: How many go on, for each position: to the 5-gram, and then to the ranker.
_SCORED, _KEPT = 5, 3
#: Only the commonest characters are tried where neither sound nor shape gives a hint.
GUESSED = slice(FIRST_HAN, 2000)
#: In nats: what the symbol after a gap costs by the 5-gram at least, and the two bigrams around the
#: missing character at most. The bigram across a gap is often sound, and so tells little.
_SURPRISING, _DEAREST_JOIN = 7.0, 10.5
_LN10 = float(np.log(10))


def propose(sheet: Sheet) -> Candidates:
    ids, places = sheet.tables.confusions.clip(sheet.ids), np.flatnonzero(sheet.editable)
    sources = (_characters, _known, _words, _insertions, _deletions, _doubles, _swaps)
    found = [source(sheet, ids, places) for source in sources]
    keys, costs = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(costs, kind="stable")
    keys, cheapest = np.unique(keys[order], return_index=True)
    candidates, costs = Candidates(sheet, keys), costs[order][cheapest]
    hopeful = candidates.allowed() & (_hopes(candidates, ids) - costs > _HOPE_FLOOR)
    candidates = candidates[hopeful]
    merits = candidates.gains * _LN10 - costs[hopeful]
    candidates, merits = candidates[merits > _FLOOR], merits[merits > _FLOOR]
    return candidates[candidates.ranks(merits) < _KEPT]


def _hopes(candidates: Candidates, ids: Array) -> Array:
    """In nats: what the old symbols cost by the 5-gram, less what the new ones do by bigrams."""
    confusions, scores = candidates.sheet.tables.confusions, candidates.sheet.profile[:, 0]
    before = np.cumsum(scores) - scores
    old = candidates.near(before, 0) - candidates.near(before, 1, after=True)
    left, right = candidates.near(ids, -1), candidates.near(ids, 0, after=True)
    first, second = confusions.clip(candidates.new).T
    paths = [left, right], [left, first, right], [left, first, second, right]
    new = np.choose(candidates.lengths, [confusions.cost(*path) for path in paths])
    hopes: Array = _LN10 * old - COST_UNIT * new
    return hopes


def homophones(sheet: Sheet, places: Array) -> Array:
    """The words that are read like the two symbols at each place: [place, word, id]. 0 pads."""
    alphabet, table = sheet.tables.alphabet, sheet.tables.confusions.homophones
    one, two = (alphabet.fuzzy[alphabet.readings[sheet.ids[places + i], :2]] for i in (0, 1))
    pairs = np.ravel_multi_index((one[:, [0, 0, 1]], two[:, [0, 1, 0]]), table.shape[:2])
    words: Array = table.reshape(-1, *table.shape[2:]).take(pairs, axis=0)
    return words.reshape(len(places), 3 * table.shape[2], 2)


def best_of(merits: Array, floor: float, most: int) -> tuple[Array, Array]:
    """The rows and columns of the merits over `floor`: the best `most` in each row."""
    rows, columns = _where(merits > floor)
    best = _best(rows, merits[rows, columns], floor, most)
    return rows[best], columns[best]


def _best(rows: Array, merits: Array, floor: float, most: int) -> Array:
    """The same for merits that are listed with their rows, which are in order. Gives indices."""
    over = np.flatnonzero(merits > floor)
    rows = rows[over]
    order = np.lexsort((-merits[over], rows))
    best: Array = over[order[np.arange(len(rows)) - rows.searchsorted(rows) < most]]
    return best


def _where(marks: Array) -> tuple[Array, Array]:
    """`np.nonzero` for a matrix, several times faster."""
    places = np.flatnonzero(marks)
    rows = places // marks.shape[1]
    return rows, places - rows * marks.shape[1]


def _at_cost(keys: Array, cost: float) -> _Costed:
    return keys, np.full(len(keys), cost)


def _characters(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    confusions, typed = sheet.tables.confusions, sheet.ids[places]
    meant, costs = confusions.candidates[typed], confusions.typo_costs[typed]
    left, here, right = (ids[places + i] for i in (-1, 0, 1))
    cost, floor = confusions.cost, round(_BIGRAM_FLOOR / COST_UNIT)
    # Three in four are out after the first bigram, and the second is slower to look up.
    merits = cost(left, here, right)[:, None] - cost(left[:, None], meant) - costs
    hopeful = np.flatnonzero((merits > floor) & (meant > 0))
    rows, meant = hopeful // meant.shape[1], meant.take(hopeful)
    best = _best(rows, merits.take(hopeful) - cost(meant, right[rows]), floor, _SCORED)
    return edit_keys(places[rows[best]], 1, meant[best]), costs.take(hopeful[best]) * COST_UNIT


def _known(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    """What writers have meant by each character."""
    confusions, meant = sheet.tables.confusions, sheet.tables.known_typos[sheet.ids[places]]
    rows, columns = _where(meant > 0)
    starts, meant = places[rows], meant[rows, columns]
    left, here, right = (ids[starts + i] for i in (-1, 0, 1))
    saved = confusions.cost(left, here, right) - confusions.cost(
        left, confusions.clip(meant), right
    )
    kept = saved * COST_UNIT > _BIGRAM_FLOOR
    return _at_cost(edit_keys(starts[kept], 1, meant[kept]), _KNOWN)


def _words(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    """Two-character words that are read like the text, but share no character with it."""
    cost, words = sheet.tables.confusions.cost, homophones(sheet, places)
    first, second = np.moveaxis(words, 2, 0).copy()
    left, one, two, right = (ids[places + i] for i in (-1, 0, 1, 2))
    other = np.flatnonzero((first > 0) & (first != one[:, None]) & (second != two[:, None]))
    rows, first, second = other // words.shape[1], first.take(other), second.take(other)
    saved = cost(left, one, two, right)[rows] - cost(left[rows], first, second, right[rows])
    best = _best(rows, saved, (_BIGRAM_FLOOR + _WORD) / COST_UNIT, _SCORED)
    return _at_cost(edit_keys(places[rows[best]], 2, first[best], second[best]), _WORD)


def _insertions(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    # There may also be a gap at the end of a run of Han.
    beside = sheet.editable | np.roll(sheet.editable, 1)
    places = np.flatnonzero(beside & (sheet.profile[:, 0] * _LN10 < -_SURPRISING))
    places = places[(ids[places - 1] > 0) & (ids[places] > 0)]
    rows, columns = best_of(-joins(sheet, places), -round(_DEAREST_JOIN / COST_UNIT), 2)
    return _at_cost(edit_keys(places[rows], 0, columns + GUESSED.start), _MISSING)


def joins(sheet: Sheet, gaps: Array) -> Array:
    """The cost of the two bigrams around each of the GUESSED characters: [gap, character]."""
    confusions = sheet.tables.confusions
    left, right = (confusions.clip(sheet.ids[gaps + i]) for i in (-1, 0))
    # A column is slow to read, so each is read once.
    distinct, index = np.unique(right, return_inverse=True)
    after = confusions.bigrams[GUESSED].take(distinct, axis=1).T.copy()
    costs: Array = np.add(confusions.bigrams[left, GUESSED], after[index], dtype=np.int16)
    return costs


def _deletions(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    cost = sheet.tables.confusions.cost
    left, here, right = (ids[places + i] for i in (-1, 0, 1))
    saved = cost(left, here, right) - cost(left, right)
    return _at_cost(edit_keys(places[saved * COST_UNIT - _EXTRA > _BIGRAM_FLOOR], 1), _EXTRA)


def _doubles(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    far, left, here, right = (sheet.ids[places + i] for i in (-2, -1, 0, 1))
    pairs = places[(far == here) & (left == right)]
    keys = [edit_keys(places[left == here], 1), edit_keys(pairs, 2)]
    return _at_cost(np.concatenate(keys), _DOUBLED)


def _swaps(sheet: Sheet, ids: Array, places: Array) -> _Costed:
    cost = sheet.tables.confusions.cost
    left, one, two, right = (ids[places + i] for i in (-1, 0, 1, 2))
    saved = cost(left, one, two, right) - cost(left, two, one, right)
    starts = places[(saved * COST_UNIT - _SWAP > _BIGRAM_FLOOR) & (one > 0) & (two > 0)]
    return _at_cost(edit_keys(starts, 2, sheet.ids[starts + 1], sheet.ids[starts]), _SWAP)
