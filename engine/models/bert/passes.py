"""BERT's passes over a sheet: one as it stands, and a few with the doubtful places masked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zhtypo.models.bert.network import NOTHING, Begun, Network, Prediction
from zhtypo.models.candidates import WIDEST, Candidates
from zhtypo.models.sheet import Sheet
from zhtypo.tables.arrays import Array
from zhtypo.text.skeleton import Skeleton

#: The log-odds of a fault from which a place is looked at.
DOUBTFUL = -5.0
#: Symbols of context on each side of a mask.
_CONTEXT = 24
#: Masks share a pass if this many symbols lie between them.
_APART = 4
_MOST_PASSES = 3

#: Start, end and the number of masks.
_Site = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Masked:
    """What BERT makes of some sites, each with a mask for every character that an edit puts in."""

    #: One edit at each site.
    candidates: Candidates
    #: [site, before or after, Label]
    neighbours: Array
    #: [site, mask]: its row of `log_probs`, or 0.
    rows: Array
    log_probs: Array


def begin_plain(skeletons: Sequence[Skeleton], network: Network) -> list[Begun]:
    return network.begin([network.vocabulary.tokenize(each) for each in skeletons])


def finish_plain(sheet: Sheet, begun: Sequence[Begun], network: Network) -> Prediction:
    """With a row for each symbol of the sheet."""
    prediction = network.finish(begun, DOUBTFUL)
    places = np.arange(len(sheet.inside)) + 2 * sheet.sentence_at[sheet.inside] + 1
    faults = np.full((len(sheet.text), prediction.faults.shape[1]), NOTHING, np.float32)
    rows = np.zeros(len(sheet.text), int)
    faults[sheet.inside], rows[sheet.inside] = prediction.faults[places], prediction.rows[places]
    return Prediction(faults, rows, prediction.log_probs)


def read_masked(candidates: Candidates, urgency: Array, tokens: Array, network: Network) -> Masked:
    """Masks the edits' sites. The less urgent are left out if they fit in none of the passes."""
    order = np.argsort(-urgency, kind="stable")
    order = order[np.sort(np.unique(candidates.sites[order], return_index=True)[1])]
    sites = np.column_stack([candidates.starts, candidates.ends, candidates.lengths]).tolist()
    passes: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index in order.tolist():
        start, end, _ = sites[index]
        for number in range(_MOST_PASSES):
            group = passes[candidates.sentences[index], number]
            if all(max(start - sites[i][1], sites[i][0] - end) >= _APART for i in group):
                group.append(index)
                break

    first_masks: dict[int, int] = {}
    sequences, before = [], 1
    for (sentence, _), group in passes.items():
        group.sort()
        chosen = [sites[i] for i in group]
        sequence, places = _mask(
            candidates.sheet, sentence, tokens, chosen, network.vocabulary.special.mask
        )
        sequences.append(sequence)
        first_masks |= {index: before + place for index, place in zip(group, places, strict=True)}
        before += len(sequence) + 2
    prediction = network.finish(network.begin(sequences))
    indices, firsts = np.array(
        sorted(first_masks.items(), key=lambda each: candidates.sites[each[0]])
    ).T
    lengths, steps = candidates.lengths[indices], np.arange(WIDEST)
    rows = prediction.rows.take(firsts[:, None] + steps, mode="clip") * (steps < lengths[:, None])
    around = np.column_stack([firsts - 1, firsts + lengths])
    # The marks for the start and the end were never taught a fault.
    marks = np.cumsum([0, *(len(each) + 2 for each in sequences)])
    prediction.faults[np.concatenate([marks[:-1], marks[1:] - 1])] = NOTHING
    return Masked(candidates[indices], prediction.faults[around], rows, prediction.log_probs)


def _mask(
    sheet: Sheet, sentence: int, tokens: Array, sites: list[_Site], mask: int
) -> tuple[Array, list[int]]:
    """The part of a sentence around some sites, and where in it each site's masks begin."""
    first = sheet.firsts[sentence]
    masked: list[int] = []
    places = []
    done = max(sites[0][0] - _CONTEXT, first)
    for start, end, length in sites:
        masked += tokens[done:start].tolist()
        places.append(len(masked))
        masked += [mask] * length
        done = end
    masked += tokens[done : min(done + _CONTEXT, first + sheet.lengths[sentence])].tolist()
    return np.array(masked, int), places
