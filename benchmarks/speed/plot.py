"""Accuracy against speed, as an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.figures import drawn


@dataclass(frozen=True, slots=True)
class Point:
    name: str
    han_a_second: float
    f1: float
    #: Whether the F1 is quoted, as against measured in this run.
    published: bool = False


def draw(points: Sequence[Point], path: Path) -> None:
    with drawn(path, 6.6, 3.5) as axes:
        for point in points:
            colour = "tab:gray" if point.name.startswith("pycorrector") else "tab:blue"
            place = point.han_a_second, point.f1
            axes.plot(*place, "o", color=colour, fillstyle="none" if point.published else "full")
            label = point.name + "\n(published F1, not measured)" * point.published
            axes.annotate(label, place, (7, 0), textcoords="offset points", va="center")
        rates = [point.han_a_second for point in points]
        axes.set(xscale="log", xlim=(min(rates) / 2, max(rates) * 4), ylim=(0, 100))
        axes.set(xlabel="Han a second", ylabel="Sentence F1 on news")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
