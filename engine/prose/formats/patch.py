"""Patches: the lines that they add, and the message above them."""

import re
from collections.abc import Iterator

from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.run import Run, Use

_HUNK = re.compile(r"@@|\*{15}|\d+(?:,\d+)?[acd]\d")
_HEADER = re.compile(
    r"(?:\+\+\+|---|\*\*\*|diff|Index:|From:|(?:rename|copy) (?:from|to)|Binary files|Only in"
    r"|[A-Za-z-]+-by:) | \S.* \| +(?:\d|Bin)| (?:create|delete|rename) "
)


def read(source: str) -> Iterator[Passage]:
    in_hunks = False
    for line in Run.of(source).marked(Use.FIXED).lines():
        if _HUNK.match(line.text):
            in_hunks = True
        elif _HEADER.match(line.text) or line.text[0] in ("- <\\" if in_hunks else "-"):
            continue
        else:
            yield Passage(Role.LINES, line.slice(line.text[0] in "+>!"))
