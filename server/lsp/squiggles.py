"""The findings on show in a document, and how they follow its edits between checks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from lsprotocol import types

from zhtypo.findings import Finding
from zhtypo.lsp.change import Change
from zhtypo.text.ranges import Ranges, Span

#: What is written, and what a finding would put there first, as a reader sees them.
Correction = tuple[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Squiggle:
    """A finding at its place in the current text. Its own offsets are those of an earlier one."""

    start: int
    end: int
    finding: Finding
    #: Where `finding.related` was at the last check.
    related: types.Location | None = None

    @property
    def correction(self) -> Correction | None:
        each = self.finding
        return (each.anchor.text, each.replacements[0]) if each.replacements else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Squiggle) and self._shown() == other._shown()

    def _shown(self) -> tuple[object, ...]:
        """The rest changes as the writer types beside it, which is no news to the editor."""
        each = self.finding
        said = each.rule, each.message, each.severity
        return self.start, self.end, said, each.suggestions, self.related


def follow(squiggles: Iterable[Squiggle], change: Change) -> tuple[Squiggle, ...]:
    """Moves the squiggles with their text, and drops those that the change rewrites."""
    growth = change.growth
    return tuple(
        squiggle
        if squiggle.end <= change.start
        else Squiggle(
            squiggle.start + growth, squiggle.end + growth, squiggle.finding, squiggle.related
        )
        for squiggle in squiggles
        if squiggle.end < change.start or squiggle.start > change.end or _spares(change, squiggle)
    )


def _spares(change: Change, squiggle: Squiggle) -> bool:
    """A change that only touches a word leaves it wrong, unless it supplies what was missing."""
    finding = squiggle.finding
    if squiggle.end == change.start:
        return finding.text + change.text not in finding.suggestions
    if squiggle.start == change.end:
        return change.text + finding.text not in finding.suggestions
    return False


def merge(
    old: Iterable[Squiggle],
    new: Iterable[Squiggle],
    undecided: Sequence[Span],
    can_judge: Callable[[Squiggle], bool],
) -> tuple[Squiggle, ...]:
    """The new squiggles, but the old ones stay for now where those cannot be trusted yet."""
    waiting = Ranges(undecided)
    kept = [each for each in old if each.start in waiting or not can_judge(each)]
    # An old one that stays may be what outranks a new one.
    taken = Ranges([(each.start, each.end) for each in kept if each.start not in waiting])
    kept += [
        each
        for each in new
        if each.start not in waiting and can_judge(each) and not taken.overlap(each.start, each.end)
    ]
    return tuple(sorted(kept, key=lambda each: (each.start, each.end)))
