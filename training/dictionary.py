"""Builds the lexicon from jieba's dictionary, the corpus and the input methods' counts."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import rjieba
from pypinyin import Style, lazy_pinyin

from training.input_methods import InputMethods
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.arrays import Array
from zhtypo.tables.lexicon import ABSENT, COST_UNIT, MAX_WORD, Lexicon, word_keys
from zhtypo.text.script import to_simplified

_WORD = re.compile(f"[\u3400-\u9fff]{{1,{MAX_WORD}}}")
#: A word that jieba lacks (a term of art, mostly) must be this common. Rarer ones are often typos.
_NEW_WORD_COUNT = 12


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    count: int
    tag: str


@cache
def jieba_entries() -> list[Entry]:
    """rjieba has the same dictionary compiled in, but cannot list it."""
    text = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text("utf-8")
    rows = (line.split() for line in text.splitlines())
    return [
        Entry(word, int(count), tag)
        for word, count, tag in rows
        if _WORD.fullmatch(word) and to_simplified(word) == word
    ]


@cache
def pronounce(word: str) -> list[str]:
    return lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True, errors="ignore")


def count_words(skeletons: list[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for skeleton in skeletons:
        counts.update(rjieba.cut(skeleton))
    return counts


def build_lexicon(skeletons: list[str], alphabet: Alphabet, offered: InputMethods) -> Lexicon:
    general = Counter({entry.word: entry.count for entry in jieba_entries()})
    corpus = count_words(skeletons)
    new = {w for w, n in corpus.items() if n >= _NEW_WORD_COUNT and _WORD.fullmatch(w)}
    syllable_ids = {name: i for i, name in enumerate(alphabet.syllables[:, 0].tolist())}
    words = [word for word in general.keys() | new if len(pronounce(word)) == len(word)]
    words = [words[i] for i in word_keys(words).argsort()]

    readings = np.zeros((len(words), MAX_WORD), np.uint16)
    for row, word in zip(readings, words, strict=True):
        row[: len(word)] = [syllable_ids[each] for each in pronounce(word)]
    sources = general, corpus, offered.pinyin_words, offered.zhuyin_words
    shares = [np.array([counts[w] for w in words]) / counts.total() for counts in sources]
    costs = to_costs(np.column_stack([*shares[:2], np.mean(shares[:2], axis=0), *shares[2:]]))
    return Lexicon(word_keys(words), costs, readings)


def to_costs(probabilities: Array) -> Array:
    costs = -np.log(np.maximum(probabilities, 1e-30)) / COST_UNIT
    return np.minimum(np.rint(costs), ABSENT).astype(np.uint8)
