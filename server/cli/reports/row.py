"""A finding with all that a report says about it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from zhtypo.cli.targets import Input, Target
from zhtypo.findings import Finding
from zhtypo.project.git import repository_of
from zhtypo.prose.office import OfficeText, Place
from zhtypo.system.textfile import LINE_END

#: The most characters of a sentence that are shown on each side of a finding.
_REACH = 80
_SENTENCE_END = re.compile(r"[。！？\r\n][”’」』）]*")
_REST = re.compile(r"(?<![。！？])[^。！？\r\n]*[。！？]*[”’」』）]*")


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
    #: In an Office file, where a person would look. The line and column then mean little.
    place: Place | None = None

    @property
    def sentence(self) -> str:
        """As it is in the source, within the finding's line."""
        start, end = self.finding.start, self.finding.end
        before = _SENTENCE_END.split(self.source[max(start - _REACH, 0) : start])[-1]
        after = _REST.match(self.source, end, end + _REACH)
        return f"{before}{self.finding.text}{after[0] if after else ''}".strip()

    @property
    def message(self) -> str:
        """For formats that know only lines, with the place where there is one."""
        return f"{self.place}：{self.finding.message}" if self.place else self.finding.message

    @property
    def hosted_path(self) -> str:
        """For code hosts, which want a path from the top of the repository."""
        path = self.target.path
        top = repository_of(Path.cwd()) or Path.cwd()
        return (path.relative_to(top) if path.is_relative_to(top) else path).as_posix()


def rows_of(checked: Input, source: str, findings: Sequence[Finding]) -> list[Row]:
    """`source` is its text as it now is."""
    file = checked.file
    place = file.place if isinstance(file, OfficeText) else lambda _: None
    starts = [0, *(match.end() for match in LINE_END.finditer(source))]

    def position(offset: int) -> tuple[int, int]:
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    return [
        Row(
            checked.target,
            source,
            each,
            *position(each.start),
            *position(each.end),
            place(each.start),
        )
        for each in findings
    ]
