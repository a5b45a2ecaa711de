"""The user's own lists: house style, and near misses of proper names."""

from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule
from zhtypo.text.words import encodable, word_edges


def _replaced(context: Context) -> Iterator[Fault]:
    """The longest term first, on word boundaries."""
    terms = context.terms
    for sentence in context.document.sentences if terms.lists.replacements else ():
        text = encodable(sentence.text)
        if not (matches := terms.unwanted.find(text)):
            continue
        edges, wanted = word_edges(text), terms.wanted.find(text)
        for start, end in sorted(matches, key=lambda span: (span[0], -span[1])):
            rights = terms.lists.replacements[text[start:end]]
            # With 邮件 -> 电子邮件 listed, 电子邮件 must not become 电子电子邮件.
            within = any(a <= start and end <= b and b - a > end - start for a, b in wanted)
            if start in edges and end in edges and not within:
                yield Fault(sentence, start, end, rights, 1 / len(rights))


def _near_names(context: Context) -> Iterator[Fault]:
    """Each may be another name, so a person decides."""
    if names := context.terms.lists.names:
        from zhtypo.rules._near_names import near_names

        yield from near_names(names, context.document.sentences)


REPLACEMENT = Rule(
    "term/replacement",
    "替换表里不该用的词",
    message="“{wrong}”应为“{right}”：与词表不符",
    find=_replaced,
    severity=Severity.WARNING,
    precedence=3,
    listable=True,
    example_settings={"replacements": {"的士": "出租车"}},
    wrong=("我坐[的士→出租车]回家。",),
    sound=("他的士兵都回家了。",),
)
NAME = Rule(
    "term/name",
    "与所列专有名词相近的写法",
    message="“{wrong}”应为“{right}”：与词表中的名称不符",
    find=_near_names,
    severity=Severity.WARNING,
    precedence=2,
    listable=True,
    example_settings={"names": ["云杉笔记"]},
    wrong=("请打开[云山笔记→云杉笔记]。",),
    sound=("请打开云杉笔记。",),
)
