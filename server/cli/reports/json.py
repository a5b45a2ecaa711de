"""For programs: one JSON object a line."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TextIO

from zhtypo.cli.reports.row import Row
from zhtypo.cli.terminal import printable_json


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def add(self, rows: Sequence[Row]) -> None:
        for row in rows:
            finding = row.finding
            fields = {
                "path": row.target.label,
                "start": finding.start,
                "end": finding.end,
                "line": row.line,
                "column": row.column,
                "text": finding.text,
                "suggestions": finding.suggestions,
                "kind": finding.kind,
                "confidence": round(finding.confidence, 4),
                "severity": finding.severity,
                "rule": finding.rule,
                "message": finding.message,
                "safe": finding.safe,
            }
            if row.place:
                fields |= {**row.place.fields, "place": str(row.place), "sentence": row.sentence}
            if other := finding.related:
                fields["related"] = asdict(other) | {"path": other.path or str(row.target.path)}
            print(printable_json(fields), file=self._stream)

    def close(self, errors: Sequence[str]) -> None:
        pass
