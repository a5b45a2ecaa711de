"""A finding with all that a report says about it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from zhtypo.cli.targets import Target
from zhtypo.findings import Finding
from zhtypo.project.git import repository_of
from zhtypo.system.textfile import LINE_END


@dataclass(frozen=True, slots=True)
class Row:
    """Lines and columns count from 1, in code points. The end is just past the finding."""

    target: Target
    source: str
    finding: Finding
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def hosted_path(self) -> str:
        """For code hosts, which want a path from the top of the repository."""
        path = self.target.path
        top = repository_of(Path.cwd()) or Path.cwd()
        return (path.relative_to(top) if path.is_relative_to(top) else path).as_posix()


def rows_of(target: Target, source: str, findings: Sequence[Finding]) -> list[Row]:
    starts = [0, *(match.end() for match in LINE_END.finditer(source))]

    def position(offset: int) -> tuple[int, int]:
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    return [
        Row(target, source, finding, *position(finding.start), *position(finding.end))
        for finding in findings
    ]
