"""SARIF 2.1.0, for code scanning services."""

import os
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from zhtypo.cli.reports.row import Row
from zhtypo.cli.terminal import printable_json
from zhtypo.findings import Severity
from zhtypo.rules import Rule, all_rules

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._results: list[dict[str, Any]] = []

    def add(self, rows: Sequence[Row]) -> None:
        self._results += map(_result, rows)

    def close(self, errors: Sequence[str]) -> None:
        rules = list(map(_rule, all_rules().values()))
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


def _rule(rule: Rule) -> dict[str, Any]:
    examples = "".join(
        [*(f"\n误：{each}" for each in rule.wrong), *(f"\n正：{each}" for each in rule.sound)]
    )
    advice = f'可在 zhtypo.toml 中用 ignore = ["{rule.id}"] 关闭此规则。'
    return {
        "id": rule.id,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(f"{rule.summary}。"),
        "help": _message(f"{rule.summary}。{advice}{examples}"),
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
    if row.place:  # The file has no lines, and no fix of ours applies to its bytes.
        location, replacements = {"artifactLocation": artifact}, []
    return {
        "ruleId": row.finding.rule,
        "level": _LEVELS.get(row.finding.severity, "note"),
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
