"""Runs the converted model, in the alphabet's terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from zhtypo.models.bert.checkpoint import Checkpoint
from zhtypo.models.bert.install.convert import GRAPH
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


class Network:
    def __init__(
        self, checkpoint: Checkpoint, folder: Path, alphabet: Alphabet, threads: int = 1
    ) -> None:
        """`folder` is where the checkpoint was converted to."""
        self._session = open_model(folder / GRAPH, threads)
        self.vocabulary = Vocabulary(checkpoint, folder, alphabet)

    def read(self, sequences: Sequence[Array], doubtful: float = np.inf) -> Prediction:
        """The sequences of tokens end to end, each with its marks for the start and the end.

        Masks get a row, and so do symbols with a fault of log-odds over `doubtful`.
        """
        spelling = self.vocabulary.tokens
        faults, chosen, log_probs = [], [], [np.full((1, len(spelling)), NOTHING, np.float32)]
        for run in portions(sequences, [len(each) + 2 for each in sequences], _RUN):
            run_faults, rows, by_token = self._run(run, doubtful)
            faults.append(run_faults)
            chosen.append(np.isin(np.arange(len(run_faults)), rows))
            log_probs.append(by_token.take(spelling, axis=1))
        marks, table = np.concatenate(chosen), np.concatenate(log_probs)
        table[:, spelling == self.vocabulary.special.unknown] = NOTHING
        return Prediction(np.concatenate(faults), marks.cumsum() * marks, table)

    def _run(self, sequences: Sequence[Array], doubtful: float) -> list[Array]:
        special, lengths = self.vocabulary.special, [len(each) + 2 for each in sequences]
        inputs = {
            "tokens": np.concatenate(
                [part for each in sequences for part in ([special.start], each, [special.end])]
            ),
            "places": np.concatenate([np.arange(length) for length in lengths]),
            "lengths": np.array(lengths),
            "doubtful": np.array(doubtful, np.float32),
        }
        outputs: list[Array] = self._session.run(None, inputs)
        return outputs


def portions(items: Sequence[_Item], sizes: Sequence[int], about: int) -> Iterator[Sequence[_Item]]:
    """Cuts the items into nearly equal parts, so that none is left with very little."""
    ends = np.cumsum(sizes)
    numbers = (ends - 1) * -(-ends[-1] // about) // ends[-1]
    cuts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(items)]
    return (items[start:end] for start, end in pairwise(cuts))
