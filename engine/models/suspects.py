"""Turns a sentence's scored edits into suspects: whole words, each with ranked replacements."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

import rjieba

from zhtypo.findings import MAX_REPLACEMENTS, Kind, Signs, Suspect
from zhtypo.models import registers
from zhtypo.models.names import may_be_name, name_chance, shipped_tagger
from zhtypo.tables import shipped
from zhtypo.tables.lexicon import MAX_WORD, word_keys
from zhtypo.tables.likeness import resemblance
from zhtypo.tables.phrases import Match
from zhtypo.tables.spellings import is_accepted, is_known_misspelling, is_rejected
from zhtypo.text.edits import Edit
from zhtypo.text.han import count_han, has_han
from zhtypo.text.script import KANA
from zhtypo.text.skeleton import Skeleton
from zhtypo.thresholds import KEEP

#: A runner-up is offered if it has this share of the best edit's probability.
_LEAST_SHARE = 0.01
#: In the lexicon's units, the costs of the rarest word and of a very common one.
_RAREST, _COMMON = 180, 60
_DE = frozenset("的地得")


def find_suspects(
    sentence: str,
    skeleton: Skeleton,
    scored: Mapping[Edit, float],
    by_idiom: Collection[Edit] = (),
    phrases: Sequence[Match] = (),
) -> list[Suspect]:
    """`by_idiom` are the edits whose scores come from the `phrases` that it nearly has."""
    ranked = sorted(scored, key=scored.__getitem__, reverse=True)
    taken: dict[Edit, range] = {}
    suspects = []
    for best in ranked:
        if scored[best] < KEEP:
            break
        if any(_are_rivals(best, other) for other in taken):
            continue
        span = _word_around(best, skeleton)
        if any(span.start < other.stop and other.start < span.stop for other in taken.values()):
            continue
        taken[best] = span
        start, end = skeleton.offsets[span.start], skeleton.offsets[span[-1]] + 1
        # A Japanese word that Chinese text cites is spelled by other rules.
        if KANA.search(sentence, max(start - 1, 0), end + 1):
            continue
        options = [
            Edit(edit.start - span.start, edit.end - span.start, edit.text).apply(
                sentence[start:end]
            )
            for edit in ranked
            if span.start <= edit.start <= edit.end <= span.stop
            and _are_rivals(edit, best)
            and scored[edit] >= _LEAST_SHARE * scored[best]
        ]
        replacements = tuple(dict.fromkeys(filter(None, options)))[:MAX_REPLACEMENTS]
        # A word that stands alone, as a heading or on a button, has no context to contradict it.
        signs = _signs(sentence, skeleton.text, best, scored[best], span, phrases)
        is_alone = len(span) == count_han(skeleton.text)
        if (
            is_alone
            and rjieba.has_word(skeleton.text[span.start : span.stop])
            and not signs.is_rejected
        ):
            continue
        kind = _kind(best, skeleton.text)
        rule = f"{kind}/idiom" if best in by_idiom and kind is not Kind.DE else kind.value
        suspect = Suspect(start, end, replacements, rule, scored[best], signs=signs)
        suspects.append(suspect)
    return sorted(suspects, key=lambda suspect: suspect.start)


def _signs(
    sentence: str, text: str, edit: Edit, chance: float, word: range, phrases: Sequence[Match]
) -> Signs:
    mended, written = edit.apply(text), text[word.start : word.stop]
    return Signs(
        chance=chance,
        in_name=name_chance(text, mended, shipped_tagger()),
        may_be_name=may_be_name(text, mended, shipped_tagger()),
        is_accepted=is_accepted(sentence, text, edit, word),
        is_known_misspelling=is_known_misspelling(text, edit, word),
        is_rejected=rjieba.has_word(written) and is_rejected(text, edit, word),
        written_commonness=_commonness(written),
        meant_commonness=_commonness(mended[word.start : word.stop + len(mended) - len(text)]),
        classical_style=registers.classical_style(text, edit),
        is_cantonese=registers.is_cantonese(text, edit),
        is_listed=registers.is_listed(text, edit, phrases),
        is_regional=registers.is_regional(text, edit),
    )


@lru_cache(maxsize=4096)
def _commonness(word: str) -> float:
    """By the general dictionary alone: the corpus's counts would favour its own subjects."""
    if not 1 < len(word) <= MAX_WORD:
        return 0.0
    lexicon = shipped.lexicon()
    (row,), (found,) = lexicon.find(word_keys([word]))
    return max(_RAREST - int(lexicon.costs[row, 0]), 0) / (_RAREST - _COMMON) if found else 0.0


def _are_rivals(one: Edit, other: Edit) -> bool:
    """Edits that touch are two explanations of one fault."""
    return one.start <= other.end and other.start <= one.end


def _word_around(edit: Edit, skeleton: Skeleton) -> range:
    """The edit with the rest of the word that it makes. Never empty, before or after the edit."""
    text, growth = skeleton.text, len(edit.text) - (edit.end - edit.start)
    word_start, word_end = _word_made(edit.apply(text), edit.start, edit.end + growth)
    word_end -= growth

    def joins(outer: int, inner: int) -> bool:
        """Whether the Han at `outer` can be covered together with what lies at `inner`."""
        return (
            0 <= outer < len(text)
            and has_han(text[outer])
            and (start == end or skeleton.is_unbroken(min(outer, inner), max(outer, inner) + 1))
        )

    start, end = edit.start, edit.end
    if not edit.text and text.endswith(text[start:end], 0, start):
        word_start = min(word_start, 2 * start - end)
    while start > word_start and joins(start - 1, start):
        start -= 1
    while end < word_end and joins(end, end - 1):
        end += 1
    if min(end - start, end - start + growth) == 0:
        if joins(start - 1, start):
            start -= 1
        else:
            end += 1
    return range(start, end)


def _word_made(text: str, start: int, end: int) -> tuple[int, int]:
    """The word over a range. Of a compound such as 重新启动 or 安装包, only the part."""
    borders = [0, *accumulate(map(len, rjieba.cut(text, False)))]
    low, high = borders[bisect_right(borders, start) - 1], borders[bisect_left(borders, end)]
    parts = [
        (a, b)
        for a in range(low, min(start, end - 1) + 1)
        for b in range(max(end, start + 1, a + 2), high + 1)
        if a - low != 1
        and rjieba.has_word(text[a:b])
        and (b == high or rjieba.has_word(text[b:high]))
    ]
    return min(parts, key=lambda part: part[1] - part[0], default=(low, high))


def _kind(edit: Edit, text: str) -> Kind:
    old, new = text[edit.start : edit.end], edit.text
    if not edit.keeps_length:
        return Kind.EXTRA if len(new) < len(old) else Kind.MISSING
    if {old, new} <= _DE:
        return Kind.DE
    if old == new[::-1]:
        return Kind.SWAP
    # A character that is like the right one in no way was mostly still picked in an input method.
    return resemblance(old, new) or Kind.SOUND
