"""The column of a table that lists mistakes beside their corrections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zhtypo.text.ranges import Span

_NOUN = (
    "(?:的?(?:[写寫用说說][法]|示?例[子句]?|[词詞][语語汇彙]?|字|拼[写寫]|形式|文本|句子|表述))?"
)
_CROSS, _TICK = "[❌✗✘×❎🚫]\ufe0f?", "[✅✓✔√⭕]\ufe0f?"
#: What writers call the two sides.
_WRONG = re.compile(
    f"(?:{_CROSS})?(?:(?:常[见見]|易)?(?:[错錯][误誤别別]?|[误誤][写寫用]?)|[别別]字|不(?:正[确確]|[规規][范範]|推[荐薦])"
    f"|反例|原文|原句|(?:修改|改正|[纠糾][错錯正]|校[对對])前){_NOUN}(?:{_CROSS})?|{_CROSS}"
    "|(?i:wrong|incorrect|bad|typos?|before)"
)
_RIGHT = re.compile(
    f"(?:{_TICK})?(?:正[确確]?|[对對]|[规規][范範]|推[荐薦]|正例|[应應](?:改?[为為]|作)|改[为為]"
    f"|(?:建[议議])?(?:修改|[改更纠糾订訂]正|[纠糾][错錯]|校[对對])[后後为為]?){_NOUN}(?:{_TICK})?|{_TICK}"
    "|(?i:right|correct(?:ion|ed)?|good|after)"
)
#: Part of every label of the first kind, and far quicker to look for.
_HINT = re.compile(
    f"[错錯误誤]|[别別]字|不[正规規推]|反例|原[文句]|[改正对對]前|{_CROSS}"
    "|(?i:wrong|incorrect|bad|typo|before)"
)
_ROW = re.compile(r"<tr\b(?s:.{0,5000}?)(?=<tr\b|</table|\Z)|(?:[^\r\n<]++|<(?!tr\b))++|\n\r?\n")
_LONGEST_ROW = 5000
_BORDERS = tuple(map(re.compile, (r"<t[dh]\b[^<>]*>", r"(?<!\\)[|&│]", "\t", ",", " {2,}")))
_DECORATION = re.compile(r"<[^<>]*>|\\[a-z]+|[\s*_`\"{}\\]")


class _Head(NamedTuple):
    border: re.Pattern[str]
    #: The places in a row of the columns of mistakes.
    columns: frozenset[int]


def wrong_columns(source: str, start: int, end: int) -> Iterator[Span]:
    """Reads rows from the source, which serves Markdown, HTML, reST, LaTeX, Org and CSV alike.

    It finds the cells in a range, and perhaps some around it.
    """
    # A blank line does not end an HTML table.
    if (first := source.find("<tr", max(source.rfind("</table", 0, start), 0), start)) >= 0:
        start = first
    start = max(source.rfind("\n\n", 0, start), 0)
    head, end = None, end + _LONGEST_ROW
    for row in _ROW.finditer(source, start, end) if _HINT.search(source, start, end) else ():
        if new := _HINT.search(row[0]) and _head(row[0]):
            head = new
        elif head and row[0].startswith(("\n", "</table")):
            head = None
        elif head:
            ends = [each.span() for each in head.border.finditer(source, *row.span())]
            starts = [row.start(), *(end for _, end in ends)]
            cells = zip(starts, [*(start for start, _ in ends), row.end()], strict=True)
            yield from (cell for at, cell in enumerate(cells) if ends and at in head.columns)


def _head(row: str) -> _Head | None:
    """A table of errors and their causes has no column of corrections, and is read as usual."""
    for border in _BORDERS:
        labels = [_DECORATION.sub("", cell) for cell in border.split(row)]
        wrong = frozenset(at for at, label in enumerate(labels) if _WRONG.fullmatch(label))
        if wrong and any(map(_RIGHT.fullmatch, labels)):
            return _Head(border, wrong)
    return None
