"""Spaces where Chinese has none."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate

from zhtypo.findings import Severity
from zhtypo.prose import OBJECT, Run, spaced
from zhtypo.rules._punctuation import (
    HAN,
    POINTS,
    PRECEDENCE,
    SPECIFIC,
    is_enclosed,
    is_habit,
    is_han,
    is_traditional,
    is_typed,
    matches,
    prose,
)
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.han import count_han
from zhtypo.text.script import to_simplified
from zhtypo.text.words import encodable
from zhtypo.thresholds import CERTAIN, LIKELY

_BETWEEN_HAN = rf"[ \u3000](?<={HAN}.) *+(?={HAN})"
#: The marks after which a space is inside a pair, and those after which it is outside.
_INSIDE, _OUTSIDE = "（《「『“", "）》」』"
_BY_MARK = (
    rf" (?<=[{POINTS}（《「『“] ) *+(?=\S)| (?<=\S ) *+(?=[{POINTS}）》」』”])"
    rf"| (?<=[）》」』] )(?={HAN})| (?<=[\w{OBJECT}] )(?=（{HAN})| (?<={HAN} )(?=[（《「『])"
)
_HABIT = rf" (?:(?<=[{POINTS}（] )(?=[\w`])|(?<=[\w`] )(?=[{POINTS}）]))"
_NUMERAL = r"[\d一二三四五六七八九十百千零〇]+"
#: A space sets these off from the text that they head.
_LABEL = (
    rf"(?:第 ?{_NUMERAL} ?\w{{1,2}}(?:之{_NUMERAL})?"
    r"|(?:[图圖表例注註]|步[骤驟]|附[录錄件表]|方[法案式]|[问問习習][题題]|定[理义義]|阶段)"
    rf" ?{_NUMERAL}|[（(]{_NUMERAL}[）)]|^[\d.]+|[讯訊]|日[电電]|(?:星期|[周週])[一二三四五六日]"
    r"|(?:^|[。；\]】])\W*(?:[注註例问問答解证證]|摘要|提要|关键[词字]|關鍵[詞字]|[备備][注註]"
    r"|注意|提示|警告|[说說证證]明|定[理义義]|[编編]者按|[导導][读讀语語]|作者|[记記]者|附件"
    r"|重要|示例|小结|其他))\Z"
)
#: Between two spaces, a word after one of these is a name or a label.
_NAMES = "(?:[击擊择擇按为為是叫的在到用如称稱开開入见見个個从從将將把于於和与與或有])"
#: Taiwan leaves a space before these out of respect.
_HONOURED = "國父|聖座|先總統|蔣|總統|總理|鈞|貴|台端|臺端|神|主|上帝"
#: A space is often left between these and a name.
_TITLE = "(?:[市部局院校处處会會所馆館][长長]|主[委任席]|[总總][统統理]|教授|[经經]理)\\Z"
#: The most spaces that one finding closes up, since a rewrite takes quadratic time.
_MOST = 400


def _is_extracted(context: Context) -> bool:
    """A PDF has no spaces of its own: its reader guesses them."""
    return context.document.syntax.name == "pdf"


def _between_han(context: Context) -> Iterator[Fault]:
    if _is_extracted(context):
        return
    for run, match in matches(context, _BETWEEN_HAN):
        text, (start, end) = match.string, match.span()
        before, after = text[max(0, start - 60) : start], text[end : end + 60]
        if not is_typed(context, run, start - 1, end + 1) or re.search(_LABEL, before):
            continue
        head, tail = re.split("[。！？；]", before)[-1], re.split("[。！？；]", after)[0]
        # Several spaces make a list or verse, and two around a name are its quotation marks.
        others = [len(re.findall(rf"{HAN}\s+(?={HAN})", each)) for each in (head, tail)]
        is_quoted = re.search(rf"{_NAMES} +[^\s，]{{1,12}}\Z", head) or (
            re.match(_NAMES, before[-1])
            and re.match(rf"[^\s，]{{1,12}} *[>→»]|[^\s，]{{1,12}} +{HAN}", tail)
        )
        if sum(others) > 1 or is_quoted or re.match(r"\w{1,2}：", after):
            continue
        if re.match(_HONOURED, after) and is_traditional(context, text, start):
            continue
        if re.search(_TITLE, before) or re.match("先生|女士|小姐", after):
            continue
        # Only a sentence is sure to have no spaces: a title, a signature or a slogan may.
        in_sentence = re.search("[，。！？；]|：$", after) or "，" in head
        if in_sentence and not is_enclosed(text, start) and end - start <= 2:
            if _splits_word(before, after):
                yield Fault(run, start, end, ("",), CERTAIN)
            elif not _parts_fields(before, after):
                yield Fault(run, start, end, ("",))
        elif count_han(head + tail) > 8 and _splits_word(before, after):
            yield Fault(run, start, end, ("",))


def _parts_fields(before: str, after: str) -> bool:
    """Whether the space is as in a roll of winners, or beside a person's name."""
    import rjieba

    if len(re.findall(rf" (?<={HAN} )(?={HAN})", before + after)) > 2:
        return True
    left, right = (rjieba.tag(to_simplified(encodable(each))) for each in (before[-6:], after[:6]))
    is_predicate = right[0][1][0] in "vdpuc"
    return bool(
        (right[0][1] == "nr" and len(right[0][0]) == 3)
        or (left[-1][1] == "nr" and not is_predicate)
    )


