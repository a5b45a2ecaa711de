"""Brackets, quotes and title marks that lack their other half, or have the wrong one."""

import re
from collections.abc import Iterator
from functools import cache, partial

from zhtypo.findings import Severity
from zhtypo.prose import Run
from zhtypo.rules._punctuation import (
    HAN,
    PRECEDENCE,
    SPECIFIC,
    is_han,
    is_traditional,
    matches,
    prose,
)
from zhtypo.rules._punctuation_pairs import (
    ANY,
    CLOSER_OF,
    OPENER_OF,
    QUOTES,
    is_closed_later,
    pairing,
    was_opened_earlier,
)
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.han import has_han
from zhtypo.thresholds import CERTAIN, LIKELY

_INNER = {"“": "‘’", "「": "『』", "《": "〈〉"}
#: The half-width marks that get typed for each opener and its closer. They have other uses too.
_STAND_INS = {
    **dict.fromkeys("“「", '""'),
    **dict.fromkeys("‘『", "''"),
    **dict.fromkeys("《〈", "<>"),
    **dict.fromkeys("【［〔", "[]"),
}
#: The most characters between two marks that are taken for one faulty pair.
_NEAR = 60
#: And the most for a quotation, which may run on.
_FAR = 300


def _mismatched(context: Context) -> Iterator[Fault]:
    for run, text in prose(context, ANY):
        found = pairing(text)
        for start, end, _ in found.pairs:
            if text[start] + text[end] in ("(）", "（)"):
                at, right = (start, "（") if text[start] == "(" else (end, "）")
                sure = CERTAIN if has_han(text[start : min(end, start + _NEAR)]) else LIKELY
                yield Fault(run, at, at + 1, (right,), sure, "一半是全角，一半是半角")
        for at in found.crossed:
            yield Fault(run, at, at + 1, detail="互相交叉，后打开的应先关闭")
        if found.single:
            yield from _sort_out(context, run, text)[0]


def _unpaired(context: Context) -> Iterator[Fault]:
    for run, text in prose(context, ANY):
        for at in _sort_out(context, run, text)[1] if pairing(text).single else ():
            mark = text[at]
            side = f"后一半 {CLOSER_OF[mark]}" if mark in CLOSER_OF else f"前一半 {OPENER_OF[mark]}"
            yield Fault(run, at, at + 1, detail=side)
    for run, match in matches(context, rf'"(?:(?<=：")(?={HAN})|(?<={HAN}[。！？]")(?!>))'):
        # A straight quote does not show which way it faces, so any other may be its partner.
        offset = run.offsets[match.start()]
        near = context.document.source[max(0, offset - _FAR) : offset + _FAR]
        if near.count('"') == 1 and not pairing(match.string).single:
            yield Fault(run, *match.span(), detail="另一半")


def _sort_out(context: Context, run: Run, text: str) -> tuple[list[Fault], list[int]]:
    """The single marks of a paragraph: faults for those with a wrong partner, and the rest."""
    source, (first, last) = context.document.source, run.locate(0, len(text))
    faults, single = [], list(pairing(text).single)
    for opener in QUOTES + "（《":
        if turned := _turned(text, opener, single):
            faults += [Fault(run, at, at + 1, (to,), detail="方向反了") for at, to in turned]
            single = [at for at in single if text[at] not in (opener, CLOSER_OF[opener])]

    later = cache(partial(is_closed_later, source, last))
    earlier = cache(partial(was_opened_earlier, source, first))
    left, taken = [], -1
    for at, following in zip(single, [*single[1:], None], strict=False):
        mark = text[at]
        if at == taken:
            continue
        if following and _is_wrong_closer(text, at, following):
            fix, taken = (following, CLOSER_OF[mark].replace(")", "）")), following
        elif not _is_punctuation(text, at):
            continue
        elif stand_in := _stand_in(text, at):
            fix = stand_in
        else:
            if not (later if mark in CLOSER_OF else earlier)(mark):
                left.append(at)
            continue
        faults.append(Fault(run, fix[0], fix[0] + 1, fix[1:], detail="前后两半不是同一种"))
    return faults, left


def _turned(text: str, opener: str, single: list[int]) -> list[tuple[int, str]]:
    """The marks that face the wrong way, if opening and closing by turns makes short pairs."""
    both = opener + CLOSER_OF[opener]
    if not any(text[at] in both for at in single):
        return []
    places = [match.start() for match in re.finditer(f"[{both}]", text)]
    if len(places) % 2 or (opener not in QUOTES and len(places) > 2):
        return []
    turned = []
    for start, end in zip(places[::2], places[1::2], strict=True):
        if text[start] + text[end] == both:
            continue
        inside = text[start + 1 : end]
        if not inside or len(inside) > _NEAR or "。" in inside[:-1] or inside[-1] in "：，、":
            return []
        if opener not in QUOTES and re.search("[，；、]", inside):
            return []
        turned += [(at, to) for at, to in zip((start, end), both, strict=True) if text[at] != to]
    return turned


