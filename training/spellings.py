"""Lists the spellings that are as right as their replacements, and those known to be wrong.

CC-CEDICT gives the first: words that are read alike, where one is a variant of the other or both
have the same senses. It records common misspellings as variants too, so a form must also be in use
in edited prose of the script in question.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from pathlib import Path

import rjieba

from training.cedict import definitions
from training.corpus import Line
from training.dictionary import jieba_entries
from training.labelled import Example
from training.misspellings import misspellings
from zhtypo.tables.spellings import LONGEST, MISSPELLING, REJECTED, SIMPLIFIED, TRADITIONAL
from zhtypo.text.patterns import Patterns
from zhtypo.text.words import difference

Pair = tuple[str, str]
#: By word and by source.
Uses = dict[str, Counter[str]]

#: A form is in use if this many sources have it, or if it has this many uses and this share of the
#: pair's. Below these, most of the dictionary's variants are plain misspellings.
_LEAST_SOURCES, _LEAST_USES, _LEAST_SHARE = 4, 3, 0.1
#: Of the misspellings that the edited sources have this often, most are two sound words there.
_OFTEN_MEANT = 100
#: jieba's counts stand in for news and novels. Its small ones are often typos, so it needs more.
_LEAST_JIEBA_USES = 30
#: A word that jieba counts this often has a settled spelling.
_COMMON = 300
#: Two characters that alternate in this many of the dictionary's pairs may do so in other words.
_LEAST_ALTERNATIONS = 4
#: Two words that the dictionary defines differently are distinct, but for this pair: the second
#: is only a newer way to write the first in its senses of money.
_SPLIT_CHARACTER = ("帐", "账")
_DISTINCT = Path(__file__).with_name("distinct.txt")

_WORD = r" (?:\w+\|)?([^\x00-\x7f]+)"
_REFERENCE = re.compile("(?:variant of|also written|same as|^see)" + _WORD)
_MISTAKE = re.compile("(?:(?:erroneous|incorrect) variant of|erroneously for)" + _WORD)
_NOT_CURRENT = re.compile("erron|incorrect|old |archaic|Japanese")


def build_spellings(lines: Sequence[Line], labelled: Iterable[Example], target: Path) -> None:
    """Writes rows of `written replacement marks`, all in Simplified characters."""
    rejected = set(_rejected())
    accepted, wrong = (
        _accepted(lines),
        {*_seldom_sound(set(_misspelled(labelled)), lines), *rejected},
    )
    rows = (
        f"{' '.join(pair)} {accepted.get(pair, '')}{MISSPELLING * (pair in wrong)}"
        f"{REJECTED * (pair in rejected)}\n"
        for pair in sorted(wrong | accepted.keys())
        if len(pair[0]) <= LONGEST
    )
    target.write_text("".join(rows), encoding="utf-8", newline="\n")


def _misspelled(labelled: Iterable[Example]) -> Iterator[Pair]:
    """What native writers typed for a word, where that is no word itself."""
    defined = {each.word for each in definitions()}
    defined |= {word for word, count in _jieba_counts().items() if count >= _LEAST_JIEBA_USES}
    native = (each for each in labelled if each.source != "sighan")
    for meant, typed in misspellings((each.typed.text, each.meant.text) for each in native).items():
        yield from ((each, meant) for each in typed if each not in defined)


def _seldom_sound(pairs: set[Pair], lines: Iterable[Line]) -> Iterator[Pair]:
    """是用 is typed for 使用, but far more often it is meant."""
    patterns, texts = (
        Patterns({typed for typed, _ in pairs}),
        (e.skeleton for e in lines if e.is_edited),
    )
    uses = Counter(text[start:end] for text in texts for start, end in patterns.find(text))
    return (pair for pair in pairs if uses[pair[0]] < _OFTEN_MEANT)


def _rejected() -> Iterator[Pair]:
    """What the dictionary calls erroneous, and its variants of common words that nobody prints."""
    counts = _jieba_counts()
    for variant, word in _variants():
        if counts[variant] < _LEAST_JIEBA_USES and counts[word] >= _COMMON:
            yield variant, word
    for each in definitions():
        for sense in each.senses:
            match = _MISTAKE.search(sense)
            if match and 1 < len(each.word) == len(match[1]) and each.word != match[1]:
                yield each.word, match[1]


def _accepted(lines: Iterable[Line]) -> dict[Pair, str]:
    """Each written form and replacement, with the scripts that accept it."""
    counts = _jieba_counts()
    variants = _variants()
    pairs = {*variants, *_synonyms()}
    pairs |= set(_by_analogy(pairs, counts))
    pairs = {(a, b) for pair in pairs for a, b in permutations(pair) if len(a) > 1}
    uses = _count_uses(lines, {word for word, _ in pairs})
    distinct, not_simplified = _read_distinct()

    def scripts(written: str, other: str) -> str:
        used = {s for s, each in uses.items() if _is_in_use(each[written], each[other])}
        if _has_share(counts[written], counts[other], _LEAST_JIEBA_USES):
            used.add(SIMPLIFIED)
        # Where each is given as a variant of the other, the dictionary prefers neither.
        if {(written, other), (other, written)} <= variants:
            used.update(uses)
        return "".join(sorted(used - {SIMPLIFIED} if written in not_simplified else used))

    return {(a, b): scripts(a, b) for a, b in pairs - distinct if scripts(a, b) and scripts(b, a)}


def _jieba_counts() -> Counter[str]:
    return Counter({entry.word: entry.count for entry in jieba_entries()})


def _variants() -> set[Pair]:
    """Each word with the word of the same sound that its entry refers to."""
    sounds = defaultdict(set)
    for each in definitions():
        sounds[each.word].add(re.sub(r"\d", "", each.pinyin.lower()))
    return {
        (each.word, match[1])
        for each in definitions()
        for sense in each.senses
        if (match := _REFERENCE.search(sense)) and not _NOT_CURRENT.search(sense)
        if len(each.word) > 1 and match[1] != each.word and sounds[each.word] & sounds[match[1]]
    }


def _synonyms() -> Iterator[Pair]:
    """Words with one reading and one character apart, that share half of the senses of either."""
    senses: dict[str, set[str]] = defaultdict(set)
    groups = defaultdict(set)
    for each in definitions():
        if len(each.word) > 1 and not each.is_proper:
            own = (s for s in each.senses if not _REFERENCE.search(s) and not s.startswith("CL:"))
            parts = re.sub(r"\(.*?\)", "", ";".join(own)).split(";")
            senses[each.word].update(filter(None, map(str.strip, parts)))
            for at in range(len(each.word)):
                groups[each.word[:at], each.pinyin, each.word[at + 1 :]].add(each.word)
    for group in groups.values():
        for one, other in permutations(group, 2):
            shared = len(senses[one] & senses[other])
            if shared and 2 * shared >= min(len(senses[one]), len(senses[other])):
                yield one, other


def _by_analogy(pairs: set[Pair], words: Iterable[str]) -> Iterator[Pair]:
    """Pairs that the dictionary lacks: 部份 and 部分, after 成份 and 天份."""
    swaps: Counter[Pair] = Counter()
    for one, other in {each for pair in pairs for each in permutations(pair)}:
        start, end, new = difference(one, other)
        swaps[one[start:end], new] += 1
    usual = [swap for swap, count in swaps.items() if count >= _LEAST_ALTERNATIONS]
    defined = {each.word for each in definitions()}
    for word in words:
        possible = [_SPLIT_CHARACTER] if word in defined else usual
        others = (word.replace(old, new) for old, new in possible if old in word)
        yield from ((word, other) for other in others if other in defined)


def _count_uses(lines: Iterable[Line], words: set[str]) -> dict[str, Uses]:
    uses: dict[str, Uses] = {script: defaultdict(Counter) for script in (SIMPLIFIED, TRADITIONAL)}
    for line in lines:
        if line.is_edited:
            script = TRADITIONAL if line.source.endswith("-hant") else SIMPLIFIED
            for word in words.intersection(rjieba.cut(line.skeleton, False)):
                uses[script][word][line.source] += 1
    return uses


def _is_in_use(own: Counter[str], rival: Counter[str]) -> bool:
    return len(own) >= _LEAST_SOURCES or _has_share(own.total(), rival.total(), _LEAST_USES)


def _has_share(own: int, rival: int, least: int) -> bool:
    return own >= max(least, _LEAST_SHARE * (own + rival))


def _read_distinct() -> tuple[set[Pair], set[str]]:
    """The pairs to leave out, and the words to leave out for Simplified."""
    rows = (row for row in _DISTINCT.read_text(encoding="utf-8").splitlines() if row[:1] != "#")
    groups = [group.split("/") for row in rows for group in row.split()]
    pairs = {(one, other) for group in groups for one, other in permutations(group, 2)}
    return pairs, {group[0] for group in groups if len(group) == 1}
