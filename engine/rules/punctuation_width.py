"""Half-width marks, and other stand-ins for the marks of Chinese."""

import re
from collections.abc import Iterator
from functools import cache, partial

from zhtypo.findings import Severity
from zhtypo.prose import OBJECT, Run
from zhtypo.rules._punctuation import (
    CLOSERS,
    HAN,
    OPENERS,
    POINTS,
    PRECEDENCE,
    clause_after,
    clause_before,
    is_enclosed,
    is_habit,
    is_han,
    is_traditional,
    is_typed,
    matches,
    prose,
)
from zhtypo.rules._punctuation_pairs import pairing
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.han import count_han, has_han
from zhtypo.thresholds import CERTAIN, LIKELY

_WIDE = str.maketrans(",.;:?!()﹐﹔﹕﹖﹗｡､｢｣", "，。；：？！（），；：？！。、「」")
#: A mark with no other beside it, or a row of ? and !, that is not inside a Latin word or number.
_POINT = (
    r"[,.;:?!﹐﹔﹕﹖﹗｡､](?<![,.;:?!]{2})(?:(?<=[?!])[?!]{0,2})(?![,.;:?!])"
    r"|[,.;:﹐﹔﹕﹖﹗｡､](?<![,.;:?!]{2})(?![,.;:?!])(?!(?<=[!-~]{2})[!-~])"
)
_NUMBERED = r"(?:^|[\s，。；：])(?:第?[一二三四五六七八九十]{1,3}[章节節]?|[甲乙丙丁])\Z"
_ABBREVIATION = r"(?:\b(?:etc|Inc|Ltd|Co|Corp|al|vs|Jr|No|[A-Za-z])|\d)\Z"
_ANGLED = r"[<＜〈]{2}(?<![<＜〈]{3})(\w[^<>＜＞〈〉，。]{1,40})(?<! )[>＞〉]{2}"
#: The characters with which foreign names are written.
_SOUNDS = (
    "[斯尔爾克特德姆夫娜丽麗莉尼罗羅卡拉伊玛瑪约約翰逊遜顿頓曼森恩布弗洛奥奧瑟兹茲维維马馬吐温溫莎士"
    "亚亞里利雷蒙莫丹汉漢乔喬治威廉杰傑保彼得艾爱愛安纳納福林肯诺諾戴伯托狄更]"
)
#: The two sides of a dot in what a programmer writes, as 对象.属性.
_OWNER, _MEMBER = (
    "(?:对象|物件|实例|变量|模块|[类類名包库表])\\Z",
    "[属屬]性|方法|函[数數式]|成[员員]|字段|[类表列子]",
)
#: A document with this many dots for full stops, and no 。, is set that way, as mathematics is.
_DOTTED = 3


def _width(context: Context) -> Iterator[Fault]:
    is_dotted = cache(partial(_is_dotted, context))
    for run, match in matches(context, _POINT):
        text, (start, end) = match.string, match.span()
        confidence = _doubt(text, start, end)
        if not confidence or (match[0] == "." and is_dotted()) or _is_markup(context, run, start):
            continue
        # Outside a sentence, as in a list of keywords, a program may go by the mark.
        is_sentence = re.search(r"[，。！？]|[.?!:]\Z", text[max(0, start - 200) : end + 200])
        yield _widened(context, run, start, end, confidence if is_sentence else LIKELY)
    for run, _ in prose(context, "[｢｣]"):
        for match in re.finditer("[｢｣]", run.text):
            yield Fault(run, *match.span(), (match[0].translate(_WIDE),), CERTAIN)
    yield from _brackets(context)


def _is_markup(context: Context, run: Run, at: int) -> bool:
    """Whether a colon ends a field of reStructuredText, or a term of Typst."""
    if run.text[at] != ":" or ":" in run.text[max(1, at - 80) : at]:
        return False
    offset = run.offsets[at]
    line = context.document.source[max(0, offset - 80) : offset].rpartition("\n")[2]
    return line.lstrip().startswith((":", "/ "))


def _brackets(context: Context) -> Iterator[Fault]:
    is_usual = cache(partial(is_habit, context, WIDTH.id, rf"\({HAN}"))
    for run, text in prose(context, r"\("):
        # Taiwan's press and offices use them throughout.
        if is_traditional(context, text, 0) and is_usual():
            continue
        for start, end, _ in pairing(text).pairs:
            if text[start] + text[end] == "()" and _is_aside(context, text, start, end):
                is_plain = is_han(text[start + 1]) and is_han(text[end - 1])
                is_plain &= not re.match(r"[!-~]", text[start - 1 : start])
                for at in (start, end):
                    yield _widened(context, run, at, at + 1, CERTAIN if is_plain else LIKELY)


