"""The ellipsis and the dash, which are two characters wide."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules._punctuation import (
    CLOSERS,
    HAN,
    POINTS,
    PRECEDENCE,
    SPECIFIC,
    clause_after,
    clause_before,
    is_enclosed,
    is_han,
    is_traditional,
    is_typed,
    matches,
    prose,
)
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.han import count_han
from zhtypo.thresholds import CERTAIN, LIKELY

_DOTS = r"…[….]*|\.\.\.[.…]*|。。。+|···+|．．．+|・・・+"
#: A row of more dots than this is a leader, or a blank to fill in.
_LONGEST = 12
_ANY_ELLIPSIS = r"(?:[…⋯]++|\.{3,6}+|。{3,6}+)"
#: What follows 等 where that means to wait, or begins a word.
_NOT_ETC = "[我你您他她它咱一到着著待候于於会會下了级級同价價号號不]"
#: Words with which the explanation after a dash begins.
_EXPLAINS = (
    "也就是|就是|即|[这這那][是就也个個些种種样樣]|因[为為]|例如|比如|[无無]论|尤其|特[别別]是"
    "|甚至|但是?|而且"
)
#: What leads up to the name or the explanation after a dash, as 一个爱好 does.
_ANNOUNCES = r"(?:[一两兩三][个個种種件位项項点點条條句]|的)\w{2,6}\Z"
#: What follows words that a single line links.
_LINKED = (
    r"\A.{1,8}(?:的|之[间間]|[线線段路轴軸图圖]|航班|列[车車]|[关關][系係]|模[型式]|系[统統]"
    "|方[法程]|定[律理])"
)
#: These formats set hyphens as a dash.
_SET_DASHES = ("latex", "typst", "asciidoc", "rst", "org")


def _ellipsis(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, _DOTS):
        text, dots, (start, end) = match.string, match[0], match.span()
        before, after = text[start - 1 : start], text[end : end + 8]
        if dots in ("……", "…………") or len(dots) > _LONGEST or re.fullmatch(r" ?\(?\d+\)?", after):
            continue
        # Before Chinese it may follow a mark or a Latin word, but not in 1, 2, …, n or ...args.
        leads_on = is_han(after[:1]) and before and (before.isalnum() or before in CLOSERS + POINTS)
        if not (is_han(before) or leads_on or dots[0] == "。"):
            continue
        if dots in ("...", "…") and _is_label(text, start, end):
            continue
        if not is_typed(context, run, start, end):
            continue
        if len(dots) > 4 and not dots.strip("…"):
            yield Fault(run, start, end, ("……",), detail="最多连用两个（GB/T 15834 A.9.1）")
        else:
            sure = CERTAIN if dots[0] == "。" and len(dots) in (3, 6) else LIKELY
            yield Fault(run, start, end, ("……",), sure, "是居中的六个点 ……（GB/T 15834 4.11）")


def _is_label(text: str, start: int, end: int) -> bool:
    """Whether the dots are part of what a program shows, as in “另存为…”, or of its syntax."""
    if re.match(r"[A-Za-z_\ufffc]", text[end : end + 1]):
        return True
    quoted = re.search(r'[“「"【\[>][^，。！？“”「」]{1,12}\Z', text[max(0, start - 14) : start])
    is_speech = quoted and re.search("[我你他她了吧啊呢]", quoted[0])
    return bool(quoted and not is_speech and re.match(r'[”」"】\]]', text[end : end + 1]))


def _ellipsis_and_etc(context: Context) -> Iterator[Fault]:
    after = rf"[，、]?{_ANY_ELLIPSIS}[，、]?(?P<after>等等|等(?!{_NOT_ETC})|什[么麼]的|之[类類])"
    before = rf"(?P<before>(?<![平相高同稍在我再初中上下均不一])等等?|什[么麼]的){_ANY_ELLIPSIS}"
    for run, text in prose(context, r"…|⋯|\.\.\.|。。。"):
        for match in re.finditer(f"{after}|{before}", text):
            start, end = match.span()
            items = re.split("[。！？；：]", text[max(0, start - 40) : start + 1])[-1]
            # A lone 等 that ends a clause is not the verb.
            is_last = match["after"] == "等" and text[end : end + 1] in ("", "，", "。")
            if is_last or re.search("、|》《|”“", items) or _has_short_items(items):
                word = match["after"] or match["before"]
                stop = "。" if match["before"] and end == len(text) else ""
                yield Fault(run, start, end, (word + stop, "……"))


def _has_short_items(text: str) -> bool:
    items = text[:-1].split("，")[1:]
    return len(items) > 1 and all(1 < len(each) < 5 for each in items[-2:])


def _dash(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, r"[-—－―–─](?: ?[-—－―–─])*+"):
        text, dash, (start, end) = match.string, match[0], match.span()
        if dash in ("——", "-") or len(dash) > 4:
            continue
        before, after = text[max(0, start - 2) : start].rstrip(), text[end : end + 2].lstrip()
        if not (
            re.search(rf"(?:{HAN}|[{CLOSERS}])\Z", before) and re.match(rf"{HAN}|[“「《]", after)
        ):
            continue
        if "─" in dash and is_traditional(context, text, start):
            continue
        if len(dash) == 1 and not _is_break(text, start, end):
            continue
        if dash == "————" or _makes_dashes(context, dash) or not is_typed(context, run, start, end):
            continue
        start -= text[start - 1] == " " and is_typed(context, run, start - 2, end)
        end += text[end] == " " and is_typed(context, run, end - 1, end + 2)
        yield Fault(run, start, end, ("——",))


def _is_break(text: str, start: int, end: int) -> bool:
    """Whether a single line breaks the sentence, and does not link words as in 北京—上海."""
    left, right = clause_before(text, start).strip(), clause_after(text, end).strip()
    if count_han(left) < 5 or is_enclosed(text, start):
        return False
    if re.match(_EXPLAINS, right):
        return True
    is_chain = text[start] in left + right
    return bool(re.search(_ANNOUNCES, left)) and not is_chain and not re.search(_LINKED, right)


def _makes_dashes(context: Context, dash: str) -> bool:
    return dash.isascii() and context.document.syntax.name in _SET_DASHES


ELLIPSIS = Rule(
    "punctuation/ellipsis",
    "省略号写法不对",
    message="省略号{detail}",
    find=_ellipsis,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(67, 50, 50),
    wrong=("我也说不清[。。。→……]", "他想了想[...→……]还是算了。"),
    sound=("我也说不清……", "选择“另存为...”即可。"),
)

ELLIPSIS_ETC = Rule(
    "punctuation/ellipsis-etc",
    "省略号与“等”并用",
    message="省略号与“等”“什么的”意思重复，留一个即可（GB/T 15834 A.9）",
    find=_ellipsis_and_etc,
    severity=Severity.INFO,
    precedence=SPECIFIC,
    measured=Measured(4.9, 49, 50),
    wrong=("院里种着桃、李、杏[……等→等]。", "他买了纸、笔[等等……→等等。]"),
    sound=("你……等我一下。", "等等……我还没说完。"),
)

DASH = Rule(
    "punctuation/dash",
    "破折号写法不对",
    message="破折号是占两个字的一条直线 ——（GB/T 15834 4.10.2）",
    find=_dash,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(19, 47, 50),
    wrong=("他只有一个爱好[--→——]钓鱼。", "我们换了办法[—→——]也就是先试点。"),
    sound=("他坐的是北京—上海的列车。", "请加上 --force 参数。"),
)
