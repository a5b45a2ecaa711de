"""The small tables of variant words, measure words and regional words."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from zhtypo.tables.assets import data_folder

VARIANT_WORDS, MEASURE_WORDS, REGIONAL_WORDS = (
    "variant-words.txt",
    "measure-words.txt",
    "regional-words.txt",
)
#: The measure words that each go with a kind of thing. Not 个, nor containers and groups.
MEASURES = "张本匹头条棵株朵辆艘架台座栋幢间只把件支枝根颗粒枚顶盏首篇封幅扇册"
#: The length from which a variant word is an idiom.
IDIOM = 4


class Variant(NamedTuple):
    recommended: str
    #: Whether Taiwan prefers that form too.
    in_traditional: bool


class Measures(NamedTuple):
    """A character for each measure word."""

    #: Best first.
    usual: str
    also_heard: str = ""


@cache
def variants() -> Mapping[str, Variant]:
    """By the form that GF 1001-2001 does not recommend. All are in Simplified characters."""
    return {word: Variant(right, "T" in marks) for word, right, marks in _rows(VARIANT_WORDS)}


@cache
def variant_idioms() -> tuple[str, ...]:
    """Dictionaries list these, so none is a typo: 信口开合."""
    return tuple(word for word in variants() if len(word) >= IDIOM)


@cache
def measures() -> Mapping[str, Measures]:
    """By noun, in Simplified characters."""
    return {noun: Measures(*words) for noun, *words in _rows(MEASURE_WORDS)}


@cache
def regional_words(to_taiwan: bool) -> Mapping[str, str]:
    """The other region's words, each with the word for it. The mainland's are Simplified, and
    Taiwan's Traditional."""
    rows = _rows(REGIONAL_WORDS)
    if to_taiwan:
        return {mainland: taiwan for mainland, way, taiwan in reversed(rows) if way != "<"}
    return {taiwan: mainland for mainland, way, taiwan in reversed(rows) if way != ">"}


def _rows(name: str) -> list[list[str]]:
    lines = (data_folder() / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]
