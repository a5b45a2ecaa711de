"""A negation too many, or too few: 避免……不再."""

import re

from zhtypo.rules._frames.frame import END, Frame, gap, not_after
from zhtypo.rules._scan import Hit, tagged

_REVERSED = "“{a}”本身表示否定，再加“{x}”就把意思说反了"
_PREVENT = "避免|防止|以免|以防|杜绝|严防|谨防|预防|阻止|防范"
#: What nobody would prevent the end of. 避免用户不再信任我们 is sound.
_MISHAP = (
    "发生|出现|重演|重犯|复发|上演|犯|发作|遭受|蔓延|扩散|恶化|反弹|流失|滋生|泛滥|拥堵|沉迷|浪费"
    "|感染|丢失|生病|感冒|出错|出事|迟到|损坏|泄露|外泄|上当|受骗|受伤|受损|中毒|中暑|走弯路|重蹈"
    "|受到?[伤侵损破污感影干威]|被[盗泄破篡感污骗]"
)
_ANOTHER_CLAUSE = (
    "并|且|而|[使让令]|确保|保[证护障持]|从此|以便|才|就|(?<![今以日])后|了|时|措施|工作|[和及与]"
)


def _names_people(hit: Hit) -> bool:
    """Whether the gap is whom the ban is for, and not what is banned."""
    tags = [tag[0] for _, _, tag in tagged(hit["gap"])]
    return tags[-1] in "nr" and tags[0] not in "vpdi" and not hit.before.endswith("没有")


FRAMES = (
    Frame(
        "不再",
        f"(?P<a>{_PREVENT})(?:{gap(18, _ANOTHER_CLAUSE)})?(?:今后|以后)?(?P<x>不再)(?=(?:"
        f"{_MISHAP}|扩大|继续|产生|受到)(?![^，。]{{0,4}}的))",
        _REVERSED,
        ("再次",),
        not_after("(?:[无难]法|难以|不可|不能|的)$"),
    ),
    Frame(
        _PREVENT.replace("|", " "),
        f"(?P<a>{_PREVENT})(?:{gap(14, _ANOTHER_CLAUSE)})?"
        "(?P<x>不(?:要|会(?=再|发生))?)(?<![要决]不)"
        f"(?=再?(?:{_MISHAP})|(?<=要)[被让受])(?![^犯].{{0,2}}的)",
        _REVERSED,
        test=not_after("(?:[无难]法|难以|不可|不能|的)$"),
    ),
    Frame(
        "切忌 切勿 严禁 禁止",
        "(?P<a>切忌|切勿|严禁|禁止)(?P<x>不要|不可以?|不能|不得|不准|不许)"
        "(?![的已]|一世|[^，。]{0,6}的)",
        _REVERSED,
        test=not_after("[的被已]$"),
    ),
    Frame(
        "禁止 严禁",
        f"(?P<a>严禁|禁止){gap(8, _ANOTHER_CLAUSE + '|[的或、区期]')}(?P<x>不得|不准|不许|不要)"
        "(?![不已]|[^，。]{0,6}的)",
        _REVERSED,
        test=_names_people,
    ),
    Frame("劝阻", f"(?P<a>劝阻){gap(8, _ANOTHER_CLAUSE)}(?P<x>不要|别)", _REVERSED),
    Frame(
        "无时无刻",
        "(?P<x>(?P<a>无时无刻))(?=地?(?:都|在))(?![^，。]{0,8}不)",
        "“{a}”是“没有一刻”，后面要跟“不”才表示“时时刻刻”",
        ("每时每刻",),
    ),
    Frame(
        "否认",
        "(?:谁也不能|谁也不会|不能|不可|无法|没有人能?|谁能|难道.{0,3}能)(?P<a>否认)[，,]?"
        f"{gap(16, '[但而]')}(?P<x>不)是[^，。]{{1,20}}(?=[吗呢][？?])",
        "反问、“{a}”与“{x}”三重否定，把意思说反了",
    ),
    Frame(
        "缺乏 缺少",
        f"(?P<a>缺乏|缺少){gap(6, '[、和与及或的而且导致]')}(?P<x>不足|不够){END}",
        _REVERSED,
        test=lambda hit: (
            len(tagged(hit["gap"])) == 1 and re.search("(?:[还仍也都却于为]|^|[，,])$", hit.before)
        ),
    ),
)
