"""Saves the docs' figures."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def drawn(target: Path, width: float, height: float) -> Iterator[Any]:
    """Gives matplotlib's axes to draw on. The size is in inches."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), layout="constrained")
    yield figure.subplots()
    # Text stays text, and the same figures give the same file.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "zhtypo"}):
        figure.savefig(target, format="svg", metadata={"Date": None})
