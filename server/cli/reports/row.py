"""A finding with all that a report says about it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import name

from engine.baseline import Anchor
from engine.findings import Finding, Kind
from engine.git import repository_of
from engine.orthography.lookalikes import impostor
from engine.settings import Severity
from engine.textfile import LINE_END
from server.cli.documents import Target


@dataclass(frozen=True, slots=True)
class Row:
    """Lines and columns count from 1, in code points. The end is just past the finding."""

    target: Target
    source: str
    finding: Finding
    anchor: Anchor
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def severity(self) -> Severity:
        return self.target.project.settings.severity_of(self.finding)

    @property
    def hosted_path(self) -> str:
        """For code hosts, which want a path from the top of the repository."""
        path = self.target.path
        top = repository_of(Path.cwd()) or Path.cwd()
        return (path.relative_to(top) if path.is_relative_to(top) else path).as_posix()

    @property
    def is_listable(self) -> bool:
        """Whether to offer it for a word list. Allowing 的 or 在 would silence it everywhere."""
        word = self.anchor.text
        is_one_word = len(word) > 1 and len(word.split()) == 1
        return self.finding.kind is not Kind.DE and is_one_word and not self._impostor

    @property
    def message(self) -> str:
        message = f"{self.finding.text} -> {', '.join(self.finding.suggestions)}"
        if char := self._impostor:
            # Or both sides would look the same.
            message += f" (U+{ord(char):04X} {name(char, 'unnamed')})"
        return message

    @property
    def _impostor(self) -> str | None:
        finding = self.finding
        return None if finding.kind is Kind.TERM else impostor(finding.text, finding.suggestions[0])


def rows_of(target: Target, source: str, found: Sequence[tuple[Finding, Anchor]]) -> list[Row]:
    starts = [0, *(match.end() for match in LINE_END.finditer(source))]

    def position(offset: int) -> tuple[int, int]:
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    return [
        Row(target, source, finding, anchor, *position(finding.start), *position(finding.end))
        for finding, anchor in found
    ]
