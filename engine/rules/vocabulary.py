"""House style: the words of the mainland, or those of Taiwan."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, in_script, is_traditional, whole_words
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule
from zhtypo.tables.word_tables import regional_words
from zhtypo.text.patterns import Patterns
from zhtypo.text.script import fold, to_simplified

#: Words of both regions, and names, that have a regional word in them.
_SHARED = ("软体动物", "软体家具", "字节跳动", "黑客松", "命令行之")


def _regional(context: Context) -> Iterator[Fault]:
    if context.settings.vocabulary == "any":
        return
    to_taiwan = context.settings.vocabulary == "taiwan"
    words, patterns = _table(to_taiwan)
    for run, start, end in whole_words(context, patterns):
        right = words.get(fold(run.text[start:end]))
        # A title is quoted as it is.
        if not right or re.search("《[^》]*$", run.text[max(start - 40, 0) : start]):
            continue
        if not to_taiwan:
            right = in_script(context, run, right, start)
        elif not is_traditional(context, run, start):
            right = to_simplified(right)
        yield Fault(run, start, end, (right,), detail="台湾" if to_taiwan else "大陆")


@cache
def _table(to_taiwan: bool) -> tuple[Mapping[str, str], Patterns]:
    words = {fold(word): right for word, right in regional_words(to_taiwan).items()}
    return words, Patterns([*words, *_SHARED])


REGIONAL = Rule(
    "consistency/vocabulary",
    "与所选地区不符的用语",
    message="“{wrong}”在{detail}通常说“{right}”",
    find=_regional,
    severity=Severity.INFO,
    precedence=BELOW_SPELLING,
    listable=True,
    example_settings={"vocabulary": "mainland"},
    wrong=("请先安装这个[软体→软件]。",),
    sound=("章鱼是软体动物。",),
)
