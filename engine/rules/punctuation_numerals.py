"""Marks that do not belong inside a number or a date."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.prose import Run
from zhtypo.rules._punctuation import PRECEDENCE, is_traditional, matches
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule

_DIGITS = "一二三四五六七八九"
#: Units that count. Those that also number things, such as 月, 楼 and 年级, are left out.
_UNIT = (
    "年(?![级度])|天|个(?!季度)|岁|次(?![会全方])|人|[十百千万亿]|小时|分钟|秒|周|倍|成|[厘毫]?米"
    "|公?[里斤]|[吨克元块家名位句遍趟回种只本张件口亩尺寸丈杯碗辆棵颗台下声]|步(?!骤)"
)
_APPROXIMATE = f"、(?<=([{_DIGITS}两1-9])、)([{_DIGITS}两2-9])(?={_UNIT})"
#: After these, the numbers are ordinals or items of a list.
_ORDINAL = (
    r"(?:[第、初周期图表例条项款章节〇零\d.]|[一二三四五六七八九]{2}|民国|公元|光绪|康熙|乾隆"
    rf"|分别[\w ]{{0,6}})[{_DIGITS}]?十?\Z"
)
#: How far the items before and after one are looked for.
_ITEM_REACH = 3000


def _approximate(context: Context) -> Iterator[Fault]:
    for run, match in matches(context, _APPROXIMATE):
        text, start, end = match.string, match.start() - 1, match.end()
        low, high = map(_value, match.groups())
        if (high - low != 1 and (low, high) != (3, 5)) or match[1].isdigit() != match[2].isdigit():
            continue
        before = text[max(0, start - 12) : start]
        # Taiwan writes 七、八年.
        if re.search(_ORDINAL, before) or is_traditional(context, text, start):
            continue
        if before[-1:] in " 。；：" and _is_item(context, run, start):
            continue
        fix = match[1] + match[2]
        if fix.isdigit():
            fix = (_DIGITS[low - 1] + _DIGITS[high - 1]).replace("二", "两")
        yield Fault(run, start, end, (fix,))


def _value(digit: str) -> int:
    return int(digit) if digit.isdigit() else _DIGITS.index(digit.replace("两", "二")) + 1


def _is_item(context: Context, run: Run, at: int) -> bool:
    """Whether a number that opens a sentence heads an item, as in 二、三个问题."""
    number, offset = run.text[at], run.offsets[at]
    if number == "两":
        return False
    if number.isdigit() or not re.search("[，。]", run.text[at : at + 100]):
        return True
    value = _value(number)
    beside = _DIGITS[value - 2 : value - 1] + _DIGITS[value : value + 1]
    near = context.document.source[max(0, offset - _ITEM_REACH) : offset + _ITEM_REACH]
    return re.search(rf"(?:^|[\s。；：#*])[{beside}]、", near) is not None


def _date(context: Context) -> Iterator[Fault]:
    pattern = r"、(?<=(?<![\d、])((?:19|20)\d\d)、)(0?[1-9]|1[0-2])、([0-2]?\d|3[01])(?![\d、])"
    for run, match in matches(context, pattern):
        year, month, day = map(int, match.groups())
        fixes = f"{year}-{month:02}-{day:02}", f"{year}年{month}月{day}日"
        yield Fault(run, match.start(1), match.end(), fixes)


def _decimal_point(context: Context) -> Iterator[Fault]:
    unit = "[%％‰℃]|[万亿萬億]|公[里斤]|[千厘毫]?米|元|倍"
    for run, match in matches(context, rf"。(?<=\d。)(?=\d{{1,3}} ?(?:{unit}))"):
        before = match.string[max(0, match.start() - 8) : match.start()]
        if re.search(r"(?:[了达達约約为為到有是近共长長高重] ?)\d{1,4}\Z", before):
            yield Fault(run, *match.span(), (".",))


APPROXIMATE = Rule(
    "punctuation/approximate-number",
    "概数中间用了顿号",
    message="相邻两个数字连用表示概数，中间不用顿号（GB/T 15834 4.5）",
    find=_approximate,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    measured=Measured(0.5, 23, 25),
    wrong=("他在那里住了[七、八→七八]年。", "来了[二、三→二三]十个人。"),
    sound=("三、四年级的学生留下。", "请看第二、三个例子。"),
)

DATE = Rule(
    "punctuation/date",
    "年月日之间用了顿号",
    message="用数字简写的年月日之间用短横线，不用顿号（GB/T 15834 A.4）",
    find=_date,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    measured=Measured(0, 0, 0),
    wrong=("合同签于[2021、3、15→2021-03-15]。",),
    sound=("数据取自2019、2020、2021三年。",),
)

DECIMAL_POINT = Rule(
    "punctuation/decimal-point",
    "小数点写成了句号",
    message="小数点是半角的圆点，不是句号",
    find=_decimal_point,
    severity=Severity.INFO,
    precedence=PRECEDENCE,
    measured=Measured(0, 0, 0),
    wrong=("产量增长了3[。→.]5%。",),
    sound=("结果见表3。5%的样本不合格。",),
)
