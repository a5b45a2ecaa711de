"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Sequence
from typing import TextIO

from zhtypo.cli.reports.row import Row
from zhtypo.cli.terminal import printable
from zhtypo.findings import Severity

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ord(":"): "%3A", ord(","): "%2C"}


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def add(self, rows: Sequence[Row]) -> None:
        for row in rows:
            properties = {"file": row.hosted_path, "line": row.line, "endLine": row.end_line}
            if row.line == row.end_line:  # GitHub takes columns on a single line only.
                properties |= {"col": row.column, "endColumn": row.end_column - 1}
            if row.place:
                properties = {"file": row.hosted_path}
            properties["title"] = f"zhtypo ({row.finding.rule})"
            listed = ",".join(
                f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items()
            )
            self._command(_COMMANDS.get(row.finding.severity, "notice"), listed, row.message)

    def close(self, errors: Sequence[str]) -> None:
        for error in errors:
            self._command("error", "title=zhtypo", error)

    def _command(self, name: str, properties: str, message: str) -> None:
        rest = printable(f"{properties}::{message.translate(_IN_MESSAGE)}")
        print(f"::{name} {rest}", file=self._stream)
