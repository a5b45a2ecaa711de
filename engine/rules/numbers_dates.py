"""Dates and times that cannot be, or that contradict themselves."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from functools import partial

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, Hit, scan
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.numerals import value_of

_START = r"(?<![\dA-Za-z.〇○零一二三四五六七八九十廿卅百千第])"
_YEAR = r"(?:\d{2,4}|[〇○零一二三四五六七八九十百]{2,5})"
_SMALL = r"(?:\d\d?|[二三四五六七八九]?十[一二三四五六七八九]?|[廿卅]?[一二三四五六七八九])"
#: A month, with its year and its day if they are there.
DATE = rf"""{_START} (?:(?P<year>{_YEAR})\s?年\s?)? (?P<month>{_SMALL})\s?月
    (?:\s?(?P<day>{_SMALL})\s?[日号](?![线楼院栋馆厅房元圆均]))?"""
_IN_DIGITS = r"""(?<![\dA-Za-z./:=_#-]) (?P<year>(?:19|20)\d\d) (?P<mark>[-/.])
    (?P<month>[01]?\d) (?P=mark) (?P<day>[0-3]?\d) (?![\dA-Za-z_]|[-/.][\dA-Za-z]|\s?版)"""
_LAST_DAY = (
    rf"(?P<month>{_SMALL})\s?月\s?{_SMALL}\s?日?\s?[至到~～—–-]\s?(?P<day>{_SMALL})\s?[日号]"
)
_YEAR_CUES = "19 20"
#: 周 is also a surname, so little may follow its day.
_WEEK = r"""(?:星期|礼拜|周(?=.(?:\W|\d|$|[上下中]午|[早晚凌傍清的在于举召开起至前发进正我])))
    (?P<weekday>[一二三四五六日天])"""
_WEEKDAYS = "一二三四五六日"

#: In these calendars any month may have 30 days, and the weekday is not the Gregorian date's.
OTHER_CALENDAR = (
    "[农阴旧夏古藏回伊俄皇黄]历|儒略|闰[一二三四五六七八九十\\d]|[正腊冬]月"
    "|月初[一二三四五六七八九十]"
)
#: A text on calendars or on checking input names an impossible date on purpose.
_ON_PURPOSE = (
    "不存在|[没哪]有\\s?[\\d二四六九十]|[无有]效|非法|不?合法|不合理|错误|[有笔]误|[报出写]错"
    "|异常|溢出|校验"
    "|[例比]如|这一?天.{0,3}[没不]|虚构|误[写作为]|不可能"
)
_DAY_PART = "凌晨|清晨|早晨|早上|上午|中午|下午|傍晚|晚上|晚间|夜里|夜间|深夜|[今明昨当][晚早]"
#: The first year that was Gregorian throughout, and the year before the Republic's first.
_GREGORIAN, _REPUBLIC = 1583, 1911


def year_of(hit: Hit, group: str = "year") -> int | None:
    """The Gregorian year, if the text gives it."""
    year = value_of(hit[group])
    # Taiwan mostly leaves the name of its era unsaid.
    if (
        year
        and year < 150
        and (re.fullmatch(r"1\d\d", hit[group]) or hit.before.rstrip().endswith("民国"))
    ):
        return year + _REPUBLIC
    return year if year and _GREGORIAN <= year <= 9999 else None


def _dates(context: Context) -> Iterator[Hit]:
    yield from scan(context, "月", DATE)
    yield from scan(context, "月", rf"{_START} (?:(?P<year>{_YEAR})\s?年\s?)? {_LAST_DAY}")
    yield from scan(context, _YEAR_CUES, _IN_DIGITS)


def _impossible_dates(context: Context) -> Iterator[Fault]:
    for hit in _dates(context):
        month, day = value_of(hit["month"]) or 0, value_of(hit["day"])
        if 1 <= month <= 12 and (day is None or 1 <= day <= 28):
            continue
        problem = _problem(hit, month, day)
        if problem and not re.search(_ON_PURPOSE, hit.sentence):
            yield hit.fault(detail=problem)


def _problem(hit: Hit, month: int, day: int | None) -> str:
    year = year_of(hit)
    if "月" not in hit[0] and (not month or not day or ("." in hit[0] and not _is_dated(hit))):
        return ""
    if re.search(r"(?:[编型序批账帐单]号|版本号?)[是为：:]?\s?$", hit.before):
        return ""
    if not 1 <= month <= 12:
        # 24月 is a length of time, and so is 13月 in 2020年13月薪.
        is_date = day is not None or (year and not hit.after.startswith(("薪", "龄")))
        return "月份只有 1 到 12" if is_date else ""
    if not day:
        return "日期从 1 日算起"
    # Old dates in Chinese numerals are lunar, whether or not they say so.
    may_be_lunar = not (year or hit["month"].isdecimal()) or re.search(OTHER_CALENDAR, hit.sentence)
    _, last = monthrange(year or 2000, month)
    if day <= last or (may_be_lunar and day <= 30):
        return ""
    if month == 2 and day == 29:
        return f"{year} 年不是闰年，2 月只有 28 天"
    return f"{month} 月{'最多' if month == 2 else '只有'} {29 if month == 2 else last} 天"


def _is_dated(hit: Hit) -> bool:
    """2023.2.30 may be a version."""
    return bool(re.search(r"(?:日期|时间|[于至到止自])[：:]?\s?$", hit.before))


def _impossible_times(context: Context) -> Iterator[Fault]:
    pattern = rf"""{_START} (?<![:：]) (?P<hour>{_SMALL}|两) (?:
          \s?[点时] (?: \s?零?(?P<minute>{_SMALL})\s?分(?![之钟])
                       (?:\s?(?P<second>{_SMALL})\s?秒)? )?
        | [:：](?P<mm>\d\d) (?:[:：](?P<ss>\d\d))? (?![\d:：A-Za-z]) )"""
    for hit in scan(context, "点 时 : ：", pattern):
        hour = value_of(hit["hour"]) or 0
        minute = value_of(hit["minute"] or hit["mm"]) or 0
        second = value_of(hit["second"] or hit["ss"]) or 0
        if hour <= 12 and minute < 60 and second <= 60:
            continue
        # Without these it may be a score, a ratio, or points: 八十五点五分, 98:75, 涨了30点.
        is_timed = re.search(
            rf"(?:{_DAY_PART}|\d\s?日|时间[是为：:]?)的?\s?$", hit.before
        ) or re.match(r"\s?(?:准时|开会|出发|发车|起飞|到达|集合)", hit.after)
        is_clock = hit["minute"] and (minute >= 10 or (hit["hour"].isdecimal() and hour < 30))
        if not (is_timed or is_clock):
            continue
        if minute >= 60 or second > 60:
            problem = "分和秒最大是 59"
        elif hour > 24 or (hour == 24 and minute and not is_timed):
            problem = "一天只有 24 小时" if hour > 24 else ""
        else:
            morning = hour < 24 and re.search(r"(凌晨|清晨|早晨|早上|上午)\s?$", hit.before)
            problem = f"{hour} 点不在{morning[1]}" if morning else ""
        if problem and not re.search(
            f"{_ON_PURPOSE}|[耗用历费计]时|[经纬]|总时间|时长|小时", hit.sentence
        ):
            yield hit.fault(detail=problem)


def _wrong_weekdays(context: Context) -> Iterator[Fault]:
    gap, cues = r"[\s，,（(]{0,3}", "星期 礼拜 周"
    day_part = rf"(?:是|为|{_DAY_PART})?"
    for hit in (
        *scan(context, cues, DATE + gap + day_part + gap + _WEEK),
        *scan(context, cues, _IN_DIGITS + gap + _WEEK),
        *scan(context, cues, _WEEK + r"\s?[（(]" + DATE + "(?=[）)])"),
        # Taiwan's way.
        *scan(context, "日（ 日(", DATE + r"[（(](?P<weekday>[一二三四五六日])[）)]"),
    ):
        year, month, day = year_of(hit), value_of(hit["month"]), value_of(hit["day"])
        # 周一至周五 gives opening hours.
        is_span = re.match(r"\s?[至到~～—、和及与-]\s?(?:星期|礼拜|周|[一二三四五六日])", hit.after)
        if not (year and month and day) or is_span or re.search(OTHER_CALENDAR, hit.sentence):
            continue
        try:
            right = _WEEKDAYS[date(year, month, day).weekday()]
        except ValueError:
            continue
        if right != hit["weekday"].replace("天", "日"):
            yield hit.fault("weekday", right, detail=f"{year} 年 {month} 月 {day} 日是星期{right}")


_rule = partial(Rule, severity=Severity.WARNING, precedence=BELOW_SPELLING)
IMPOSSIBLE_DATE = _rule(
    "number/date",
    "不存在的日期",
    message="没有“{wrong}”这个日期：{detail}",
    find=_impossible_dates,
    measured=Measured(0.08, 7, 7),
    wrong=("报名截至[4月31日→?]。", "合同于[2023年2月29日→?]生效。"),
    sound=("合同于2024年2月29日生效。", "他生于农历二月三十日。"),
)
IMPOSSIBLE_TIME = _rule(
    "number/time",
    "不存在的时刻",
    message="“{wrong}”这个时刻有误：{detail}",
    find=_impossible_times,
    measured=Measured(0.01, 1, 1),
    wrong=("列车[14点75分→?]发车。", "会议定于上午[15点→?]开始。"),
    sound=("列车14点45分发车。", "主队以98:75获胜。"),
)
WEEKDAY = _rule(
    "number/weekday",
    "星期与日期不符",
    message="星期与日期不符：{detail}，请核对是哪一个写错了",
    find=_wrong_weekdays,
    measured=Measured(0.08, 7, 7),
    wrong=("会议定于2024年3月1日（星期[四→五]）召开。",),
    sound=("会议定于2024年3月1日（星期五）召开。",),
)