def _widened(context: Context, run: Run, start: int, end: int, confidence: float) -> Fault:
    """A full-width mark has its own margin, so it takes the place of the spaces around it too."""
    text, wide = run.text, run.text[start:end].translate(_WIDE)
    if wide != "）" or is_han(text[end + 1 : end + 2]):
        end += text[end : end + 1] == " " and is_typed(context, run, end - 1, end + 2)
    if start > 1 and text[start - 1] == " " and is_typed(context, run, start - 2, start + 1):
        # After a number or a label, the space sets off a heading.
        start -= wide != "（" or not re.search(r"[\d.章节條条]\Z", text[start - 2])
    return Fault(run, start, end, (wide,), confidence)


def _doubt(text: str, start: int, end: int) -> float | None:
    """How sure it is that the mark should be full-width. None if it may stand."""
    mark, before, after = text[start], text[max(0, start - 40) : start], text[end : end + 40]
    left, right = before.rstrip(" ")[-1:], after.lstrip(" ")[:1]
    if not left or left in POINTS + OPENERS or (right and right in POINTS):
        return None
    if not mark.isascii():
        return CERTAIN
    follows_chinese = is_han(left) or left in CLOSERS or bool(re.search(rf"{HAN}\)\Z", before))
    # A mark after a space is being spoken of, or opens a name such as .NET.
    is_loose = (mark == "," and is_han(right)) or (mark == ":" and after[:1] == " ")
    if before[-1] == " " and (mark == "." or (after and not is_loose)):
        return None
    if not follows_chinese:
        return LIKELY if _ends_clause(mark, before, after) else None
    if re.match(r"[=/\\<>|&*+\]}]", after):
        return None
    if mark == ".":
        return _full_stop(before, after)
    if mark == ":" and _is_ratio_or_format(before, after):
        return None
    if mark in "?!" and re.match(r"[A-Za-z]+=|[a-z\[]", after):
        return None
    is_plain = is_han(before[-1]) and (not right or is_han(right))
    # Between short items a comma may stand for 、, and a colon may be part of a format.
    is_short = right and max(len(clause_before(text, start)), len(clause_after(text, end))) < 4
    return CERTAIN if is_plain and not is_short else LIKELY


def _ends_clause(mark: str, before: str, after: str) -> bool:
    """For a mark after a Latin word, a number or code."""
    if not re.search(rf"[\w%)\"{OBJECT}] ?\Z", before):
        return False
    clause, goes_on = clause_before(before, len(before)), is_han(after.lstrip(" ")[:1])
    if mark in ",;":
        # The last comma of a Latin list, as in `a, b, 等`, goes with the others.
        in_list = not has_han(clause) and before[: -len(clause)].endswith(mark)
        return goes_on and not in_list and (has_han(before) or count_han(after) > 5)
    if count_han(clause) < 2 or re.search(r"[!-~]+ [!-~]+ [!-~]+\Z", clause):
        return False
    if mark == ".":
        return not after and count_han(clause) > 3 and not re.search(_ABBREVIATION, before)
    return not after or (goes_on and mark != ":" and after[0] != " ")


def _full_stop(before: str, after: str) -> float | None:
    clause = re.split(r"[，。；：,;.]", before)[-1]
    if re.search(_NUMBERED, before):
        return None
    if not after or after[0] in CLOSERS:
        return CERTAIN if count_han(before) > 3 and not after else LIKELY
    if after[0] == " ":
        return LIKELY if count_han(before) > 3 else None
    if _is_name(before, after) or (re.search(_OWNER, before) and re.match(_MEMBER, after)):
        return None
    is_sentence = len(clause) > 3 and count_han(re.split(r"[.。]", after)[0]) > 2
    return LIKELY if is_han(after[0]) and is_sentence else None


def _is_name(before: str, after: str, least: int = 3) -> bool:
    sides = [len(re.findall(_SOUNDS, each)) for each in (before[-3:], after[:3])]
    return all(sides) and sum(sides) >= least


def _is_ratio_or_format(before: str, after: str) -> bool:
    if not after or after[0] == " ":
        return False
    return bool(
        re.search(r":\w{1,3}\Z", before)
        or re.match(r"\w{1,3}:|\w{1,6} ?[=＝]|\w{1,6}[为為是] ?\d+ ?[:：]", after)
        or (is_han(after[0]) and re.search("格式|形式|比例|之比|比值", before[-12:-1] + after[:12]))
    )


def _is_dotted(context: Context) -> bool:
    text = "\n".join([*context.document.texts, ""])
    return "。" not in text and "，" in text and len(re.findall(rf"{HAN}\.\s", text)) >= _DOTTED


def _is_aside(context: Context, text: str, start: int, end: int) -> bool:
    """Whether half-width brackets hold Chinese. Around Latin or digits they are common usage."""
    inside = text[start + 1 : min(end, start + 200)]
    if not has_han(inside) or text[start - 1 : start] in ("]", "\\"):
        return False
    around = text[max(0, start - 2) : start] + text[end + 1 : end + 3]
    if re.search(r"[=*×÷+^/]", around) and re.search(r"[-+*×÷/]", inside):
        return False
    # Taiwan's press and offices write 今(十五)日, 5日(週六) and 5歲(含).
    short = r"[\d一二三四五六七八九十日年月]+|(?:[週周]|星期)?."
    return not (re.fullmatch(short, inside) and is_traditional(context, text, start))


