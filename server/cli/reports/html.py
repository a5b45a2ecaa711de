"""For an author: the review page, read-only, as one file."""

from collections.abc import Sequence
from typing import TextIO

from zhtypo.cli.reports.row import Row
from zhtypo.project.review.report import Reviewed, report
from zhtypo.system.language import in_chinese


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._files: list[Reviewed] = []

    @in_chinese()
    def add(self, rows: Sequence[Row]) -> None:
        if rows:
            first = rows[0]
            findings = [(row.finding, str(row.place or f"第 {row.line} 行")) for row in rows]
            is_office = first.place is not None
            self._files.append(Reviewed(first.target.label, first.source, findings, is_office))

    def close(self, errors: Sequence[str]) -> None:
        self._stream.write(report(self._files, errors))
