"""The `zhtypo: disable` family of comments: what they switch off, and how to add one."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from engine.prose import MARKDOWN, PLAIN, Syntax

_DIRECTIVE = (
    r"(?<![A-Za-z0-9])zhtypo[:：][ \t]*"
    r"(?P<verb>enable|disable(?:-line|-next-line|-file)?)(?!-?[A-Za-z])"
)
# A directive that is shown as code is an example.
_CODE_SPAN = r"(?<!`)(?P<ticks>`{1,2})[^`\r\n]+(?P=ticks)"
_FENCE = (
    r"(?<![^\r\n])[ \t>]*+(?P<fence>`{3,}+(?![^\r\n]*`)|~{3,}+)"
    r"(?s:.*?)(?:[\r\n][ \t>]*+(?P=fence)|\Z)"
)
_IN_TEXT = re.compile(f"{_CODE_SPAN}|{_DIRECTIVE}")
_IN_MARKDOWN = re.compile(f"{_FENCE}|{_IN_TEXT.pattern}")
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True, slots=True)
class Insertion:
    offset: int
    text: str


def disabled_ranges(source: str, syntax: Syntax = PLAIN) -> list[tuple[int, int]]:
    """The source ranges in which nothing is reported. They are sorted and do not touch."""
    if "zhtypo" not in source:
        return []
    starts = [0, *(end.end() for end in _LINE_END.finditer(source)), len(source), len(source)]
    ranges, off_since = [], None
    for match in (_IN_MARKDOWN if syntax.format == "markdown" else _IN_TEXT).finditer(source):
        line = bisect_right(starts, match.start()) - 1
        match match["verb"]:
            case "disable-file":
                return [(0, len(source))]
            case "disable-line":
                ranges.append((starts[line], starts[line + 1]))
            case "disable-next-line":
                ranges.append((match.start(), starts[line + 2]))
            case "disable" if off_since is None:
                off_since = match.start()
            case "enable" if off_since is not None:
                ranges.append((off_since, match.end()))
                off_since = None
    if off_since is not None:
        ranges.append((off_since, len(source)))

    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def disable_line_edit(source: str, offset: int, syntax: Syntax) -> Insertion | None:
    """A comment that switches off the line of `offset`, or None where no comment can go."""
    if syntax != MARKDOWN:
        return None
    end = _LINE_END.search(source, offset)
    return Insertion(end.start() if end else len(source), "<!-- zhtypo: disable-line -->")
