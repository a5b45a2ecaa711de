"""Runs the converted model, in the alphabet's terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from zhtypo.models.bert.checkpoint import Checkpoint
from zhtypo.models.bert.install.convert import GRAPHS
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.models.runtime import open_model
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.arrays import Array

#: Stands for a log-probability or log-odds that BERT does not give.
NOTHING = -20.0
#: Tokens in one run. Each run reads all the weights from memory, and with more tokens than this
#: their own states outgrow the processor's cache.
_RUN = 320

_Item = TypeVar("_Item")


class Label(IntEnum):
    """What the detector says of a symbol."""

    NONE = 0
    WRONG = 1
    EXTRA = 2
    #: A character is missing before this one.
    GAP = 3


@dataclass(frozen=True, slots=True)
class Prediction:
    """What BERT makes of some symbols."""

    #: [symbol, Label], as log-odds against NONE.
    faults: Array
    #: For each symbol, its row of `log_probs`. Row 0 is all NOTHING.
    rows: Array
    #: [row, alphabet id]: the character that belongs there, if the symbol is wrong or masked, or
    #: else the one that is missing before it.
    log_probs: Array


@dataclass(frozen=True, slots=True)
class Begun:
    """A sequence after the lower layers. The first two have its marks for the start and the end."""

    tokens: Array
    states: Array
    #: The early detector's, as in a Prediction.
    faults: Array


class Network:
    def __init__(
        self, checkpoint: Checkpoint, folder: Path, alphabet: Alphabet, threads: int = 1
    ) -> None:
        """`folder` is where the checkpoint was converted to."""
        self._lower, self._upper = (open_model(folder / name, threads) for name in GRAPHS)
        self.vocabulary = Vocabulary(checkpoint, folder, alphabet)

    def begin(self, sequences: Sequence[Array]) -> list[Begun]:
        special, begun = self.vocabulary.special, list[Begun]()
        marked = [np.concatenate([[special.start], each, [special.end]]) for each in sequences]
        for run in portions(marked, list(map(len, marked)), _RUN):
            inputs = _joined(run) | {"places": np.concatenate([np.arange(len(e)) for e in run])}
            cuts = inputs["lengths"].cumsum()[:-1]
            faults, states = (np.split(each, cuts) for each in self._lower.run(None, inputs))
            begun += map(Begun, run, states, (each[1:-1] for each in faults))
        return begun

    def finish(self, begun: Sequence[Begun], doubtful: float = np.inf) -> Prediction:
        """The sequences end to end, each with its marks.

        Masks get a row, and so do symbols with a fault of log-odds over `doubtful`.
        """
        spelling = self.vocabulary.tokens
        faults, chosen, log_probs = [], [], [np.full((1, len(spelling)), NOTHING, np.float32)]
        for run in portions(begun, [len(each.tokens) for each in begun], _RUN):
            inputs = _joined([each.tokens for each in run]) | {
                "states": np.concatenate([each.states for each in run]),
                "doubtful": np.array(doubtful, np.float32),
            }
            run_faults, rows, by_token = self._upper.run(None, inputs)
            faults.append(run_faults)
            chosen.append(np.isin(np.arange(len(run_faults)), rows))
            log_probs.append(by_token.take(spelling, axis=1))
        marks, table = np.concatenate(chosen), np.concatenate(log_probs)
        table[:, spelling == self.vocabulary.special.unknown] = NOTHING
        return Prediction(np.concatenate(faults), marks.cumsum() * marks, table)


def _joined(sequences: Sequence[Array]) -> dict[str, Array]:
    return {"tokens": np.concatenate(sequences), "lengths": np.array(list(map(len, sequences)))}


def portions(items: Sequence[_Item], sizes: Sequence[int], about: int) -> Iterator[Sequence[_Item]]:
    """Cuts the items into nearly equal parts, so that none is left with very little."""
    if not items:
        return iter(())
    ends = np.cumsum(sizes)
    numbers = (ends - 1) * -(-ends[-1] // about) // ends[-1]
    cuts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(items)]
    return (items[start:end] for start, end in pairwise(cuts))
