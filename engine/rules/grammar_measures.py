"""A measure word that its noun does not take: 一条马."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, Hit, in_script, is_traditional, scan, tagged
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.tables.word_tables import MEASURES, measures

_ADJECTIVE = (
    "(?:[大小新旧老好破红白黑黄绿蓝]|(?:[很挺]?[\u4e00-\u9fff]{2}|[很挺][\u4e00-\u9fff])的)"
)
# After 这 and 那 some are other words: 这只是, 这把书拿走, 那本是, 那头.
_PHRASE = rf"""(?<![第\d.之〇零一二三四五六七八九十百]) (?<!第\s)
    (?P<count>[一两二三四五六七八九十百千几]{{1,4}}|\d{{1,4}}\s?|[这那每哪](?![只把本头首间台]))
    (?P<measure>[{MEASURES}]) (?=(?P<rest>[\u4e00-\u9fff]{{1,10}}))"""
#: These count pictures, writings and affairs, which a clause may describe.
_OF_REPORTS = "张幅篇本册首条件封"
#: In Taiwan these go with far more nouns: 一隻魚, 一支手錶, 一間醫院.
_WIDER_IN_TAIWAN = "只支枝台间颗件座"
#: How a clause goes on after its noun. A tag cannot tell: 树 is a verb too, in 一棵字典树.
_GOES_ON = re.compile(
    "[了吗呢吧啊]$|[在是就都也还又正从被把给向往很真太已没不]."
    "|[跑走飞游站躺坐放摆挂停掉落开驶冲跳爬叫死丢送][了着著过来去在到进出得给上下]"
)
_NOUN_LENGTHS = (4, 3, 2, 1)


def _wrong_measures(context: Context) -> Iterator[Fault]:
    for hit in scan(context, " ".join(MEASURES), _PHRASE):
        rest = hit["rest"]
        adjective = re.match(_ADJECTIVE, rest)
        nouns = (
            (at, rest[at : at + length])
            for at in ((0, adjective.end()) if adjective else (0,))
            for length in _NOUN_LENGTHS
        )
        at, noun = next(((at, noun) for at, noun in nouns if noun in measures()), (0, ""))
        if noun and hit["measure"] not in "".join(measures()[noun]) and _is_counted(hit, at, noun):
            if hit["measure"] in _WIDER_IN_TAIWAN and is_traditional(context, hit.run, hit.start):
                continue
            usual = measures()[noun].usual[:2]
            written = hit.written("rest")[at : at + len(noun)]
            fixes = (in_script(context, hit.run, f"一{each}", hit.start)[1] for each in usual)
            yield hit.fault("measure", *fixes, detail=written)


def _is_counted(hit: Hit, at: int, noun: str) -> bool:
    """Whether the words are a number, a measure word and a whole noun phrase."""
    lead, after = hit.before[-6:], hit.after
    start = len(lead) + len(hit[0])
    words = tagged(lead + hit[0] + after[: at + len(noun) + 6])
    edges = {offset for offset, _, _ in words} | {words[-1][0] + len(words[-1][1])}
    end = start + at + len(noun)
    # 统一条件 and 唯一台词 have no number. A word may well hold all three parts: 一条龙.
    if not {len(lead), start, end} <= edges or any(start + at < edge < end for edge in edges):
        return False
    if at > 1 and not any(
        offset >= start and tag[0] in "az" for offset, _, tag in words if offset < start + at
    ):
        return False
    following = next(((word, tag) for offset, word, tag in words if offset == end), None)
    if following is None:
        return True
    word, tag = following
    if word in ("、", "和", "与", "及", "或"):
        # Joined nouns may modify a later one: 一张猫和狗的合影.
        return bool(re.match(r"\s?[一两二三四五六七八九十几\d]", after[at + len(noun) + 1 :]))
    if word in "，。！？；,.!?;…”」":
        return True
    # So may a whole clause: 一张猫在睡觉的照片.
    clause = re.split("[，,]", after[at + len(noun) :])[0]
    is_verb = (
        tag[0] == "v"
        and len(word) > 1
        and re.match("[^出起上下进过回].{0,2}[了着著过来去在到]", clause)
    )
    goes_on = is_verb or (_GOES_ON.match(clause) and (len(word) == 1 or tag[0] in "vdp"))
    return bool(goes_on) and not ("的" in clause and hit["measure"] in _OF_REPORTS)


MEASURE_WORD = Rule(
    "grammar/measure-word",
    "量词与名词不搭配",
    message="量词不当：“{detail}”通常用“{right}”，不用“{wrong}”",
    find=_wrong_measures,
    severity=Severity.HINT,
    precedence=BELOW_SPELLING,
    measured=Measured(0.24, 20, 22),
    wrong=("草原上跑来一[条→匹]马。", "他买了三[张→本]书。"),
    sound=("门前是一条马路。", "他买了三张书签。"),
)
