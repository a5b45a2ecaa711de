"""What the models find. They give each suspect its kind, and these say what that means."""

import re
from functools import lru_cache, partial
from unicodedata import normalize

from zhtypo.findings import Severity
from zhtypo.rules.rule import Rule

_TONE_MARKS = re.compile("[\u0300\u0301\u0304\u030c]")
_LEAD = "“{wrong}”疑为“{right}”："
_of_a_model = partial(Rule, estimated=True, listable=True)


@lru_cache(maxsize=4096)
def _by_sound(wrong: str, right: str) -> str:
    from zhtypo.phonetics import reading
    from zhtypo.tables.likeness import resemblance

    typed, meant = reading(wrong), reading(right)
    if len(wrong) == len(right) and resemblance(wrong, right) is None:
        reason = "用字有误"
    # An input method knows no tones, so neither do the typos made with one.
    elif meant and _toneless(typed) == _toneless(meant):
        reason = f"同音（{meant}）"
    else:
        reason = f"音近（{typed} / {meant}）" if typed and meant else "音近"
    return _LEAD.format(wrong=wrong, right=right) + reason


def _toneless(pinyin: str) -> str:
    return _TONE_MARKS.sub("", normalize("NFD", pinyin))


SOUND = _of_a_model(
    "sound",
    "同音、音近或其他用错的字",
    message=_by_sound,
    wrong=("请先[按装→安装]驱动程序。",),
    sound=("请先安装驱动程序。",),
)
SHAPE = _of_a_model(
    "shape",
    "形近字",
    message=_LEAD + "形近",
    wrong=("我们[己经→已经]完成了全部工作。",),
    sound=("我们自己经过讨论完成了全部工作。",),
)
DE = _of_a_model(
    "de",
    "“的、地、得”混用",
    message=_LEAD + "“的、地、得”混用",
    severity=Severity.HINT,
    # Allowing 的 would silence it everywhere.
    listable=False,
    wrong=("他跑[的→得]很快。",),
    sound=("他跑得很快。",),
)
EXTRA = _of_a_model(
    "extra",
    "多字",
    message=_LEAD + "多字",
    wrong=("这是我们[的的→的]最终方案。",),
    sound=("这件事我们再商量商量。",),
)
MISSING = _of_a_model(
    "missing",
    "漏字",
    message=_LEAD + "漏字",
    wrong=("请先安装驱动[程→程序]，然后重新启动。",),
    sound=("请先安装驱动，然后重新启动。",),
)
SWAP = _of_a_model(
    "swap",
    "字序颠倒",
    message=_LEAD + "字序颠倒",
    wrong=("他是中华人民[和共→共和]国的公民。",),
    sound=("他是中华人民共和国的公民。",),
)
