"""The findings on show in a document, and how they follow its edits between checks."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from server.lsp.change import Change
from server.lsp.notes import Note

Span = tuple[int, int]


class Squiggle(NamedTuple):
    """A note at its place in the current text, which there reads `note.text`."""

    start: int
    end: int
    note: Note


def follow(squiggles: Iterable[Squiggle], change: Change) -> tuple[Squiggle, ...]:
    """Moves the squiggles with their text, and drops those that the change rewrites."""
    growth = change.growth
    return tuple(
        squiggle
        if squiggle.end <= change.start
        else Squiggle(squiggle.start + growth, squiggle.end + growth, squiggle.note)
        for squiggle in squiggles
        if squiggle.end < change.start or squiggle.start > change.end or _spares(change, squiggle)
    )


def _spares(change: Change, squiggle: Squiggle) -> bool:
    """A change that only touches a word leaves it wrong, unless it supplies what was missing."""
    note = squiggle.note
    if squiggle.end == change.start:
        return note.text + change.text not in note.suggestions
    if squiggle.start == change.end:
        return change.text + note.text not in note.suggestions
    return False


def merge(
    old: Iterable[Squiggle], new: Iterable[Squiggle], undecided: Sequence[Span]
) -> tuple[Squiggle, ...]:
    """The new squiggles, except in the undecided spans, where the old ones stay for now."""
    spans = sorted(undecided)
    starts = [start for start, _ in spans]
    reach = [0, *accumulate((end for _, end in spans), max)]

    def waits(squiggle: Squiggle) -> bool:
        return squiggle.start < reach[bisect_right(starts, squiggle.start)]

    kept = [*filter(waits, old), *(squiggle for squiggle in new if not waits(squiggle))]
    return tuple(sorted(kept, key=lambda squiggle: squiggle[:2]))
