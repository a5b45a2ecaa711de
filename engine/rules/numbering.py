"""Typed numbering that skips or repeats. A list that the markup numbers has none in its text."""

from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule


def _breaks(context: Context) -> Iterator[Fault]:
    from zhtypo.prose.office.text import NUMBERED_END
    from zhtypo.rules._items import items
    from zhtypo.rules._sequences import breaks

    source, is_word = context.document.source, context.document.syntax.name == "docx"
    for each in breaks(items(context), source):
        item, previous = each.item, each.previous
        # Word turns some typed numbers into automatic ones, and so hides them.
        if (
            is_word
            and not each.is_repeat
            and source.find(NUMBERED_END, previous.offset, item.offset) >= 0
        ):
            continue
        if each.is_repeat:
            detail = f"序号重复：上一个也是“{previous.label}”"
        else:
            detail = f"序号不连续：“{previous.label}”之后是“{item.label}”"
        right = item.numeral_for(each.expected)
        yield Fault(item.run, item.start, item.end, (right,) if right else (), detail=detail)


SEQUENCE = Rule(
    "numbering/sequence",
    "标题、条款或图表的序号跳号、重号",
    message="{detail}",
    find=_breaks,
    severity=Severity.INFO,
    precedence=BELOW_SPELLING,
    needs_whole=True,
    wrong=("一、总则\n二、范围\n[四→三]、附则", "图2-1 结构\n图2-2 流程\n图2-[2→3] 结果"),
    sound=(
        "一、总则\n（一）目的\n（二）依据\n二、范围\n（一）对象",
        "第一章 绪论\n第三章介绍了方法。\n第二章 背景",
    ),
)
