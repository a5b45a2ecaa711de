"""The halves of two pairs of connectives: 只有……就."""

import re

from zhtypo.rules._frames.frame import Frame, gap, not_after
from zhtypo.rules._scan import Hit, tagged

#: After one of these, the 就 or 才 belongs to another clause.
_ONLY_IF_ENDED = (
    "才|只|方[能可]|否则|不然|如果|那么|所以|因此|但|而|[，,]这|便|就|一旦|[，,].{5,}[，,]"
)
_SO_LONG_AS_ENDED = "就|便|即|都|只|也|总|均|则|否则|不然|因为|但|这样|[，,]这|[，,].{5,}[，,]"
_QUANTITY = "[\\d一两二三四五六七八九十几半少\ufffc]"
_CAN = "能够?|会|可以|可能"


def _is_condition(hit: Hit) -> bool:
    """Whether 只有 means "only if", as in 只有努力, and not "has only", as in 只有五岁."""
    clause = hit["gap"].strip()
    is_had = re.search(f"{_QUANTITY}|的[，,]", clause[:4] + clause[-2:])
    is_conditional = re.search(
        "如果|假如|若|即使|哪怕|就算|虽然|因为|由于|只要|一旦|当", hit.before
    )
    return not (is_had or is_conditional) and (
        clause.startswith("这样") or _has_verb(re.split("[，,]", clause)[0] or "，")
    )


def _has_verb(text: str) -> bool:
    """At its start, or after a subject of one word. jieba files some phrases as idioms or nouns."""
    words = tagged(text)[:2]
    halves = (each for _, word, _ in words if len(word) == 4 for each in tagged(word[2:]))
    return any(tag[0] in "vpdil" or word == "多" for _, word, tag in (*words, *halves)) or (
        words[-1][2][0] == "a"
    )


FRAMES = (
    Frame(
        "只有",
        "(?P<a>只有)"
        f"{gap(30, _ONLY_IF_ENDED, True)}(?<![成造迁早也这那])(?P<x>就)(?:一定)?(?:{_CAN})",
        "“只有”与“才”搭配，“只要”才与“就”搭配",
        ("才",),
        lambda hit: (
            _is_condition(hit)
            and "才" not in hit.after
            and re.search(r"(?:^|[，,]|[我你他她]们?|为|\w{2}人)$", hit.before)
        ),
    ),
    Frame(
        "只要",
        f"(?P<a>只要){gap(30, _SO_LONG_AS_ENDED, True)}(?<![人刚天方英口成奴的和与及、])(?P<x>才)"
        f"(?:{_CAN})",
        "“只要”与“就”搭配，“只有”才与“才”搭配",
        ("就",),
        lambda hit: not re.search("[就便即]", hit.after) and not re.match(_QUANTITY, hit["gap"]),
    ),
    Frame(
        "尽管",
        f"(?:^|(?<=[，。；！？]))(?P<x>尽管){gap(12, '不|没|知道|了解|关于|说|[这那]')}"
        f"(?P<a>多么|怎样|如何|怎么)[^，。]{{0,10}}[，,][^，。]{{0,8}}?(?:都|也|总)",
        "“{a}”表示任何情况，应与“不管”“无论”搭配；“{x}”说的是既成的事实",
        ("不管", "无论"),
    ),
    Frame(
        "不管 无论 不论",
        "(?:^|(?<=[，。；！？]))(?P<x>不管|无论|不论)"
        f"{gap(8, '[是多怎如何什谁哪几或还和与、不没有再]')}"
        "(?P<a>非常|十分|极其|极端|很|这么|那么|如此)(?![^，。]{0,60}"
        f"(?:还是|或|与否|[不没]))[^，。]{{1,4}}[，,]",
        "“{x}”后面应是“多么”“是否”之类不确定的说法；“{a}……”是事实，应用“尽管”",
        ("尽管",),
    ),
    Frame(
        "与其",
        f"(?:^|(?<=[，。；！？]))(?P<a>与其){gap(20, '不如|宁|[他它余中]')}[，,](?P<x>也不)"
        "(?![如若])",
        "“与其”与“不如”搭配，“宁可”才与“也不”搭配",
        (),
    ),
    Frame(
        "宁可 宁愿 宁肯",
        f"(?P<a>宁可|宁愿|宁肯){gap(20, '也|与其')}[，,](?P<x>不如)",
        "“{a}”与“也不”搭配，“与其”才与“不如”搭配",
        (),
        not_after("与其"),
    ),
    Frame(
        "既然",
        f"(?P<a>既然){gap(24, '就|那|因为|由于')}[，,](?P<x>所以|因此)",
        "“既然”与“就”“那么”搭配，“因为”才与“{x}”搭配",
        ("那么",),
    ),
    Frame(
        "之所以",
        f"(?P<a>之所以){gap(24, '是|因|由于|在于')}[，,](?P<x>所以|因此)",
        "“之所以”与“是因为”搭配",
        ("是因为",),
    ),
    Frame(
        "虽然",
        f"(?P<a>虽然){gap(20, '但|却|可|不过|因|由于')}[，,](?P<x>所以|因此)(?![^。]{{0,60}}"
        "(?:但|却|可是|不过|然而))",
        "“虽然”与“但是”搭配，“因为”才与“{x}”搭配",
        ("但是",),
        lambda hit: not hit.before,
    ),
    Frame(
        "即使 即便",
        f"(?P<a>即使){gap(20, '也|都|仍|还|因|由于|如此|这样')}[，,](?P<x>但是|可是|所以)",
        "“{a}”是假设，与“也”搭配，不用“{x}”",
        test=lambda hit: not hit.before,
    ),
    Frame(
        "虽然",
        f"(?P<a>虽然){gap(20, '但|却|可|不过')}[，,](?P<x>而且)(?=[^，,。但却]{{2,12}}。"
        "(?![但可不然]))",
        "“虽然”与“但是”搭配，“不但”才与“{x}”搭配",
        ("但是",),
        lambda hit: not hit.before,
    ),
    Frame(
        "不但 不仅",
        f"(?P<a>不但|不仅){gap(20, '而|还|也|且|不|没|更|[是仅]')}[，,](?P<x>但是|可是)",
        "“{a}”与“而且”搭配，“虽然”才与“{x}”搭配",
        ("而且",),
    ),
    Frame(
        "无论 不管 不论",
        f"(?P<a>无论|不管|不论){gap(20, '都|也|总|均')}[，,](?P<x>但是|可是)(?=[^，。]{{0,8}}?"
        "(?:都|也|总))",
        "“{a}”与“都”“也”搭配，不用“{x}”",
        test=lambda hit: not hit.before,
    ),
)
