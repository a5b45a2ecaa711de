"""Finds the typed numbers of headings, list items and captions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from zhtypo.prose import Run
from zhtypo.rules._scan import prose
from zhtypo.rules.context import Context
from zhtypo.text.numerals import in_chinese, value_of

_HAN = "[〇○零一二三四五六七八九十百千]{1,7}"
_FIGURES = r"\d{1,3}"
_CAPITALS = "零壹贰叁肆伍陆柒捌玖拾"
_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
#: The numeral is the last group of each alternative, and names it.
_MARKER = re.compile(
    rf"""第\s?(?P<division>{_HAN}|\d{{1,4}})(?=\s?(?:部分|分编|[编篇卷章回节条讲课步幕]))
       | 第(?P<point>{_HAN})(?=[，、,：])
       | (?:附?[图表]|附[件录])\s?(?:(?:\d\d?|[A-Z])[-.－–—]){{0,2}}(?P<caption>{_FIGURES}|{_HAN})
       | [（(]\s?(?P<bracketed>{_HAN}|\d\d?)(?=\s?[）)])
       | (?:\d\d?\.){{1,3}}(?P<dotted>\d\d?)(?=\.?\s|[\u4e00-\u9fff])
       | (?P<listed>{_HAN}|{_FIGURES}|[{_CAPITALS}参]{{1,3}})(?=[、）)]|[.．](?!\d))
       | (?P<circled>[{_CIRCLED}])
       | (?P<enumerated>[一二三四五六七八九十])(?=是)""",
    re.VERBOSE,
)
#: These also number the items of a list that runs on in a paragraph.
_RUN_ON = {"bracketed", "circled", "enumerated", "point"}
_PLACE = re.compile(
    rf"(?:^|(?<=[。；：;:]))\s*+(?=[第图表附（(\d{_CIRCLED}{_CAPITALS}参一二三四五六七八九十])"
)
_LINE_START = re.compile(r"\n[^\S\n]*+[*_]{0,3}")
_SET_APART = re.compile(r"""^\s*[>|]|<td|(?:["']|(?<!!)\[[*_]*|<a\s[^<>]*href[^<>]*>)$""")
_UNIT = re.compile(r"\s?(部分|分编|.)")
#: How running text goes on after a reference: 图2显示了…, 第三章 介绍….
_REFERENCE = re.compile(
    r"[为和与到将]|\s*(?:[的是、，,）)]|[和与及或至到]\s?[第图表\d]|中[的，,]|所[示列述]"
    r"|[显展揭表]示[了的出]|[给列画]出|\w\w了|可[以见知]|规定的)"
)
#: A heading or a caption is no longer than this.
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Item:
    run: Run
    #: The range of its numeral in the run.
    start: int
    end: int
    number: int
    #: What the items of a sequence share: their marker, with `#` for the numeral.
    style: str
    #: The whole marker, as it is written.
    label: str
    #: What follows the marker, to tell an item that is only repeated.
    title: str

    @property
    def offset(self) -> int:
        return self.run.offsets[self.start]

    @property
    def numeral(self) -> str:
        return self.run.text[self.start : self.end]

    def numeral_for(self, number: int) -> str | None:
        """Another number in this item's numerals. None for 大写, which has several forms."""
        if self.numeral in _CIRCLED:
            return _CIRCLED[number - 1 : number] or None
        if self.numeral.isdecimal():
            figures = str(number).zfill(len(self.numeral) if self.numeral[0] == "0" else 0)
            return figures.translate(
                {ord("0") + n: ord(self.numeral[0]) - int(self.numeral[0]) + n for n in range(10)}
            )
        return in_chinese(number) if re.fullmatch(_HAN, self.numeral) and number < 10_000 else None


def items(context: Context) -> Iterator[Item]:
    source = context.document.source
    for run, text in prose(context):
        lines = _line_starts(run, source)
        for at in sorted({*lines, *(match.end() for match in _PLACE.finditer(text))}):
            match = _MARKER.match(text, at)
            line = bisect_right(lines, at)
            if not match or not (lines[line - 1] == at or match.lastgroup in _RUN_ON):
                continue
            end = min(lines[line] if line < len(lines) else len(text), at + 2 * _LONGEST_TITLE)
            if (item := _item(run, match, end)) and not _is_set_apart(source, run.offsets[at]):
                yield item


def _line_starts(run: Run, source: str) -> list[int]:
    """Markdown joins the lines of a typed list into one paragraph."""
    starts = {len(run.text) - len(run.text.lstrip())}
    for match in _LINE_START.finditer(source, run.offsets[0], run.offsets[-1]):
        starts.add(bisect_left(run.offsets, match.end()))
    return sorted(starts)


def _is_set_apart(source: str, offset: int) -> bool:
    """In a block quotation or a table, or in a link, whose text and title name another place."""
    line = source[max(offset - 200, 0) : offset].rpartition("\n")[2]
    return _SET_APART.search(line) is not None


def _item(run: Run, match: re.Match[str], line_end: int) -> Item | None:
    form, text = match.lastgroup or "", match.string
    numeral, lead = match[form], re.sub(r"\s", "", text[match.start() : match.start(form)])
    number = _CIRCLED.index(numeral) + 1 if form == "circled" else value_of(numeral)
    closing = None if form in ("caption", "dotted", "circled") else _UNIT.match(text, match.end())
    end = closing.end() if closing else match.end()
    rest = text[end:line_end]
    mark = closing[1] if closing else ""
    if number is None or not _is_marker(form, mark, rest):
        return None
    if form in ("bracketed", "listed"):
        # 一、 and 1、 are levels of their own, but 第一章 and 第2章 are of one.
        kind = "1" if numeral.isdecimal() else "壹" if numeral[0] in _CAPITALS + "参" else "一"
        mark = kind + mark.translate(str.maketrans("．）", ".)"))
    style = f"{re.sub('[－–—]', '-', lead.replace('（', '('))}#{'①' if form == 'circled' else mark}"
    return Item(run, *match.span(form), number, style, run.text[match.start() : end], rest.strip())


def _is_marker(form: str, mark: str, rest: str) -> bool:
    """As against a reference or a quantity that happens to open a paragraph."""
    is_title = len(rest) <= _LONGEST_TITLE and not re.search("[。；]|[：:]$", rest)
    if form == "division" and mark in "条步":
        return bool(
            re.match(r"[\s【（(〔\[：:]|$" if mark == "条" else r"[\s：:，,、]|$", rest)
        ) and not re.match(r"\s*(?:第|之[一二三四五六七八九十\d])", rest)
    if form == "division":
        return (
            is_title and not _REFERENCE.match(rest) and (not rest[:1].isalpha() or "，" not in rest)
        )
    if form == "caption":
        is_part = re.match(r"[A-Za-z\d]|[-.]\d|\s?[（(](?:[a-z]|续)|.*续[表图）)]", rest)
        is_spaced = re.match(r"[\s：:.．、]|$", rest) or (len(rest) < 20 and "，" not in rest)
        return is_title and bool(is_spaced) and not is_part and not _REFERENCE.match(rest)
    if form == "dotted":
        return is_title and not re.match(
            r"\.?\s*(?:版|[万亿倍元米%秒吨克升]|[公千厘毫][里米斤克升]|小时|[及或和]|\d)", rest
        )
    if form == "listed":
        # 三、四年级 and 1、2、3.
        return (
            not re.match(r"\s?\d+[、和]|[一二三四五六七八九十]+[、年月楼]", rest)
            or mark != "、"
            or rest[:2] == "一年"
        )
    return True
