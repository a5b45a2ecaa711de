"""The formats of `zhtypo check`, one module each."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, TextIO

from zhtypo.cli.reports.row import Row, rows_of

__all__ = ["Report", "Row", "open_report", "rows_of"]


class Report(Protocol):
    def add(self, rows: Sequence[Row]) -> None:
        """One file's findings."""

    def close(self, errors: Sequence[str]) -> None:
        """`errors` have gone to stderr already."""


def open_report(name: str | None, stream: TextIO) -> Report:
    report: Report = import_module(f"{__name__}.{name or 'text'}").Report(stream)
    return report
