"""Amounts, multiples and the forms of numerals, after GB/T 15835-2011."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from zhtypo import thresholds
from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, Hit, is_traditional, scan
from zhtypo.rules.context import Context
from zhtypo.rules.numbers_dates import DATE, OTHER_CALENDAR
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.numerals import value_of

_CAPITAL = "[壹贰叁参肆伍陆柒捌玖]"
_IN_WORDS = rf"""(?<![零壹贰叁参肆伍陆柒捌玖拾佰仟万亿一二三四五六七八九十百千\d]) (?P<words>
    (?P<yuan>[壹贰叁参肆伍陆柒捌玖拾][零壹贰叁参肆伍陆柒捌玖拾佰仟万亿]{{0,24}}) [美欧港日]?[元圆]
    零?(?:(?P<jiao>{_CAPITAL})角)? 零?(?:(?P<fen>{_CAPITAL})分)? ) [整正]?"""
_IN_FIGURES = r"""(?<![\d.,，]) (?P<figure>\d{1,15}(?:[,，]\d{3}){0,4}(?:\.\d{1,6})?)
    (?![\d.]|[,，]\d)
    \s?(?P<scale>[万亿])?"""
_LABEL = r"(?:[\s：:，,（()）]|人民币|新?台币|金额|[大小]写|[即为计]|RMB|CNY|NT|[¥￥$]){1,14}"
_SCALES = {"": 1, "万": 10**4, "亿": 10**8}

_COUNTED = "[年月日号元万亿人名个次岁天米吨件条页%％]|小时|分钟|公[里斤]|[美欧]元"
_AS_DIGITS = str.maketrans("OoＯlI", "00011")
#: What is typed for 〇, but for the circle that Big5 has in its place.
_NOT_ZERO = "0０OoＯΟО"
_AS_HAN = str.maketrans(f"123456789○零{_NOT_ZERO}", "一二三四五六七八九" + "〇" * 9)


def _amounts(context: Context) -> Iterator[Fault]:
    cues, label = "壹 贰 叁 参 肆 伍 陆 柒 捌 玖 拾", f"(?P<label>{_LABEL})"
    hits = (
        *scan(context, cues, f"{_IN_WORDS} {label} {_IN_FIGURES} (?P<unit>[元圆])?"),
        *scan(context, cues, f"{_IN_FIGURES} (?P<unit>[美欧港日]?[元圆])?整? {label} {_IN_WORDS}"),
    )
    pairs = [(hit, *sums) for hit in hits if (sums := _sums(hit))]
    # In a row of sums, each stands beside its own partner and beside that of the next.
    settled = {place for hit, said, shown in pairs if said == shown for place in _places(hit)}
    for hit, said, shown in pairs:
        if settled.isdisjoint(_places(hit)):
            detail = f"“{hit.written('words')}”是 {said:,}，小写却是 {shown.normalize():,f}"
            yield hit.fault("figure", detail=detail)


def _places(hit: Hit) -> set[int]:
    return {hit.run.offsets[hit.match.start(group)] for group in ("words", "figure")}


def _sums(hit: Hit) -> tuple[Decimal, Decimal] | None:
    """In words and in figures, if they are meant as one. A comma alone may part two sums."""
    is_money = hit["unit"] or re.search("[¥￥$]|[大小]写|RMB|CNY", hit.before[-4:] + hit["label"])
    is_one = re.search("[（(即¥￥]|[大小]写", hit["label"])
    if not (is_money and is_one) or (yuan := value_of(hit["yuan"])) is None:
        return None
    jiao, fen = (value_of(hit[name]) or 0 for name in ("jiao", "fen"))
    shown = Decimal(re.sub("[,，]", "", hit["figure"])) * _SCALES[hit["scale"]]
    return Decimal(100 * yuan + 10 * jiao + fen) / 100, shown


def _multiples(context: Context) -> Iterator[Fault]:
    pattern = r"""(?:
          (?:降低|减[少小轻低]|下[降跌滑调]|缩[小短减]|削减|压低|降价|节[省约])了?
        | (?<![多至不最])(?:少|低|降|跌|短|便宜)了
        | 比[^，。]{1,12}?(?<![多至不最大高长])(?:少|低|小|短|轻|便宜) )
        (?:大?约|将?近|整整|足足|至少|超过|高?达)?了?\s?
        (?P<times> (?:[1-9]\d{0,5}(?:\.\d+)?(?:\s?[-~～到至]\s?\d+)?
        |好?[一两二三四五六七八九十百千万几数]{1,5})
        \s?[多余]?倍 ) (?![数率频速镜]|的?标准差)"""
    for hit in scan(context, "倍", pattern):
        yield hit.fault("times")


def _letters(context: Context) -> Iterator[Fault]:
    pattern = rf"""(?:^|(?<=[{HAN_RANGES}，。、：；（])|(?<=[{HAN_RANGES}]\s))
        (?=[OoＯlI]{{0,1}}[0-9]) (?=[0-9.]{{0,12}}[OoＯlI]) (?P<number>[0-9OoＯlI]{{1,12}}
        (?:\.[0-9OoＯlI]{{1,4}})?)
        (?=\s?(?:(?P<unit>{_COUNTED})|[{HAN_RANGES}，。、；）]|$))"""
    for hit in scan(context, "O o Ｏ l I", pattern):
        number = hit["number"]
        is_inside = re.fullmatch(r"[1-9][0-9.]*(?:[OＯl]+[0-9.]+)+", number)
        # 5l is litres, l2 a norm, O2 oxygen, and 0o7 octal.
        is_counted = hit["unit"] and re.fullmatch(r"(?!\d+l$|l[12]$)[1-9l].+", number)
        if is_counted or (is_inside and not re.search("[型编代序]号|码|序列", hit.before[-6:])):
            confidence = thresholds.CERTAIN if is_inside and hit["unit"] else thresholds.LIKELY
            yield hit.fault("number", number.translate(_AS_DIGITS), confidence=confidence)


def _mixed(context: Context) -> Iterator[Fault]:
    digit = f"[〇○零一二三四五六七八九{_NOT_ZERO}1-9]"
    pattern = (
        rf"(?<![\d〇○一二三四五六七八九十第之期周]) (?P<year>(?:二[〇○零{_NOT_ZERO}]|一[八九])"
        rf"{digit}{{2}}) 年"
    )
    for hit in scan(context, "一八 一九 二", pattern):
        year = hit["year"]
        if re.search(f"[{_NOT_ZERO}1-9]", year):
            confidence = thresholds.LIKELY if re.search("[1-9]", year) else thresholds.CERTAIN
            detail = "汉字年份里夹着阿拉伯数字或字母"
            yield hit.fault("year", year.translate(_AS_HAN), detail=detail, confidence=confidence)
    for hit in scan(context, "〇 ○", r"(?<!\d)(?=\d{1,3}[〇○])[12][\d〇○]{3}(?=年)"):
        right = re.sub("[〇○]", "0", hit[0])
        yield hit.fault(0, right, detail="年份里夹着汉字“〇”", confidence=thresholds.CERTAIN)
    for hit in scan(context, "月", DATE):
        if _is_mixed_date(hit):
            parts = zip((hit["year"], hit["month"], hit["day"]), "年月日", strict=True)
            right = "".join(f"{value_of(part)}{unit}" for part, unit in parts if part)
            yield hit.fault(0, right, detail="同一个日期里汉字数字与阿拉伯数字并用")


def _is_mixed_date(hit: Hit) -> bool:
    year, month, day = hit["year"], hit["month"], hit["day"]
    if len({part.isdecimal() for part in (year, month, day) if part}) < 2:
        return False
    if year and not (len(year) == 4 and (value_of(year) or 0) >= 1000):
        return False
    # Histories give a Western year, and then the lunar month and day in Chinese numerals.
    if year.isdecimal() and not month.isdecimal() and not day.isdecimal():
        return bool(day) and int(year) >= 1950 and not re.search(OTHER_CALENDAR, hit.sentence)
    return not hit.before.endswith(("每", "周", "期", "之", "这", "同", "上", "下", "前", "后"))


def _zeros(context: Context) -> Iterator[Fault]:
    pattern = """(?<![〇零一二三四五六七八九十百千万第]) (?:
          (?P<year>(?=.{0,3}零)(?:二[〇零]|一[八九])[〇零一二三四五六七八九]{2}) (?=年)
        | (?P<quantity>
        (?:[一二两三四五六七八九十]{1,3}[百千万]){1,3}〇[一二三四五六七八九十百]{1,5}) )"""
    for hit in scan(context, "零 〇", pattern):
        # The standard is the mainland's. Hong Kong writes 二零二四年.
        if is_traditional(context, hit.run, hit.start):
            continue
        if hit["year"]:
            yield hit.fault(0, hit[0].replace("零", "〇"), detail="年份里的 0 写作“〇”")
        else:
            yield hit.fault(0, hit[0].replace("〇", "零"), detail="数量里的 0 写作“零”")


_rule = partial(Rule, severity=Severity.WARNING, precedence=BELOW_SPELLING)
AMOUNT = _rule(
    "number/amount",
    "大写金额与小写金额不符",
    message="大小写金额不符：{detail}",
    find=_amounts,
    measured=Measured(0, 0, 0),
    wrong=("合同总价为人民币叁万伍仟元整（¥[53,000.00→?]）。",),
    sound=("合同总价为人民币叁万伍仟元整（¥35,000.00）。",),
)
MULTIPLE = _rule(
    "number/multiple",
    "用倍数表示减少",
    message="减少不能说“{wrong}”：减少一倍就已经是零，应改用分数或百分数",
    find=_multiples,
    measured=Measured(0.33, 30, 30),
    wrong=("成本降低了[三倍→?]。",),
    sound=("产量提高了三倍，成本降低了三成。",),
)
LETTER = _rule(
    "number/letter",
    "数字里夹着形似的字母",
    message="“{wrong}”疑为“{right}”：数字里夹着字母",
    find=_letters,
    precedence=thresholds.CERTAIN,
    measured=Measured(0.1, 9, 9),
    wrong=("该厂建于[2O19→2019]年。", "遇到危险请拨打[1l0→110]。"),
    sound=("双氧水的分子式是H2O2。", "权限写作0o755即可。"),
)
MIXED = _rule(
    "number/mixed",
    "一个日期里混用两种数字",
    message="“{wrong}”宜写作“{right}”：{detail}（GB/T 15835—2011）",
    find=_mixed,
    measured=Measured(0.28, 26, 26),
    wrong=("本办法自[二0二四→二〇二四]年起施行。", "会议于[2024年三月5日→2024年3月5日]召开。"),
    sound=("本办法自二〇二四年三月五日起施行。", "他生于1898年八月十五。"),
)
ZERO = _rule(
    "number/zero",
    "“零”与“〇”用反",
    message="“{wrong}”宜写作“{right}”：{detail}（GB/T 15835—2011）",
    find=_zeros,
    severity=Severity.INFO,
    measured=Measured(0.15, 14, 14),
    wrong=("这是[二零一二→二〇一二]年的事。", "共有[三千〇五十二→三千零五十二]人。"),
    sound=("二〇一二年共有三千零五十二人。",),
)
