"""Marks that cannot stand side by side."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules._punctuation import POINTS, PRECEDENCE, is_traditional, is_typed, matches
from zhtypo.rules._punctuation_pairs import pairing
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.thresholds import CERTAIN, LIKELY

_WIDE = str.maketrans(",.;:?!", "，。；：？！")
_ROW = f"[{POINTS},.;:?!]{{2,}}"
_AMENDS = "修[改正][为為]|改[为為][：“「]|增加|[删刪][去除]"
#: The most ？ and ！ that may stand together.
_LONGEST = 3


def _doubled(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, _ROW):
        text, (start, end) = match.string, match.span()
        before, after, row = text[start - 1 : start], text[end : end + 1], match[0]
        # A dot may belong to the word beside it, as in `Inc.，` and `，.NET`.
        if before.isascii() and (own := re.match(r"[.?!:;]+", row)):
            start += own.end()
        if after.isascii() and after.strip():
            end -= len(row) - len(row.rstrip(".:!?"))
        row = text[start:end]
        marks = row.translate(_WIDE)
        if len(row) < 2 or "..." in row or re.search("。{3}", marks):
            continue
        if "：：" in row and before.isascii():
            continue
        if row.isascii() and (before.isascii() or "." in row):
            continue
        if not is_typed(context, run, start, end):
            continue
        distinct = "".join(dict.fromkeys(marks))
        if not marks.strip("？！"):
            if len(marks) > _LONGEST:
                fix = distinct if len(distinct) > 1 else marks[:_LONGEST]
                detail = "问号、叹号最多叠用三个（GB/T 15834 4.2、4.3）"
                yield Fault(run, start, end, (fix,), detail=detail)
        elif len(distinct) == 1:
            # 。。 may be meant as an ellipsis, and between 、、 an item may be lost.
            sure = CERTAIN if len(row) == 2 and distinct != "、" else LIKELY
            yield Fault(run, start, end, (distinct,), sure, "标点重复，留一个即可")
        elif not _is_list_of_marks(text, start, marks):
            ranked = sorted(
                distinct, key=("？！。；：，、" if end == len(text) else "？！：；。，、").index
            )
            yield Fault(run, start, end, tuple(ranked), detail="这些点号不能连用，留一个即可")


def _is_list_of_marks(text: str, start: int, marks: str) -> bool:
    if marks[0] in "？！" and marks[1:] == "、":
        return True
    return bool(re.search("[标標][点點]|符[号號]|字符|字元", text[max(0, start - 12) : start]))


def _misplaced(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, "[（《][，。、；：]|[，、；][）》]"):
        start, end = match.span()
        # A quote that faces the wrong way only seems to have a mark inside it.
        if pairing(match.string).single:
            continue
        if is_typed(context, run, start, end) and not _is_list_of_marks(match.string, start, "，"):
            start += match[0][0] not in POINTS
            yield Fault(run, start, start + 1, ("",), detail="点号不应紧贴在括号或书名号的内侧")
    for run, match in matches(context, "[。，][”」][。，]"):
        start, end = match.span()
        text, row = match.string, match[0]
        # Taiwan quotes whole sentences this way, and an amendment quotes the marks that it changes.
        is_usual = row == "。」，" and is_traditional(context, text, start)
        if is_usual or re.search(_AMENDS, text[max(0, start - 300) : end + 20]):
            continue
        if is_typed(context, run, start, end):
            # A quotation that is part of the sentence leaves its last mark outside.
            inside, outside = row[:2], row[1:]
            opened = text.rfind("“" if row[1] == "”" else "「", max(0, start - 500), start)
            is_speech = text[opened - 1 : opened] == "：" and row[2] == "。" == row[0]
            fixes = (inside, outside) if is_speech else (outside, inside)
            yield Fault(run, start, end, fixes, detail="引号内外的点号留一个即可")


DOUBLED = Rule(
    "punctuation/doubled",
    "点号重复或连用",
    message="{detail}",
    find=_doubled,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(13, 47, 50),
    wrong=("雨停了[，，→，]我们走吧[，。→。]", "太好了[！！！！！→！！！]"),
    sound=("你真的要走？！", "它支持 Java、.NET 和 Go。"),
)

MISPLACED = Rule(
    "punctuation/misplaced",
    "括号或引号旁边多了点号",
    message="{detail}",
    find=_misplaced,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(2.4, 47, 50),
    wrong=("他说：“明天见[。”。→。”]", "请带好证件（原件[，→]）。"),
    sound=("他说：“明天见。”", "“走吧，”他说，“天黑了。”"),
)
