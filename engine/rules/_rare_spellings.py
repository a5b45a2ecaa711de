"""Finds a rare spelling of a name or term that the project uses often."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import inf, log10
from operator import itemgetter
from typing import NamedTuple

import rjieba

from zhtypo.prose import Run
from zhtypo.rules._usage import Usage
from zhtypo.rules.context import Context
from zhtypo.rules.others import REACH, RECURRING
from zhtypo.tables import possible_names as guess
from zhtypo.tables.fluency import gains
from zhtypo.tables.resembling import Miss, Near, Resembling, find_in
from zhtypo.text.han import has_han
from zhtypo.text.script import to_simplified
from zhtypo.text.words import encodable, is_word, word_edges

#: For a spelling used once, twice or three times, the uses that make another the usual one.
#: Anything commoner is somebody else's name.
_USUAL = {1: 4, 2: 12, 3: 45}
#: The misses that are looked for, and the shortest name in which each shows. In a shorter
#: one, it is what tells two people apart: 王林 and 王玲.
_SHORTEST = {Miss.SOUND: 2, Miss.ACCENT: 3, Miss.SHAPE: 2}
_LINKS = ("、", "和", "与", "與", "跟", "不是", "而非")


class Signs(NamedTuple):
    """What speaks for a spelling's being a typo."""

    #: How much likelier the usual spelling is in this place, given its rate here, in log10.
    fit: float
    #: How much commoner it is here than in Chinese at large, in log10.
    peculiar: float
    #: The log10 of its uses.
    uses: float
    #: The share of its uses where the segmenter picks it out, and of its parts that are names.
    picked: float
    tagged: float
    has_surname: float
    #: The largest share of its uses that have the same character beside them.
    bound: float
    #: The log10 of its share in the uses of what is left without the differing end.
    whole: float
    #: How many ends of the rare spelling are ends of words.
    edges: float
    is_word: float
    has_grammar: float


#: By logistic regression on the corpus, with homophones planted in the names of its fiction.
_WEIGHTS = Signs(
    fit=0.62,
    peculiar=1.32,
    uses=0.46,
    picked=1.71,
    tagged=1.79,
    has_surname=1.32,
    bound=-1.35,
    whole=5.78,
    edges=2.15,
    is_word=-2.07,
    has_grammar=-1.54,
)
#: For about 0.3 findings in 10,000 Han of that fiction as it stands.
_ENOUGH = 12.3
#: Judgements of how much rarer these are than one homophone, in the same units.
_RARER = {Miss.SOUND: 0.0, Miss.ACCENT: 3.5, Miss.SHAPE: 4.5}
_EACH_FURTHER_CHARACTER = 3.0
#: How much more, in log10, a word's neighbours must favour it than they do the name.
_CALLED_FOR = 1.0


@dataclass(frozen=True, slots=True)
class Spelling:
    run: Run
    start: int
    end: int
    usual: str
    miss: Miss

    @property
    def text(self) -> str:
        return self.run.text[self.start : self.end]


def rare_spellings(context: Context, usage: Usage) -> Iterator[Spelling]:
    """Best first. They may overlap."""
    for near in near_usual(context):
        found = [
            each
            for each in near
            if is_rare(each, usage)
            and _score(each, signs_of(each, usage)) >= _ENOUGH
            and not _fits_as_a_word(each)
            and not any(_is_someone_else(part, each, usage) for part in near)
        ]
        yield from sorted(found, key=lambda each: _rank(each, near, usage))


def near_usual(context: Context) -> Iterator[list[Spelling]]:
    """For each sentence, what nearly spells something that recurs."""
    sentences, others = context.sentences, context.others
    texts = context.document.texts

    def find(text: str) -> Sequence[Near]:
        if others and len(sentences) == len(texts) and text == others.prose:
            return others.names_near(text)  # The index has the document's own names too.
        counts = guess.possible_names(texts)
        own = _resembling(frozenset(name for name, count in counts.items() if count >= RECURRING))
        return sorted({*own.find(text), *(others.names_near(text) if others else ())})

    for index, found in groupby(find_in([run.text for run in sentences], find), itemgetter(0)):
        yield [
            Spelling(sentences[index], *near)
            for _, near in found
            if len(near.name) >= _SHORTEST.get(near.miss, inf)
        ]


def is_rare(spelling: Spelling, usage: Usage) -> bool:
    text = spelling.text
    return (
        not usage.exceeds(text, max(_USUAL))
        and usage.uses(spelling.usual).total >= _USUAL.get(usage.uses(text).total, inf)
        and not _is_contrasted(spelling)
    )


