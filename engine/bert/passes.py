"""BERT's passes over a sentence: one as it stands, and a few with the doubtful places masked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Array
from engine.bert.detector import Detector
from engine.bert.network import MASK, Network
from engine.edits import Site

#: Symbols of context on each side of a mask.
_CONTEXT = 24
#: Masks share a pass if this many symbols lie between them.
_APART = 4
_MOST_PASSES = 3


@dataclass(frozen=True, slots=True)
class Reading:
    """What BERT makes of a row of symbols."""

    #: [symbol, alphabet id]
    log_probs: Array
    #: [symbol, Fault], as log-odds.
    faults: Array


class Reader:
    def __init__(self, network: Network, detector: Detector) -> None:
        self.network = network
        self._detector = detector

    def read(self, tokens: Array, rows: Array) -> Reading:
        log_probs, states = self.network.read(tokens, rows)
        return Reading(log_probs, self._detector(states))

    def read_masked(self, tokens: Array, sites: Sequence[Site]) -> dict[Site, Reading]:
        """For each site: the symbol before it, its masks, and the symbol after it.

        Sites come most doubtful first. Those that fit in none of the passes are left out.
        """
        groups: list[list[Site]] = [[] for _ in range(_MOST_PASSES)]
        for site in sites:
            for group in groups:
                if all(max(site.start - o.end, o.start - site.end) >= _APART for o in group):
                    group.append(site)
                    break
        readings: dict[Site, Reading] = {}
        for group in filter(None, groups):
            readings |= self._read_together(tokens, sorted(group))
        return readings

    def _read_together(self, tokens: Array, sites: list[Site]) -> dict[Site, Reading]:
        masked: list[int] = []
        rows: list[int] = []
        done = max(sites[0].start - _CONTEXT, 0)
        for site in sites:
            masked += tokens[done : site.start].tolist()
            rows += range(len(masked) - 1, len(masked) + site.length + 1)
            masked += [MASK] * site.length
            done = site.end
        masked += tokens[done : done + _CONTEXT].tolist()
        whole = self.read(np.array(masked, int), np.array(rows))
        cuts = np.cumsum([site.length + 2 for site in sites])[:-1]
        parts = map(Reading, np.split(whole.log_probs, cuts), np.split(whole.faults, cuts))
        return dict(zip(sites, parts, strict=True))