def _splits_word(before: str, after: str) -> bool:
    """Whether a word spans the gap, and the text reads as fewer words without it."""
    import rjieba

    left, right = (to_simplified(encodable(each)) for each in (before[-6:], after[:6]))
    joined = rjieba.cut(left + right, hmm=False)
    apart = rjieba.cut(left, hmm=False), rjieba.cut(right, hmm=False)
    return (
        len(left) not in accumulate(map(len, joined))
        and len(joined) < sum(map(len, apart))
        and min(len(apart[0][-1]), len(apart[1][0])) == 1
    )


def _by_mark(context: Context) -> Iterator[Fault]:
    if _is_extracted(context):
        return
    is_usual = cache(partial(is_habit, context, SPACE_BY_MARK.id, _HABIT))
    for run, match in matches(context, _BY_MARK):
        if is_usual():
            return
        text, (start, end) = match.string, match.span()
        before, after = text[max(0, start - 60) : start], text[end : end + 60]
        # More spaces make columns.
        if end - start > 2 or _has_purpose(before, after):
            continue
        if re.match(_HONOURED, after) and is_traditional(context, text, start):
            continue
        if _stands_alone(context, run, start, end):
            left, right = before[-1], after[0]
            is_plain = right in POINTS or (left in "，。、；" and is_han(right))
            mark = left if left in POINTS + _INSIDE + _OUTSIDE else right
            yield Fault(run, start, end, ("",), CERTAIN if is_plain else LIKELY, mark)


def _has_purpose(before: str, after: str) -> bool:
    """For a space beside a mark."""
    left, right = before[-1], after[0]
    is_blank = (left in _INSIDE and right in _OUTSIDE + "”") or (left == "：" and right in POINTS)
    is_outside = left in _OUTSIDE or (right in _INSIDE and left not in POINTS)
    return bool(
        is_blank
        or (is_outside and re.search(_LABEL, before))
        or (is_outside and not re.search("[，。；！？]", before + after))
        # Symbols keep their distance.
        or re.search(rf"[^\w{OBJECT}{POINTS}{_INSIDE}{_OUTSIDE}”%)]", left + right)
        # A space is what ends an address.
        or re.search(r"[/@#][!-~]*\Z", before)
        # The next field or item.
        or re.match(r"\w{1,4}：.|\d{1,2}[.、)）]\D|[（(]\w[）)]", after)
    )


def _stands_alone(context: Context, run: Run, start: int, end: int) -> bool:
    """Whether no markup needs the spaces. Bold does in `**注意：** 请`; inline code does not."""
    source, (first, last) = context.document.source, run.locate(start, end)
    in_markdown = context.document.syntax.format in ("markdown", "notebook")
    sides = (start - 1, source[first - 1 : first]), (end, source[last : last + 1])
    return is_typed(context, run, start, end) and all(
        beside == run.text[at] or (in_markdown and (run.text[at], beside) == (OBJECT, "`"))
        for at, beside in sides
    )


def _spaced_out(context: Context) -> Iterator[Fault]:
    source = context.document.source
    if _is_extracted(context) or not spaced.HINT.search(source):
        return
    for run, text in prose(context, f"{spaced.FUNCTION_WORD.pattern}|[，。！？]"):
        if not spaced.HINT.search(source, *run.locate(0, len(text))):
            continue
        whole, gaps = _with_spaces(source, run)
        for index in range(0, len(gaps) if len(gaps) > 2 else 0, _MOST):
            part = gaps[index : index + _MOST]
            start, end, closed = part[0] - 1, part[-1] + 2, set(part)
            fix = "".join(whole.text[at] for at in range(start, end) if at not in closed)
            # The next part starts with this one's last character.
            if index + _MOST < len(gaps):
                end, fix = end - 1, fix[:-1]
            yield Fault(whole, start, end, (fix,))
            # Findings do not overlap. If a typo displaces that one, this one stays, between words.
            between = f"{spaced.FUNCTION_WORD.pattern}|[{POINTS}]"
            gap = next((at for at in part if re.match(between, whole.text[at - 1])), part[-1])
            yield Fault(whole, gap, gap + 1)


def _with_spaces(source: str, run: Run) -> tuple[Run, list[int]]:
    """The paragraph with the spaces that reading has closed up, and their places in it."""
    parts: list[Run] = []
    gaps: list[int] = []
    done = 0
    for at in range(1, len(run.text)):
        offset = run.offsets[at] - 1
        if offset == run.offsets[at - 1] + 1 and source[offset] == " ":
            parts += [run.slice(done, at), Run(" ", (offset,), run.use, run.quoting)]
            gaps.append(at + len(gaps))
            done = at
    return Run.join([*parts, run.slice(done)]), gaps


SPACE = Rule(
    "punctuation/space",
    "句子里的汉字之间有空格",
    message="汉字之间不用空格，需要停顿时用标点",
    find=_between_han,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(5.8, 45, 50),
    wrong=("这个问[ →]题我们明天再讨论。",),
    sound=("第三条 本办法自发布之日起施行。", "点击 确定 按钮即可。"),
)

SPACE_BY_MARK = Rule(
    "punctuation/space-by-mark",
    "全角标点旁边有空格",
    message="全角标点 {detail} 本身带有间距，旁边不用空格",
    find=_by_mark,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(156, 50, 50),
    wrong=("雨停了[ →]，我们继续赶路。", "雨停了，[ →]我们继续赶路。"),
    sound=("（一） 适用范围", "姓名：张三 电话：12345"),
)

SPACED_OUT = Rule(
    "punctuation/spaced-out",
    "每两个字之间都有空格",
    message="这一段每两个字之间都有空格，多见于文字识别（OCR）的结果",
    find=_spaced_out,
    severity=Severity.INFO,
    precedence=SPECIFIC,
    measured=Measured(0, 0, 0),
    wrong=("[他 已 经 走 了→他已经走了]。",),
    sound=("五行是 金 木 水 火 土。", "会 议 纪 要"),
)
