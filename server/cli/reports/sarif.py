"""SARIF 2.1.0, for code scanning services."""

import os
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from engine.findings import Kind
from engine.settings import Severity
from server.cli.reports.row import Row
from server.cli.terminal import printable_json

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_RULES = {
    Kind.SOUND: "A character with a like sound, pinyin left behind, or another wrong character",
    Kind.SHAPE: "A character with a similar shape",
    Kind.DE: "的, 地 or 得 in place of another of them",
    Kind.EXTRA: "A character too many",
    Kind.MISSING: "A missing character",
    Kind.SWAP: "Characters in the wrong order",
    Kind.SCRIPT: "Simplified among Traditional, the reverse, or a bad conversion between them",
    Kind.TERM: "A term or a name from the project's lists",
}


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._results: list[dict[str, Any]] = []

    def add(self, rows: Sequence[Row]) -> None:
        self._results += map(_result, rows)

    def close(self, errors: Sequence[str]) -> None:
        rules = list(map(_rule, Kind))
        notifications = [{"level": "error", "message": _message(each)} for each in errors]
        run = {
            "tool": {"driver": {"name": "zhtypo", "version": version("zhtypo"), "rules": rules}},
            "invocations": [
                {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
            ],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": self._results,
        }
        schema = "https://json.schemastore.org/sarif-2.1.0.json"
        log = {"$schema": schema, "version": "2.1.0", "runs": [run]}
        print(printable_json(log), file=self._stream)


def _rule(kind: Kind) -> dict[str, Any]:
    about = _RULES[kind]
    advice = "Apply a suggestion, or if the text is right, add the word to .zhtypo-words.txt."
    return {
        "id": kind,
        "shortDescription": {"text": about},
        "fullDescription": {"text": f"{about}."},
        "help": {"text": f"{about}. {advice}"},
    }


def _result(row: Row) -> dict[str, Any]:
    path = Path(row.hosted_path)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(row.hosted_path))}
    region = {
        "startLine": row.line,
        "startColumn": row.column,
        "endLine": row.end_line,
        "endColumn": row.end_column,
    }
    location = {
        "artifactLocation": artifact,
        "region": region | {"snippet": {"text": row.finding.text}},
    }
    replacements = [
        {"deletedRegion": region, "insertedContent": {"text": each}}
        for each in dict.fromkeys(row.finding.suggestions)
    ]
    return {
        "ruleId": row.finding.kind,
        "level": _LEVELS.get(row.severity, "note"),
        "message": _message(row.message),
        "rank": round(row.finding.confidence * 100, 2),
        "locations": [{"physicalLocation": location}],
        "fixes": [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [each]}]}
            for each in replacements
        ],
    }


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, square brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]\\]", r"\\\g<0>", text))}
