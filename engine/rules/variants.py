"""Variant words (异形词), after GF 1001-2001, the mainland's list of recommended forms."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, in_script, is_traditional, whole_words
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule
from zhtypo.tables.word_tables import IDIOM, variants
from zhtypo.text.patterns import Patterns
from zhtypo.text.script import fold
from zhtypo.text.words import is_word, word_edges


def _find(context: Context, is_wanted: Callable[[str], bool]) -> Iterator[Fault]:
    for run, start, end in whole_words(context, _patterns()):
        word = fold(run.text[start:end])
        right, in_traditional = variants()[word]
        if (
            (in_traditional or not is_traditional(context, run, start))
            and is_wanted(word)
            and not _may_part(run.text, start, end)
        ):
            yield Fault(run, start, end, (in_script(context, run, right, start),))


def _may_part(text: str, start: int, end: int) -> bool:
    """Whether the second of two characters may belong with the next: 红笔|划掉, 模模|胡胡."""
    pair = fold(text[end - 1 : end + 1])
    return end - start == len(pair) == 2 and (is_word(pair) or pair[0] == pair[1])


def _mixed(context: Context) -> Iterator[Fault]:
    # An editor may have read only a part, but it knows the text of every sentence.
    sentences = cache(lambda: list(map(fold, context.document.texts)))

    @cache
    def has_both(word: str) -> bool:
        right = variants()[word].recommended
        places = ((text, text.find(right)) for text in sentences() if right in text)
        return any({at, at + len(right)} <= word_edges(text) for text, at in places)

    return _find(context, lambda word: len(word) < IDIOM and has_both(word))


@cache
def _patterns() -> Patterns:
    return Patterns(list(variants()))


_STANDARD = "《第一批异形词整理表》（GF 1001—2001）"
_rule = partial(Rule, severity=Severity.HINT, precedence=BELOW_SPELLING, listable=True)
MIXED = _rule(
    "consistency/variant",
    "同一个异形词用了两种写法",
    message="文中“{wrong}”与“{right}”并用，" + _STANDARD + "推荐“{right}”",
    find=_mixed,
    measured=Measured(2.6, 46, 50),
    wrong=("先数笔画，再按[笔划→笔画]排序。",),
    sound=("先数笔划，再按笔划排序。",),
)
IN_IDIOM = _rule(
    "consistency/variant-idiom",
    "成语用了不推荐的词形",
    message="“{wrong}”是异形词，" + _STANDARD + "推荐“{right}”",
    find=lambda context: _find(context, lambda word: len(word) >= IDIOM),
    measured=Measured(0.49, 15, 15),
    wrong=("他总爱[指手划脚→指手画脚]。",),
    sound=("他总爱指手画脚。",),
)
RECOMMENDED = _rule(
    "consistency/recommended",
    "异形词只用推荐词形",
    message="“{wrong}”是异形词，" + _STANDARD + "推荐“{right}”",
    find=lambda context: _find(context, lambda word: len(word) < IDIOM),
    optional=True,
    wrong=("名单按姓氏[笔划→笔画]排序。",),
    sound=("名单按姓氏笔画排序。", "他用红笔划掉了一行。"),
)
