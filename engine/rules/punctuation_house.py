"""House style: the `spacing` and `quotes` settings."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.prose import Run
from zhtypo.prose.paths import may_be_in_path
from zhtypo.rules._punctuation import HAN, PRECEDENCE, is_typed, matches, prose
from zhtypo.rules._punctuation_pairs import pairing
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule
from zhtypo.text.han import has_han
from zhtypo.thresholds import CERTAIN

_CORNER = dict(zip("“”‘’", "「」『』", strict=True))
_CURLY = {corner: curly for curly, corner in _CORNER.items()}
#: A number that heads a title or a caption is set off by a space in any style.
_HEADING = r"(?:[图圖表例]|附[录錄]|步[骤驟])? ?[A-Z]?[\d.-]*|第 ?\w{1,4} ?[章节節条條]"


def _spacing(context: Context) -> Iterator[Fault]:
    if context.settings.spacing == "any" or context.document.syntax.name == "pdf":
        return
    # Many who write 用 Python also write 3个, so a document's habit is judged for each.
    habits = {each: _wants_space(context, each) for each in ("A-Za-z", "0-9")}
    if spaced := "".join(each for each, wanted in habits.items() if wanted):
        yield from _missing(context, f"[{spaced}]")
    if tight := "".join(each for each, wanted in habits.items() if wanted is False):
        yield from _unwanted(context, f"[{tight}]")


def _wants_space(context: Context, latin: str) -> bool | None:
    if context.settings.spacing != "consistent":
        return context.settings.spacing == "always"
    text = "\n".join(context.document.texts)
    spaced, tight = (
        len(re.findall(f"(?<={HAN}){gap}(?=[{latin}])|(?<=[{latin}]){gap}(?={HAN})", text))
        for gap in (" ", "")
    )
    return None if spaced == tight else spaced > tight


def _missing(context: Context, latin: str) -> Iterator[Fault]:
    # The finding is on the Han character, which may need a space on both sides.
    for run, match in matches(context, f"{HAN}(?:(?={latin})|(?<={latin}.))"):
        text, at = match.string, match.start()
        left, right = (
            " "
            * (bool(re.match(latin, text[other : other + 1])) and _is_gap(context, run, at, other))
            for other in (at - 1, at + 1)
        )
        if left or right:
            fix = left + match[0] + right
            yield Fault(run, at, at + 1, (fix,), CERTAIN, "应加一个空格")


def _is_gap(context: Context, run: Run, one: int, other: int) -> bool:
    """Whether a space between two characters harms neither markup nor a file's name."""
    start, end = min(one, other), max(one, other) + 1
    return is_typed(context, run, start, end) and not may_be_in_path(run.text, start, end)


def _unwanted(context: Context, latin: str) -> Iterator[Fault]:
    for run, match in matches(context, f" (?:(?<={HAN} )(?={latin})|(?<={latin} )(?={HAN}))"):
        start, end = match.span()
        before = match.string[max(0, start - 40) : start]
        is_heading = re.fullmatch(_HEADING, before) and before not in "图圖表例"
        is_address = re.search(r"[/@#][!-~]*\Z", before)
        if not is_heading and not is_address and is_typed(context, run, start - 1, end + 1):
            yield Fault(run, start, end, ("",), CERTAIN, "不加空格")


def _quotes(context: Context) -> Iterator[Fault]:
    if context.settings.quotes == "any":
        return
    table = _CORNER if context.settings.quotes == "corner" else _CURLY
    for run, text in prose(context, f"[{''.join(table)}]"):
        found = pairing(text)
        # A single mark may be half of a quotation that runs over several paragraphs.
        places = [at for at in found.single if text[at] in "“”「」"]
        for start, end, _ in found.pairs:
            # English keeps its own quotes.
            if (
                not text[max(0, start - 2) : start].isascii()
                or not start
                or has_han(text[start:end])
            ):
                places += [start, end]
        for at in places:
            if text[at] in table:
                yield Fault(run, at, at + 1, (table[text[at]],), CERTAIN)


SPACING = Rule(
    "punctuation/spacing",
    "中文与字母、数字之间的空格不合 `spacing` 设置",
    message="按排版规范，中文与字母、数字之间{detail}",
    find=_spacing,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    waits_for_typing=True,
    example_settings={"spacing": "always"},
    wrong=("请先安[装→装 ]Python。",),
    sound=("请先安装 Python。",),
)

QUOTES = Rule(
    "punctuation/quotes",
    "引号的样式不合 `quotes` 设置",
    message="按排版规范，引号应使用 {right}",
    find=_quotes,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    example_settings={"quotes": "corner"},
    wrong=("大家叫他[“→「]老黄牛[”→」]。",),
    sound=("大家叫他「老黄牛」。",),
)