def _is_wrong_closer(text: str, start: int, end: int) -> bool:
    if text[start] not in CLOSER_OF or text[end] not in OPENER_OF:
        return False
    both_quotes = text[start] in QUOTES and OPENER_OF[text[end]] in QUOTES
    return both_quotes or (end - start < _NEAR and "。" not in text[start:end])


def _stand_in(text: str, at: int) -> tuple[int, str] | None:
    """Where a half-width mark serves as the other half, and what it should be."""
    mark = text[at]
    if not (halves := _STAND_INS.get(OPENER_OF.get(mark, mark))):
        return None
    if mark in CLOSER_OF:
        near, partner = text[at : at + _FAR], CLOSER_OF[mark]
        place = at + near.find(halves[1])
        found = halves[1] in near
    else:
        start = max(0, at - _FAR)
        near, partner = text[start:at], OPENER_OF[mark]
        place = start + near.rfind(halves[0])
        found = halves[0] in near
    opening, closing = map(near.count, halves)
    is_odd = opening % 2 if halves[0] == halves[1] else opening != closing
    return (place, partner) if found and is_odd else None


def _is_punctuation(text: str, at: int) -> bool:
    """Whether a single mark is meant as half of a pair, and not as a prime, an inch or code."""
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if mark == "(":
        return is_han(after) or (is_han(before) and after.isalnum())
    if mark == ")":
        return is_han(before) or before in ("。", "”", "》")
    if mark == "）":
        return before not in ("：", ":")  # A smiley.
    if mark == "’":
        return not before.isascii()
    if mark == "‘":
        return not (after.isdigit() or (after.isascii() and before.isascii() and before))
    return not (mark == "”" and before.isdigit())


def _nesting(context: Context) -> Iterator[Fault]:
    sign = "“[^“”]*+“|「[^「」]*+「|《[^《》]*+《|‘[^‘’“]*+“|『[^『』「]*+「|〈[^〈〉《]*+《"
    for run, text in prose(context, sign):
        found = pairing(text)
        if found.single:
            continue
        around = {start: (end, outer) for start, end, outer in found.pairs}
        for start, end, outer in found.pairs:
            if outer not in around or not (inner := _INNER.get(text[start])):
                continue
            section = "4.15.3.5" if text[start] == "《" else "4.8.3.4"
            fixes = dict(zip((start, end), inner, strict=True))
            if text[outer] == inner[0] and around[outer][1] < 0:
                # In Taiwan, 〈〉 marks an article, whose title may name a book.
                if text[start] == "《" and is_traditional(context, text, start):
                    continue
                fixes |= {outer: text[start], around[outer][0]: text[end]}
            elif text[outer] != text[start]:
                continue
            for at, mark in fixes.items():
                yield Fault(run, at, at + 1, (mark,), detail=section)


UNPAIRED = Rule(
    "punctuation/unpaired",
    "括号、引号或书名号缺少另一半",
    message="括号、引号和书名号应成对使用，这里缺少{detail}",
    find=_unpaired,
    severity=Severity.WARNING,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(22, 47, 50),
    wrong=("会议改到周五[（→?]地点不变。", "他最爱读红楼梦[》→?]。"),
    sound=("分两步：1）登记；2）领表。", "“先说第一件事。\n“再说第二件事。”"),
)

MISMATCHED = Rule(
    "punctuation/mismatched",
    "括号、引号或书名号前后不配",
    message="成对的标点{detail}",
    find=_mismatched,
    severity=Severity.WARNING,
    precedence=SPECIFIC,
    waits_for_typing=True,
    measured=Measured(26, 50, 50),
    wrong=(
        "会议改到周五（地点不变[)→）]。",
        "这就是所谓的[”→“]冷启动[“→”]。",
        "他读过《边城[〉→》]。",
        "他说“明天（周五”[）→?]再来。",
    ),
    sound=("他说“明天（周五）”再来。", "取值范围是（0，1]。"),
)

NESTING = Rule(
    "punctuation/nesting",
    "引号或书名号的里外两层用错",
    message="引号、书名号套用时，里外两层各有其形式，这里应为 {right}（GB/T 15834 {detail}）",
    find=_nesting,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(2.6, 46, 50),
    wrong=("他问：“[“→‘]社恐[”→’]是什么意思？”", "我写了《读[《→〈]边城[》→〉]有感》。"),
    sound=("他问：“‘社恐’是什么意思？”", "他問：「『社恐』是什麼意思？」"),
)
