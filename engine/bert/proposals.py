"""The edits that BERT proposes, beside those from the tables."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Array
from engine.bert.detector import Fault
from engine.bert.passes import Reading
from engine.edits import Edit, Site
from engine.ngram.alphabet import FIRST_HAN
from engine.ngram.lexicon import COST_UNIT
from engine.ngram.proposals import homophones
from engine.ngram.sentence import Sentence
from engine.ngram.tables import Tables

#: The detector's log-odds from which a place gets proposals.
_DOUBTFUL = -3.5
#: A place also gets them where BERT does not simply copy the character.
_COPIED = -0.01


def doubtful_sites(reading: Reading, sentence: Sentence) -> list[tuple[float, Site]]:
    """Each with the detector's log-odds."""
    faults, places = reading.faults, np.arange(len(sentence.ids))
    doubtful = faults > _DOUBTFUL
    doubtful[:, Fault.WRONG] |= reading.log_probs[places, sentence.ids] < _COPIED
    doubtful[:, Fault.WRONG] &= sentence.editable
    shapes = {Fault.WRONG: (1, 1), Fault.EXTRA: (1, 0), Fault.GAP: (0, 1)}
    sites = [
        (faults[i, fault], Site(i, i + width, length))
        for fault, (width, length) in shapes.items()
        for i in np.flatnonzero(doubtful[:, fault]).tolist()
    ]
    both = np.minimum(faults[:-1, Fault.WRONG], faults[1:, Fault.WRONG])
    return sites + [(both[i], Site(i, i + 2, 2)) for i in np.flatnonzero(both > _DOUBTFUL).tolist()]


def fill(site: Site, log_probs: Array, sentence: Sentence, tables: Tables) -> list[Edit]:
    """The likeliest edits at a site, given a row of log-probabilities for each new character."""
    characters = tables.alphabet.characters
    options = _options(site, log_probs, sentence.ids[site.start : site.end], tables)
    edits = (Edit(site.start, site.end, "".join(characters[i] for i in ids)) for ids in options)
    return [edit for edit in edits if sentence.allows(edit)]


def _options(site: Site, log_probs: Array, typed: Array, tables: Tables) -> Iterator[list[int]]:
    if site.length == 0:
        yield []
    elif site.length == 1:
        anything = np.arange(FIRST_HAN, log_probs.shape[1])[:, None]
        yield from _best(anything, log_probs, typed, 0, floor=-4, most=2)
        if len(typed):
            alike = tables.confusions.candidates[typed[0], :, None]
            slips = tables.confusions.slip_costs[typed[0]] * COST_UNIT
            yield from _best(alike, log_probs, typed, slips, floor=-15, most=3)
    else:
        words = np.unique(homophones(typed, tables)[0], axis=0)
        yield from _best(words, log_probs, typed, 0, floor=-24, most=2)


def _best(
    options: Array, log_probs: Array, typed: Array, costs: Array | int, floor: float, most: int
) -> Iterator[list[int]]:
    merits = log_probs[np.arange(len(log_probs)), options].sum(axis=1) - costs
    usable = (merits > floor) & (options[:, 0] > 0)
    if len(typed):
        usable &= (options != typed).all(axis=1)
    order = np.argsort(-merits[usable], kind="stable")[:most]
    yield from options[usable][order].tolist()
