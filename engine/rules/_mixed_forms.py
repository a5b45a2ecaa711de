"""Finds the rarer of two accepted spellings of a word, where both are in use."""

from collections.abc import Iterator, Mapping
from functools import cache

from zhtypo.rules._scan import in_script, whole_words
from zhtypo.rules._usage import Usage
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault
from zhtypo.tables.spellings import SIMPLIFIED, TRADITIONAL, accepted_pairs
from zhtypo.tables.word_tables import variants
from zhtypo.text.patterns import Patterns
from zhtypo.text.script import fold
from zhtypo.text.words import word_edges

#: The usual form has at least this many times the uses of the other.
_MAJORITY = 1.5
#: Either may stand for its partner, but each has a sense of its own too, so that a careful writer
#: uses both. Model-labelled, from a reading of all the accepted pairs.
_OWN_SENSE = """
    他们 她们 它们 丰姿 串连 亟待 亟需 交与 佩戴 值勤 分岔 划线 制订 功夫 勘查 原义 叙文 土司 含意
    启航 启运 哀号 回游 壅塞 字型 孳生 定下 定于 定约 尖厉 师父 德性 急遽 成材 拖曳 拟订 指模 掉换
    掉转 摩擦 旅舍 标识 水气 水疱 诬蔑 砂土 海砂 醇厚 飘浮 飘移 火暴 疏解 赢利 省悟 秉性 稽察 精练
    结点 联接 联结 蕴涵 规画 语意 外型 造形 阵形 急驰 减振 花子 真珠 渔汛 丽词 噶喇
"""


def minority_forms(context: Context) -> Iterator[Fault]:
    usage = cache(lambda: Usage(context))

    @cache
    def uses(word: str) -> float:
        """As a word, as far as a sample tells: in 其他人, but not in 尤其他 or 当作者."""
        total, contexts = usage().uses(word)
        whole = sum(_starts_a_word(before, word, after) for before, after in contexts)
        return total * whole / max(len(contexts), 1)

    for run, start, end in whole_words(context, _patterns()):
        written = run.text[start:end]
        script = TRADITIONAL if context.is_traditional(run.text) else SIMPLIFIED
        for other, scripts in _partners()[fold(written)].items():
            usual = in_script(context, run, other)
            if (
                script in scripts
                and uses(usual)
                and uses(usual) >= _MAJORITY * max(uses(written), 1)
            ):
                yield Fault(run, start, end, (usual,), related=usage().place(usual))
                break


def _starts_a_word(before: str, word: str, after: str) -> bool:
    edges = word_edges(fold(before + word + after))
    return len(before) in edges and len(before) + 1 not in edges


@cache
def _partners() -> Mapping[str, Mapping[str, str]]:
    """The forms that may be advised for each, and in which scripts.

    Never one that the national standard rejects.
    """
    apart = set(_OWN_SENSE.split())
    partners: dict[str, dict[str, str]] = {}
    pairs = accepted_pairs()
    for (written, other), scripts in pairs.items():
        if apart.isdisjoint((written, other)) and other not in variants():
            both = set(scripts) & set(pairs.get((other, written), ""))
            partners.setdefault(written, {})[other] = "".join(both)
    return partners


@cache
def _patterns() -> Patterns:
    return Patterns(list(_partners()))
