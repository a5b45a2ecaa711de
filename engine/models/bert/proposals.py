"""The edits that BERT proposes, beside those from the tables."""

from collections.abc import Iterator

import numpy as np

from zhtypo.models.bert.network import Label, Prediction
from zhtypo.models.bert.passes import DOUBTFUL, Masked
from zhtypo.models.candidates import edit_keys
from zhtypo.models.proposals import GUESSED, best_of, homophones, joins
from zhtypo.models.sheet import Sheet
from zhtypo.tables.alphabet import FIRST_HAN
from zhtypo.tables.arrays import Array
from zhtypo.tables.lexicon import COST_UNIT

#: The least log-probability of any character, of one that sounds or looks like the typed one less
#: the typo's cost, and of a word that is read the same.
_ANY_FLOOR, _ALIKE_FLOOR, _WORD_FLOOR = -3.0, -12.0, -18.0


def from_plain(sheet: Sheet, prediction: Prediction) -> Iterator[Array]:
    doubtful = prediction.faults > DOUBTFUL
    both = doubtful[:-1] & doubtful[1:]
    yield edit_keys(np.flatnonzero(doubtful[:, Label.EXTRA]), 1)
    yield edit_keys(np.flatnonzero(both[:, Label.EXTRA]), 2)
    gaps, wrong, pairs = (
        np.flatnonzero(each)
        for each in (doubtful[:, Label.GAP], doubtful[:, Label.WRONG], both[:, Label.WRONG])
    )
    rows, log_probs = prediction.rows, prediction.log_probs
    # Only a mask tells BERT what is missing, and a gap is masked only if some edit fills it.
    fits = log_probs[rows[gaps], GUESSED] - COST_UNIT * joins(sheet, gaps)
    yield edit_keys(gaps.repeat(2), 0, fits.argpartition(-2)[:, -2:].ravel() + GUESSED.start)
    yield from _characters(sheet, wrong, log_probs[rows[wrong]])
    yield from _words(sheet, pairs, log_probs[rows[pairs]], log_probs[rows[pairs + 1]])


def from_masked(masked: Masked) -> Iterator[Array]:
    candidates, log_probs = masked.candidates, masked.log_probs
    gaps, wrong, pairs = (
        (candidates.widths == width) & (candidates.lengths == max(width, 1)) for width in range(3)
    )
    yield _any(candidates.starts[gaps], 0, log_probs[masked.rows[gaps, 0]])
    yield from _characters(
        candidates.sheet, candidates.starts[wrong], log_probs[masked.rows[wrong, 0]]
    )
    yield from _words(candidates.sheet, candidates.starts[pairs], *log_probs[masked.rows[pairs].T])


def _any(places: Array, width: int, log_probs: Array) -> Array:
    rows, columns = best_of(log_probs[:, FIRST_HAN:], _ANY_FLOOR, 2)
    return edit_keys(places[rows], width, columns + FIRST_HAN)


def _alike(sheet: Sheet, places: Array, log_probs: Array) -> tuple[Array, Array]:
    """The candidates for each place, and their merits."""
    confusions, typed = sheet.tables.confusions, sheet.ids[places]
    meant, costs = confusions.candidates[typed], confusions.typo_costs[typed] * COST_UNIT
    return meant, np.take_along_axis(log_probs, meant, axis=1) - costs


def _characters(sheet: Sheet, places: Array, log_probs: Array) -> Iterator[Array]:
    yield _any(places, 1, log_probs)
    meant, merits = _alike(sheet, places, log_probs)
    rows, columns = best_of(merits, _ALIKE_FLOOR, 3)
    yield edit_keys(places[rows], 1, meant[rows, columns])


def _words(sheet: Sheet, places: Array, firsts: Array, seconds: Array) -> Iterator[Array]:
    """Two wrong characters side by side: a word that is read the same, or the best for each."""
    each = np.arange(len(places))
    options = [homophones(sheet, places)]
    alike = [_alike(sheet, places + i, log_probs) for i, log_probs in enumerate((firsts, seconds))]
    options.append(np.stack([meant[each, merits.argmax(1)] for meant, merits in alike], 1)[:, None])
    typed = sheet.ids[places[:, None] + [0, 1]][:, None]
    options.append(typed[..., ::-1])
    words = np.concatenate(options, axis=1)
    merits = firsts[each[:, None], words[..., 0]] + seconds[each[:, None], words[..., 1]]
    merits[((words == typed) | (words < FIRST_HAN)).any(axis=2)] = -np.inf
    # The same word may come from several readings.
    rows, columns = best_of(merits, _WORD_FLOOR, 5)
    yield edit_keys(places[rows], 2, *words[rows, columns].T)