def _rank(spelling: Spelling, near: Sequence[Spelling], usage: Usage) -> tuple[int, ...]:
    """Of 沈清辞, 清辞 and 沈清辞笑, the longest that stands as a name comes first."""
    total, contexts = usage.uses(spelling.usual)
    parts = (usage.uses(each.usual).total for each in near if each.usual in spelling.usual)
    usual, text = to_simplified(spelling.usual), encodable(spelling.run.text)
    edges = word_edges(text[: spelling.start] + usual + text[spelling.end :])
    picked, _, _ = _standing(usual, tuple(contexts))
    return (
        2 * total < max(parts),
        not {spelling.start, spelling.end} <= edges,
        picked < 0.5,
        rjieba.tag(usual)[-1][1] not in guess.NOUN_TAGS,
        -len(usual),
    )


def _is_someone_else(part: Spelling, whole: Spelling, usage: Usage) -> bool:
    """As 李鸣 is, if often named, though the project has 李明说 many times and 李鸣说 once."""
    return (
        whole.start <= part.start < part.end <= whole.end
        and part.usual in whole.usual
        and part.usual != whole.usual
        and usage.uses(part.usual).total >= usage.uses(whole.usual).total + _USUAL[1]
        and usage.uses(part.text).total > max(_USUAL)
    )


def _fits_as_a_word(spelling: Spelling) -> bool:
    """Whether it is in the dictionary, and its neighbours call for it: 伤口需要消炎."""
    sentence, usual = to_simplified(encodable(spelling.run.text)), to_simplified(spelling.usual)
    written = sentence[spelling.start : spelling.end]
    (gain,) = gains(sentence, spelling.start, spelling.end, [usual])
    by_itself = guess.commonness(usual) - guess.commonness(written)
    return is_word(written) and by_itself - gain >= _CALLED_FOR


def _is_contrasted(spelling: Spelling) -> bool:
    """Whether the writer sets the two side by side: 李明和李鸣."""
    text, usual = spelling.run.text, spelling.usual
    before, after = text[: spelling.start], text[spelling.end :]
    return any(before.endswith(usual + link) or after.startswith(link + usual) for link in _LINKS)


def signs_of(spelling: Spelling, usage: Usage) -> Signs:
    sentence = to_simplified(encodable(spelling.run.text))
    start, end = spelling.start, spelling.end
    written, usual = sentence[start:end], to_simplified(spelling.usual)
    total, contexts = usage.uses(spelling.usual)
    peculiar = log10(usage.rate(spelling.usual)) - guess.commonness(usual)
    before, after = sentence[:start][-REACH:], sentence[end : end + REACH]
    changed = [at for at in range(len(usual)) if written[at] != usual[at]]
    rest = spelling.usual
    if len(usual) > 2 and changed in ([0], [len(usual) - 1]):
        rest = rest[:-1] if changed[0] else rest[1:]
    picked, tagged, bound = _standing(usual, tuple(contexts))
    return Signs(
        fit=min(max(gains(sentence, start, end, [usual])[0] + peculiar, -4), 7),
        peculiar=min(max(peculiar, -1), 4),
        uses=min(log10(total), 1.7),
        picked=picked,
        tagged=tagged,
        has_surname=usual[0] in guess.SURNAMES,
        bound=bound,
        whole=log10(total / usage.uses(rest).total),
        edges=len({len(before), len(before + written)} & word_edges(before + written + after)),
        is_word=is_word(written),
        has_grammar=any(written[at] in guess.GRAMMAR for at in changed),
    )


def _score(spelling: Spelling, signs: Signs) -> float:
    changed = sum(a != b for a, b in zip(spelling.text, spelling.usual, strict=True))
    rarer = _RARER[spelling.miss] + _EACH_FURTHER_CHARACTER * (changed - 1)
    return sum(weight * sign for weight, sign in zip(_WEIGHTS, signs, strict=True)) - rarer


@lru_cache(4096)
def _standing(name: str, contexts: Sequence[tuple[str, str]]) -> tuple[float, float, float]:
    """`picked`, `tagged` and `bound`."""
    picked = sum(
        (len(before), len(before + name))
        in guess.by_segmenter(to_simplified(encodable(before + name + after)))
        for before, after in contexts
    )
    tags = [tag in guess.NAME_TAGS for _, tag in rjieba.tag(name)]
    sides = Counter(
        (side, each)
        for before, after in contexts
        for side, each in enumerate((before[-1:], after[:1]))
        if has_han(each)
    )
    bound = max(sides.values(), default=0)
    total = len(contexts)
    return picked / total, sum(tags) / len(tags), bound / total


@lru_cache(4)
def _resembling(names: frozenset[str]) -> Resembling:
    return Resembling(names, same_length=True)
