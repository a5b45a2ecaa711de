"""Prose with a map back to its source."""

from collections.abc import Sequence
from dataclasses import dataclass

#: Stands for something that reads as a word but is not prose: inline code, maths, a placeholder.
OBJECT = "\ufffc"


@dataclass(frozen=True, slots=True)
class Run:
    """A paragraph or a sentence as a reader sees it, without markup or hard line breaks."""

    text: str
    #: The source offset of each character of `text`, in increasing order.
    offsets: Sequence[int]

    def slice(self, start: int, end: int) -> "Run":
        return Run(self.text[start:end], self.offsets[start:end])
