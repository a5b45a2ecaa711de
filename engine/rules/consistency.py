"""Names and words that a document, or its project, spells in more than one way."""

from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule
from zhtypo.thresholds import SURE


def _rare(context: Context) -> Iterator[Fault]:
    if not context.sentences:
        return
    from zhtypo.rules._rare_spellings import rare_spellings
    from zhtypo.rules._usage import Usage

    usage = Usage(context)
    for each in rare_spellings(context, usage):
        rare, usual = usage.uses(each.text).total, usage.uses(each.usual).total
        detail = f"“{each.usual}”出现 {usual} 次，“{each.text}”只出现 {rare} 次"
        place = usage.place(each.usual)
        yield Fault(each.run, each.start, each.end, (each.usual,), detail=detail, related=place)


def _mixed(context: Context) -> Iterator[Fault]:
    if context.sentences:
        from zhtypo.rules._mixed_forms import minority_forms

        yield from minority_forms(context)


_CHAPTER = "沈清辞推开门。雨还在下，沈清辞没有打伞。“沈清辞！”有人喊。他望着沈清辞的背影。"
NAME = Rule(
    "consistency/name",
    "名称或术语与通常的写法不一致",
    message="“{wrong}”可能是“{right}”之误：{detail}",
    find=_rare,
    severity=Severity.WARNING,
    # A model takes 肖炎 for 消炎, as it does not know the cast. Only a sure fix comes first.
    precedence=min(SURE.values()),
    listable=True,
    wrong=(_CHAPTER + "[沈清词→沈清辞]回过头来。",),
    sound=(_CHAPTER + "沈清辞和沈清词是两个人。", _CHAPTER + "沈清荷回过头来。"),
)
FORM = Rule(
    "consistency/form",
    "同一个词的两种通行写法混用",
    message="“{wrong}”与“{right}”混用，别处多写作“{right}”",
    find=_mixed,
    severity=Severity.HINT,
    precedence=BELOW_SPELLING,
    listable=True,
    wrong=("其他人先走，其他事以后再说，[其它→其他]问题明天讨论。",),
    sound=("其它人先走，其它问题明天讨论。", "他们来了，他们坐下，她们却走了。"),
)
