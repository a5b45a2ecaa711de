"""For people: each finding with its source line, and carets under it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from zhtypo.cli.reports.row import Row
from zhtypo.cli.terminal import printable, styled
from zhtypo.findings import Severity
from zhtypo.system.language import tr
from zhtypo.system.textfile import LINE_END

#: Characters shown on each side, so that a long line fits 100 columns and is not wrapped.
_MARGIN = 20
_COLOURS = {
    Severity.HINT: "cyan",
    Severity.INFO: "blue",
    Severity.WARNING: "yellow",
    Severity.ERROR: "red",
}


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def add(self, rows: Sequence[Row]) -> None:
        self._stream.write("".join(f"{describe(row, self._stream)}\n\n" for row in rows))

    def close(self, errors: Sequence[str]) -> None:
        pass


def describe(row: Row, stream: TextIO) -> str:
    from wcwidth import wcswidth

    finding, colour = row.finding, _COLOURS[row.finding.severity]
    before, word, after = _excerpt(row)
    where = f" {row.place}" if row.place else f"{row.line}:{row.column}"
    place = styled(printable(f"{row.target.label}:{where}:"), "bold", stream)
    note = styled(f"[{finding.rule}, {finding.confidence:.0%}]", "dim", stream)
    level = styled(_word_for(finding.severity), colour, stream)
    gutter = f"{'' if row.place else row.line:>4} | "
    carets = styled("^" * max(1, wcswidth(word)), colour, stream)
    others = (
        printable(" -> " + ", ".join(map(_shown, finding.replacements)))
        if finding.replacements
        else ""
    )
    return (
        f"{place} {level}: {printable(finding.message)} {note}\n"
        f"{gutter}{before}{styled(word, colour, stream)}{after}\n"
        f"{'| ':>{len(gutter)}}{' ' * wcswidth(before)}{carets}{others}{_related(row)}"
    )


def _shown(replacement: str) -> str:
    """One that is empty, or has space at an end, could not be seen."""
    return replacement if replacement == replacement.strip() != "" else f'"{replacement}"'


def _word_for(severity: Severity) -> str:
    return {
        Severity.HINT: tr("hint"),
        Severity.INFO: tr("info"),
        Severity.WARNING: tr("warning"),
        Severity.ERROR: tr("error"),
    }[severity]


def _related(row: Row) -> str:
    if (other := row.finding.related) is None:
        return ""
    path = Path(other.path or row.target.path)
    name = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    where = "" if row.place and not other.path else f"{name.as_posix()}:{other.line}:{other.column}"
    return (
        "\n     = " + printable(tr("{text} is at {place}", text=other.text, place=where))
        if where
        else ""
    )


def _excerpt(row: Row) -> tuple[str, str, str]:
    """The finding's first line, in three parts."""
    start, end = row.finding.start, row.finding.end
    before = row.source[start - min(row.column - 1, _MARGIN) : start]
    line = LINE_END.split(row.source[start : end + _MARGIN + 1])[0]
    word, after = line[: end - start], line[end - start :]
    before = "..." + before if row.column - 1 > _MARGIN else before.lstrip()
    after = after[:_MARGIN] + "..." if len(after) > _MARGIN else after.rstrip()
    # Escaped as a whole, in case a sequence that matters spans two parts.
    whole = [
        printable(text.replace("\t", " "))
        for text in (before, before + word, before + word + after)
    ]
    return whole[0], whole[1][len(whole[0]) :], whole[2][len(whole[1]) :]
