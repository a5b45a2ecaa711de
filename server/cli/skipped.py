"""The files that a run did not read, so that "no findings" never hides them."""

from collections import Counter

from zhtypo.cli.terminal import say
from zhtypo.project.walk import Reason


class Skipped:
    """A folder that is not entered counts once."""

    def __init__(self, verbose: bool) -> None:
        self._verbose = verbose
        self._reasons: dict[str, Reason] = {}

    def add(self, label: str, reason: Reason, *, named: bool = False) -> None:
        if label not in self._reasons and (named or self._verbose):
            say(f"{label}: skipped ({reason.value})")
        self._reasons[label] = reason

    def __str__(self) -> str:
        counts = Counter(self._reasons.values())
        parts = ", ".join(f"{counts[each]:,} {each.value}" for each in Reason if counts[each])
        return f"; skipped {counts.total():,} ({parts})" if counts else ""
