"""Characters of the other script, and words that a bad conversion left: 问題, 頭發."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise

from zhtypo.rules.context import Context, ExpectedScript
from zhtypo.rules.rule import Fault, Rule
from zhtypo.tables.orthography import orthography
from zhtypo.tables.traditional import conversion
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.patterns import Patterns
from zhtypo.text.ranges import Span
from zhtypo.text.script import KANA, QUOTED, convert, to_simplified
from zhtypo.text.words import encodable, word_edges

#: So many words of the other script, with none of the document's own between, are a quotation.
_QUOTED_WORDS = 3
#: A heading or a table cell has at most this many characters beside its word.
_LABEL_MARGIN = 2
#: jieba's tags for people, places and organisations.
_NAME_TAGS = ("nr", "ns", "nt")
#: As words of their own these belong to both scripts: in 老么, in 詩云, and in names.
_SOUND_ALONE = frozenset("么云于丰筑")

_CLAUSE = re.compile(f"[{HAN_RANGES}]+")
_ABOUT_SCRIPTS = re.compile(
    "[简簡繁][体體]|正體|[异異][体體]字|[简簡]繁|繁[简簡]|[简簡]化字|日[文语語]|[汉漢]字"
)


def _mixed(context: Context) -> Iterator[Fault]:
    if expected := context.script:
        yield from _find(context, expected, _foreign(expected).search, mixed=True)


def _misconverted(context: Context) -> Iterator[Fault]:
    if expected := context.script:
        yield from _find(context, expected, _misconversions(expected.traditional).find, mixed=False)


def _find(
    context: Context, expected: ExpectedScript, hint: Callable[[str], object], *, mixed: bool
) -> Iterator[Fault]:
    """`hint` cheaply rules out most sentences. The other script may be meant, so no fix is safe."""
    for sentence in context.document.sentences:
        if not hint(text := sentence.text) or not context.is_chinese(text):
            continue
        for start, end in _in_sentence(encodable(text), expected):
            word = text[start:end]
            right = context.speller.spell(word) if expected.traditional else convert("tw2s", word)
            if right != word and bool(_foreign(expected).search(word)) == mixed:
                yield Fault(sentence, start, end, (right,))


# An editor weighs the same sentences again after each edit.
@lru_cache(maxsize=4096)
def _in_sentence(text: str, expected: ExpectedScript) -> tuple[Span, ...]:
    if _ABOUT_SCRIPTS.search(text) or KANA.search(text):
        return ()
    quoted = [
        range(*match.span())
        for match in QUOTED.finditer(text)
        if _foreign(expected).search(match[0]) and not _own(expected).search(match[0])
    ]
    has_own = _own(expected).search(text) is not None
    if not (has_own or expected.strict) and len(_foreign(expected).findall(text)) >= _QUOTED_WORDS:
        return ()
    found: set[Span] = set()
    for clause in _CLAUSE.finditer(text):
        at = clause.start()
        if not any(at in each for each in quoted):
            # In a sentence of the expected script only a bare word is cited, and not as an opening.
            opens = text[at - 1 : at] in "，" and text.startswith("，", clause.end())
            margin = -opens if has_own else _LABEL_MARGIN
            found.update((at + a, at + b) for a, b in _in_clause(clause[0], expected, margin))
    return tuple(sorted(found))


def _in_clause(clause: str, expected: ExpectedScript, margin: int) -> list[Span]:
    """A clause with no more than `margin` characters beside its one foreign word is a label."""
    foreign, misconverted = _doubtful_words(clause, expected)
    if foreign and not _own(expected).search(clause):
        start, end = foreign[0][0], foreign[-1][1]
        if expected.strict:
            return [(start, end)]
        # One word in a longer clause is a mistake. A label or a cited term may be meant.
        if expected.mixed or len(foreign) > 1 or len(clause) <= end - start + margin:
            return []
    groups = [[word] for word in foreign] if expected.strict else _runs(clause, foreign, expected)
    return [
        word
        for words in (*groups, *([word] for word in misconverted))
        if len(words) < _QUOTED_WORDS and not any(_is_name(clause, w, expected) for w in words)
        for word in words
    ]


def _doubtful_words(clause: str, expected: ExpectedScript) -> tuple[list[Span], list[Span]]:
    """Those with a character of the other script, and those that were converted badly."""
    places = [match.start() for match in _foreign(expected).finditer(clause)]
    listed = _misconversions(expected.traditional).find(clause)
    if not (places or listed):
        return [], []
    simplified = to_simplified(clause)
    edges = sorted(word_edges(simplified) | {0, len(clause)})
    readings = [simplified]
    if expected.traditional:
        # In context some are sound: 皇后, 千鈞一髮, and 划龍舟, which the segmenter parts.
        meant = conversion().of_text(simplified)
        readings = [meant, conversion().of_word(simplified)]
        listed = [(start, end) for start, end in listed if clause[start:end] != meant[start:end]]
    places = [at for at in places if all(clause[at] != each[at] for each in readings)]
    foreign = [
        (start, end)
        for start, end in pairwise(edges)
        if any(start <= at < end for at in places) and clause[start:end] not in _SOUND_ALONE
    ]
    return foreign, [(start, end) for start, end in listed if start in edges and end in edges]


def _runs(clause: str, words: list[Span], expected: ExpectedScript) -> Iterator[list[Span]]:
    """The words in groups, parted by characters of the expected script."""
    run: list[Span] = []
    for word in words:
        if run and _own(expected).search(clause, run[-1][0], word[1]):
            yield run
            run = []
        run.append(word)
    yield run


def _is_name(clause: str, span: Span, expected: ExpectedScript) -> bool:
    """A name may keep the script of its owner, as 張國榮 does in Simplified text."""
    import rjieba

    simplified = to_simplified(clause)
    word, start, end = next(each for each in rjieba.tokenize(simplified) if each[2] > span[0])
    if _own(expected).search(clause, start, end):
        return False
    named = rjieba.tag(word, False)[0][1].startswith(_NAME_TAGS)
    if rjieba.has_word(word):
        return named and len(word) > 2
    # The segmenter also glues common characters into unknown words, with no surname at their head.
    return named or len(_foreign(expected).findall(clause, start, end)) > 1


def _own(expected: ExpectedScript) -> re.Pattern[str]:
    return _only_in(expected.traditional)


def _foreign(expected: ExpectedScript) -> re.Pattern[str]:
    return _only_in(not expected.traditional)


@cache
def _only_in(traditional: bool) -> re.Pattern[str]:
    """Matches a character that the script does not share with the other."""
    lists = orthography()
    return re.compile(f"[{lists.traditional_only if traditional else lists.simplified_only}]")


@cache
def _misconversions(traditional: bool) -> Patterns:
    lists = orthography()
    words = lists.misconverted_traditional if traditional else lists.misconverted_simplified
    return Patterns(words.split())


MIXED = Rule(
    "script/mixed",
    "简体里夹着繁体字，或反之",
    message="“{wrong}”疑为“{right}”：简繁混用",
    find=_mixed,
    listable=True,
    wrong=("这个[问題→问题]已经解决了。",),
    sound=("这个问题已经解决了。他在信里写道：“這個問題很難。”",),
)
CONVERSION = Rule(
    "script/conversion",
    "简繁转换时选错的字",
    message="“{wrong}”疑为“{right}”：简繁转换有误",
    find=_misconverted,
    listable=True,
    wrong=("她的[頭發→頭髮]已經很長了。",),
    sound=("這個問題是我們發現的。",),
)
