"""Ranges that run backwards."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, Hit, scan
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.numerals import value_of

_CUES = "至 到 ~ ～ 〜 — – - －"
_TO = r"\s?(?P<to>起?至|到|——|[~～〜—–－-])\s?"
_START = r"(?<![\dA-Za-z.,:：/+−－—–~～之〇零一二三四五六七八九十百千万点-])"
_NUMBER = (
    r"(?:\d{1,12}(?:,\d{3}){0,3}(?:\.\d{1,6})?"
    r"|[一二两三四五六七八九十][零一二三四五六七八九十百千]{0,6})"
)
#: Not hours, days of the month or months, which wrap round: 22时至6时, 11月至3月.
_UNIT = """(?:[%％℃]|周?岁|[美欧日港]?元|人次?|名|个月|个|天|小时|分钟|秒|公里|公?斤|[千厘毫]?米
    |千?克|吨|度|(?:[kcm]?m|[km]g|m?[lL]|[KMGT]B)(?![A-Za-z])
    |毫?升|平方米|亩|倍|次|[页条章节]|件|台|户|家|年(?![级代])|周)"""
_QUANTITIES = rf"""{_START} (?P<low>{_NUMBER}) \s?(?P<low_scale>[万亿])? (?P<unit>{_UNIT})? {_TO}
    第?(?P<high>{_NUMBER}) \s?(?P<high_scale>[万亿])? (?(unit)(?P=unit)|{_UNIT})"""
_DATES = rf"""{_START} (?:(?P<y1>\d{{3,4}})\s?年\s?)? (?P<m1>\d\d?)\s?月 (?:\s?
    (?P<d1>\d\d?)\s?[日号]?)? {_TO}
    (?=\d) (?:(?P<y2>\d{{3,4}})\s?年\s?)? (?:(?P<m2>\d\d?)\s?月)? (?:\s?(?P<d2>\d\d?)\s?[日号])?"""
_TIMES = rf"""{_START} (?P<h1>\d\d?)(?:[:：](?P<m1>\d\d)|[点时](?:\d\d?分)?) {_TO}
    (?P<h2>\d\d?)(?:[:：](?P<m2>\d\d)|[点时](?:\d\d?分)?)"""
_SCALES = {"": 1, "万": 10**4, "亿": 10**8}
#: After these a range may well fall: a change, or years that are counted back.
_FALLING = (
    "[降减跌缩落退滑倒逆递]|距今|公元前|西元前|纪元前|前\\s?$|零下|负\\s?$|BC|追溯|回溯|穿越"
    "|[变调改转]|依次|分别|[经纬]"
)
#: A range that ends this many days before it starts goes on into the next month: 3月28日至2日.
_INTO_NEXT_MONTH = 20


def _backwards(context: Context) -> Iterator[Fault]:
    hits = (
        *filter(_dates_fall, scan(context, "月", _DATES)),
        *filter(_times_fall, scan(context, ": ： 点 时", _TIMES)),
        *filter(_quantities_fall, scan(context, _CUES, _QUANTITIES)),
    )
    for hit in hits:
        if not re.search(_FALLING, hit.before[-16:]) and not re.match(
            "以?前|.{0,4}比[例值]", hit.after
        ):
            yield hit.fault()


def _dates_fall(hit: Hit) -> bool:
    y1, m1, d1, y2, m2, d2 = (int(hit[name] or 0) for name in ("y1", "m1", "d1", "y2", "m2", "d2"))
    if y2:
        # One may be a year of the Republic, and the other not.
        same_era = len(hit["y1"]) == len(hit["y2"])
        return same_era and (y2, m2 or 12, d2 or 31) < (y1, m1, d1)
    if m2 and m2 != m1:
        # A season may run into the next year, but one that names its year would name that too.
        return bool(y1 and d1 and d2) and 0 < m1 - m2 <= 3
    return bool(d2) and 0 < d1 - d2 < _INTO_NEXT_MONTH


def _times_fall(hit: Hit) -> bool:
    """Within a morning or an afternoon. Other spans may pass noon or midnight: 9:00-5:00."""
    start, end = (int(hit["h" + n]) * 60 + int(hit["m" + n] or 0) for n in "12")
    is_morning = hit.before.rstrip().endswith("上午") and end >= 8 * 60
    is_afternoon = end >= 13 * 60 and start <= 22 * 60
    return (
        end < start
        and (is_morning or is_afternoon)
        and not re.search("[次隔翌明]日|[涨跌]", hit.sentence)
    )


def _quantities_fall(hit: Hit) -> bool:
    low, high = _value(hit["low"]), _value(hit["high"])
    if not (low and high) or (hit["low_scale"] and not hit["high_scale"] and not hit["unit"]):
        return False
    low, high = low * _SCALES[hit["low_scale"]], high * _SCALES[hit["high_scale"]]
    if high >= low or hit["low"][0].isdecimal() != hit["high"][0].isdecimal():
        return False
    if hit[0].endswith("年"):
        # 2019—20年 is short for two years, and early years are often before the era.
        return high >= 1000 or (low < 50 and not hit["unit"])
    if not hit["unit"] and re.fullmatch(r"(?:19|20)\d\d", hit["low"]) and high < 100:
        return False
    if hit["to"] == "到" or re.search(r"[从由]\D{0,8}$", hit.before):
        # Said of a change as often as of a range.
        is_stated = re.search(r"(?:[在为是约]|介于)\s?$", hit.before)
        return bool(is_stated) or hit.after.startswith(("之间", "不等"))
    if hit["to"] in "-－–":
        # Also a minus, and a part of a number: 第6-1条, 4.0-2岁 in a list, 80%-20%.
        is_sum = re.search(r"[=＝+×*]", hit.sentence)
        is_split = low + high == 100 and hit[0][-1] in "%％"
        is_listed = hit["low"].endswith(".0")
        return (
            not (is_sum or is_listed or is_split)
            and hit[0][-1] not in "页条章节个"
            and high >= low / 10
            and high > 1
        )
    return True


def _value(number: str) -> float | None:
    return float(number.replace(",", "")) if number[0].isdecimal() else value_of(number)


BACKWARDS = Rule(
    "number/range",
    "起止颠倒的范围",
    message="“{wrong}”的起点在终点之后：范围应从小到大、由先到后",
    find=_backwards,
    severity=Severity.WARNING,
    precedence=BELOW_SPELLING,
    measured=Measured(0.14, 11, 12),
    wrong=("适合[12～6岁→?]的儿童。", "展期为[5月20日至5月12日→?]。"),
    sound=("供暖期为11月15日至3月15日。", "孔子生活在公元前551—479年。"),
)
