"""Draws confidence against the share of findings that are right, in prose with few typos.

The native sets have a typo in every second row or more. So their faulty rows are weighted down,
against their correct rows and the proofread documents, until typos are as rare as in a draft.
的地得 is left out, since neither the sets nor the documents' proofreaders mark it consistently.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.figures import drawn
from benchmarks.metrics import Flag, changes, is_right
from benchmarks.sets import Sets
from benchmarks.trial import Results
from zhtypo import Kind
from zhtypo.text.han import count_han

#: Typos for each Han, in the draft that `confidence` is meant for.
_TYPO_RATE = 40 / 10_000
_BIN_EDGES = (0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95)


@dataclass(frozen=True, slots=True)
class Point:
    confidence: float
    share_right: float
    findings: int


def curve(sets: Sets, results: Results) -> list[Point]:
    bins: dict[int, list[tuple[float, bool, float]]] = {}
    for finding, right, weight in _judged(sets, results):
        if finding.kind is not Kind.DE:
            index = bisect_right(_BIN_EDGES, finding.confidence)
            bins.setdefault(index, []).append((finding.confidence, right, weight))

    def point(members: list[tuple[float, bool, float]]) -> Point:
        total = sum(weight for _, _, weight in members)
        confidence = sum(value * weight for value, _, weight in members) / total
        return Point(confidence, sum(w for _, right, w in members if right) / total, len(members))

    return [point(bins[index]) for index in sorted(bins)]


def faulty_weight(typos: int, faulty_han: int, clean_han: int) -> float:
    """What a faulty row counts for, against 1 for clean text, to bring typos to the set rate."""
    excess = typos - _TYPO_RATE * faulty_han
    return min(_TYPO_RATE * clean_han / excess, 1) if excess > 0 and clean_han else 1


def _judged(sets: Sets, results: Results) -> Iterator[tuple[Flag, bool, float]]:
    """Each finding, whether it is right, and its weight."""
    faulty = [row for row in sets.native if row.source != row.target]
    clean = [row for row in sets.native if row.source == row.target]
    weight = faulty_weight(
        sum(len(changes(row.source, row.target)) for row in faulty),
        sum(count_han(row.source) for row in faulty),
        sum(count_han(row.source) for row in clean) + sum(sets.han.values()),
    )
    for row in faulty:
        yield from ((f, is_right(row.source, row.target, f), weight) for f in results[row.source])
    yield from ((each, False, 1) for row in clean for each in results[row.source])
    for name, text in sets.documents.items():
        fixes = sets.known_fixes(name, results[text])
        yield from ((each, fixes.get(each) == each.fix(), 1) for each in results[text])


def draw(curves: Mapping[str, Sequence[Point]], target: Path) -> None:
    with drawn(target, 4.2, 4.2) as axes:
        axes.axline((0, 0), (1, 1), color="grey", linestyle=":", label="ideal")
        for model, points in curves.items():
            shares = [each.share_right for each in points]
            axes.plot([each.confidence for each in points], shares, "o-", label=model)
        axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="confidence", ylabel="share right")
        axes.set_title(f"At {10_000 * _TYPO_RATE:.0f} typos in 10,000 Han")
        axes.legend()
