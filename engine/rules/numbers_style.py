"""The provisions of GB/T 15835-2011 that ordinary writing ignores. All are off by default."""

import re
from collections.abc import Iterator
from functools import partial

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, is_traditional, scan
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule
from zhtypo.text.han import HAN_RANGES

_NUMBER = r"\d{1,12}(?:\.\d{1,6})?"
_SIZES = {"千": 1000, "百": 100, "十": 10}


def _bare_points(context: Context) -> Iterator[Fault]:
    # After most words the point is a full stop, or the dot of a list.
    pattern = rf"[为是约至到达于了有仅=＝]\s? (?P<number>\.\d+) (?=\s?[{HAN_RANGES}%，。；、）]|$)"
    for hit in scan(context, ".", pattern):
        yield hit.fault("number", "0" + hit["number"])


def _range_units(context: Context) -> Iterator[Fault]:
    pattern = rf"""(?<![\dA-Za-z.,]) (?P<low>{_NUMBER}) \s?[~～〜—–至到-]\s? (?P<high>{_NUMBER})
        \s?(?P<unit>万亿|[万亿%％‰])"""
    for hit in scan(context, "万 亿 % ％ ‰", pattern):
        # 8000～1万 and 0～5% mean what they say.
        if 0 < float(hit["low"]) < float(hit["high"]):
            yield hit.fault("low", hit["low"] + hit.written("unit"))


def _short_years(context: Context) -> Iterator[Fault]:
    pattern = r"(?<![\d.第]) (?P<year>0\d(?=年)|\d\d(?=年\d\d?月|年[春夏秋冬底初]))"
    for hit in scan(context, "年", pattern):
        # Taiwan counts its years from 1912, and other eras are short too.
        has_era = re.search("(?:民国|昭和|平成|令和|[公西]元前?)$", hit.before)
        if not has_era and not is_traditional(context, hit.run, hit.start):
            yield hit.fault("year")


def _digits_with_units(context: Context) -> Iterator[Fault]:
    pattern = """(?<![\\d.万]) (?:[1-9]千(?:[1-9]百)?(?:[1-9]十)?|[1-9]百(?:[1-9]十)?)
        (?![\\d零克米瓦卡焦帕伏赫兆字分]|[一二三四五六七八九]|百?万)"""
    for hit in scan(context, "千 百", pattern):
        parts = re.findall(r"(\d)(\D)", hit[0])
        yield hit.fault(0, str(sum(int(digit) * _SIZES[unit] for digit, unit in parts)))


_rule = partial(Rule, severity=Severity.INFO, precedence=BELOW_SPELLING, optional=True)
BARE_POINT = _rule(
    "number/bare-point",
    "小数点前省略了 0",
    message="“{wrong}”宜写作“{right}”：纯小数应写出小数点前的 0（GB/T 15835—2011）",
    find=_bare_points,
    wrong=("相关系数为[.46→0.46]。",),
    sound=("相关系数为0.46。",),
)
RANGE_UNIT = _rule(
    "number/range-unit",
    "范围的起点省略了“万”“亿”或百分号",
    message="“{wrong}”宜写作“{right}”：范围两端都应写出“万”“亿”或百分号（GB/T 15835—2011）",
    find=_range_units,
    wrong=("预计增长[15→15%]～30%。", "造价为[13→13万]～16万元。"),
    sound=("预计增长15%～30%。", "月薪为8000～1万元。"),
)
SHORT_YEAR = _rule(
    "number/short-year",
    "年份只写了两位",
    message="年份“{wrong}”宜写全四位（GB/T 15835—2011）",
    find=_short_years,
    wrong=("他于[98→?]年7月毕业。",),
    sound=("他于1998年7月毕业，工作了25年。",),
)
DIGITS_WITH_UNITS = _rule(
    "number/digits-with-units",
    "阿拉伯数字与“千”“百”连用",
    message="“{wrong}”宜写作“{right}”：阿拉伯数字只与“万”“亿”连用（GB/T 15835—2011）",
    find=_digits_with_units,
    wrong=("到场的有[4千→4000]人。",),
    sound=("全程4千米，耗资3万元。",),
)