def _straight_quotes(context: Context) -> Iterator[Fault]:
    format, style = context.document.syntax.format, context.settings.quotes
    # Typst curls them by itself, and so do many of the programs that publish markup.
    if format == "typst":
        return
    may_be_curled = format not in ("plain", "office", "rtf", "latex", "html", "mail")
    is_usual = cache(partial(is_habit, context, STRAIGHT_QUOTES.id, rf'"(?<!=")(?={HAN})'))
    for run, text in prose(context, "[\"']"):
        # The title of an admonition or a tab is quoted whole.
        if pairing(text).single or (may_be_curled and re.fullmatch('"[^"]*"', text)):
            continue
        if may_be_curled and style == "any" and is_usual():
            return
        is_corner = style == "corner" or (style == "any" and is_traditional(context, text, 0))
        levels = ("「」", "『』") if is_corner else ("“”", "‘’")
        for quote in "\"'":
            others = text.replace(quote, " ")
            for start, end in _quotations(text, quote):
                marks = levels[is_enclosed(others, start, 200)]
                yield Fault(run, start, start + 1, (marks[0],))
                yield Fault(run, end, end + 1, (marks[1],))


def _quotations(text: str, quote: str) -> Iterator[tuple[int, int]]:
    """The pairs of `quote` that hold Chinese, and not a string of some program."""
    places = [match.start() for match in re.finditer(quote, text)]
    if len(places) % 2:
        return
    for start, end in zip(places[::2], places[1::2], strict=True):
        inside, before = text[start + 1 : end], text[max(0, start - 12) : start]
        is_code = (
            re.search(rf"(?:[!#-&(-9;-~]|(?<!{HAN}):) ?\Z", before)
            or re.match(r" ?[#-&(-+/-9<->@-~]", text[end + 1 : end + 3])
            or re.search(r"[=\\{<]", inside)
            or re.search("字符|字串|字面|[输輸]出|返回|打印|值", before)
        )
        if has_han(inside) and not is_code:
            yield start, end


def _title_marks(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, _ANGLED):
        # In AsciiDoc this is a cross reference.
        if has_han(match[1]) and context.document.syntax.name != "asciidoc":
            yield Fault(run, match.start(), match.start(1), ("《",))
            yield Fault(run, match.end(1), match.end(), ("》",))


def _name_dot(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, rf"[•・‧∙●．.](?<={HAN}{{2}}.)(?={HAN})"):
        text, (start, end) = match.string, match.span()
        before, after = text[max(0, start - 8) : start], text[end : end + 8]
        least = 3 if match[0] in ".．" else 2
        if _is_name(before, after, least) and not is_traditional(context, text, start):
            yield Fault(run, start, end, ("·",))


WIDTH = Rule(
    "punctuation/width",
    "中文句子里用了半角标点",
    message="按 GB/T 15834 第 4 章，中文句子里应使用全角标点：{right}",
    find=_width,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(901, 49, 50),
    wrong=("雨停了[,→，]我们继续赶路[.→。]", "请带好证件[(→（]原件[)→）]。"),
    sound=("预算是 1,200.50 元，10:30 开会。", "卷积神经网络(CNN)很常用。"),
)

STRAIGHT_QUOTES = Rule(
    "punctuation/straight-quotes",
    "中文用了直引号",
    message="中文的引号分前后两半，这里应为 {right}（GB/T 15834 4.8）",
    find=_straight_quotes,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    measured=Measured(259, 50, 50),
    wrong=('大家叫他["→“]老黄牛["→”]。',),
    sound=('把 mode 设为 "auto" 即可。', '写成 title="首页" 即可。'),
)

TITLE_MARKS = Rule(
    "punctuation/title-marks",
    "用小于号、大于号代替书名号",
    message="书名号应为 {right}，不能用两个尖括号代替（GB/T 15834 4.15）",
    find=_title_marks,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    measured=Measured(0, 0, 0),
    wrong=("他在读[<<→《]边城[>>→》]。",),
    sound=("用 << 左移，用 >> 右移。",),
)

NAME_DOT = Rule(
    "punctuation/name-dot",
    "外国人名里的间隔号写法不对",
    message="人名各部分之间应使用间隔号 ·（GB/T 15834 4.14）",
    find=_name_dot,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    measured=Measured(0.6, 28, 28),
    wrong=("这是查尔斯[•→·]狄更斯的小说。",),
    sound=("这是查尔斯·狄更斯的小说。", "這是查爾斯．狄更斯的小說。"),
)
