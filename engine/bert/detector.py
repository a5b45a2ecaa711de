"""A small network on BERT's hidden states that says what, if anything, is wrong at each symbol.

BERT's own output tends to copy the text that it is shown. Its states know better.
"""

from enum import IntEnum
from pathlib import Path

from engine.arrays import Array
from engine.runtime import open_model


class Fault(IntEnum):
    NONE = 0
    WRONG = 1
    EXTRA = 2
    #: A character is missing before this one.
    GAP = 3


class Detector:
    def __init__(self, path: Path) -> None:
        self._session = open_model(path)

    def __call__(self, states: Array) -> Array:
        """The log-odds of each Fault against NONE: [symbol, Fault]."""
        (logits,) = self._session.run(None, {"features": states})
        odds: Array = logits - logits[:, :1]
        return odds
