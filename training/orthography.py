"""Builds the lists that the rules in `zhtypo.orthography` read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from training import scripts
from training.corpus import Line
from training.dictionary import pronounce
from training.phrases import list_phrases, written_list
from training.usage import ATTESTED, Usage, is_compound
from zhtypo.rules.pinyin import syllables_of
from zhtypo.tables.orthography import Orthography
from zhtypo.text.script import convert, converter

#: A regional word is this much commoner in Traditional text, and has so many uses and sources.
#: At half the ratio, most of the words that come in only show what that text is about.
_REGIONAL_RATIO, _REGIONAL_USES, _REGIONAL_SOURCES = 12, 8, 3
#: OpenCC's regional terms come from words this long at most. Longer ones only contain them.
_LONGEST_TERM = 3


def build_orthography(lines: Iterable[Line], unihan: Path, english: Path, folder: Path) -> None:
    """`english` lists English words, one a line."""
    describe(Usage.of(lines), unihan, english.read_text("utf-8").split()).save(folder)


def describe(usage: Usage, unihan: Path, english: list[str]) -> Orthography:
    simplified_only, traditional_only = scripts.script_characters(usage, unihan)
    conversion = scripts.build_conversion(usage)
    regional = [*_regional_spellings(usage), *_regional_terms(usage), *written_list("regional.txt")]
    return Orthography(
        simplified_only=simplified_only,
        traditional_only=traditional_only,
        misconverted_traditional=_joined(scripts.misconverted_traditional(usage)),
        misconverted_simplified=_joined(scripts.misconverted_simplified(usage, traditional_only)),
        traditional_forms=_paired(conversion.forms),
        traditional_words=_paired(conversion.words),
        regional_words=_joined(regional),
        latin_words=_joined(_latin_words(usage, english)),
        phrases=_joined(list_phrases()),
        slang=_joined(written_list("slang.txt")),
    )


def _joined(words: Iterable[str]) -> str:
    return " ".join(sorted(set(words)))


def _paired(mapping: Mapping[str, str]) -> str:
    return _joined(f"{key} {value}" for key, value in mapping.items())


def _regional_spellings(usage: Usage) -> Iterator[str]:
    """Words that Traditional text favours over a homophone, which the mainland favours: 部份."""
    scale = usage.simplified.total() / sum(each.total() for each in usage.spellings.values())
    most = Counter[str]()
    for word in filter(is_compound, usage.simplified):
        for key in _sound_keys(word) if usage.simplified[word] >= _REGIONAL_USES else ():
            most[key] = max(most[key], usage.simplified[word])
    for word in filter(is_compound, usage.spellings):
        uses, mainland = usage.spellings[word].total(), usage.simplified[word]
        if (
            uses >= _REGIONAL_USES
            and len(usage.sources[word]) >= _REGIONAL_SOURCES
            and uses * scale >= _REGIONAL_RATIO * mainland
            and any(most[key] > _REGIONAL_RATIO * mainland for key in _sound_keys(word))
        ):
            yield word


def _sound_keys(word: str) -> list[str]:
    """Two words share a key if they differ in one character, which is read the same."""
    sounds = (syllable[:-1] for syllable in pronounce(word))
    return [word[:at] + sound + word[at + 1 :] for at, sound in enumerate(sounds)]


def _regional_terms(usage: Usage) -> Iterator[str]:
    """What OpenCC writes for the mainland's words: 滑鼠, 私隱."""
    for word, count in usage.simplified.items():
        if is_compound(word) and len(word) <= _LONGEST_TERM:
            for region in ("s2tw", "s2hk"):
                local = converter(f"{region}p").convert(word)
                term = convert("t2s", local)
                # One that the mainland uses too, such as 文件, is as open to doubt as any word.
                is_foreign = _REGIONAL_RATIO * usage.simplified[term] <= count
                if local != convert(region, word) and is_foreign:
                    yield term


def _latin_words(usage: Usage, english: list[str]) -> Iterator[str]:
    used = (
        word
        for word, count in usage.simplified.items()
        if word.isascii() and count >= ATTESTED and len(usage.sources[word]) > 1
    )
    return (word for word in (*english, *used) if word.isalpha() and syllables_of(word))
