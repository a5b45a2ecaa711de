"""What input methods offer: their words by frequency, and the characters whose keys are alike."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from zhtypo.text.script import convert

#: The standard Zhuyin keyboard, by column and by row.
_ZHUYIN_KEYS = (
    "ㄅㄆㄇㄈ ㄉㄊㄋㄌ ㄍㄎㄏ ㄐㄑㄒ ㄓㄔㄕㄖ ㄗㄘㄙ ㄧㄨㄩ ㄚㄛㄜㄝ ㄞㄟㄠㄡ ㄢㄣㄤㄥ "
    "ㄅㄉ ㄚㄞㄢㄦ ㄆㄊㄍㄐㄔㄗ ㄛㄟㄣ ㄇㄋㄎㄑㄕㄘ ㄜㄠㄤ ㄈㄌㄏㄒㄖㄙ ㄝㄡㄥ"
)
_LATIN_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
#: Rough costs in nats, as in the table of confusions: of another character with the same keys, and
#: of a finger on the next key.
_SAME_ZHUYIN, _NEAR_ZHUYIN, _SAME_WUBI, _NEAR_WUBI = 0.7, 4.1, 3.5, 4.4


@dataclass(frozen=True)
class InputMethods:
    """All in Simplified characters."""

    #: How often each word is picked with pinyin on the mainland, and with Zhuyin in Taiwan.
    pinyin_words: Counter[str]
    zhuyin_words: Counter[str]
    #: Each word with the toneless syllables that bring it up.
    spellings: list[tuple[str, list[str]]]
    #: For a character that was typed, those that may have been meant, with the typo's cost.
    neighbours: dict[str, dict[str, float]]

    @classmethod
    def read(cls, lists: Path) -> "InputMethods":
        pinyin = list(_rows(lists / "pinyin-words.tsv.xz"))
        pinyin_words, zhuyin_words = Counter[str](), Counter[str]()
        for word, _, weight in pinyin:
            pinyin_words[word] += int(weight)
        for word, count in _rows(lists / "taiwan-word-counts.tsv.xz"):
            zhuyin_words[convert("tw2s", word)] += int(count)
        zhuyin = list(_usual_readings(lists / "zhuyin-chars.tsv"))
        wubi = [(row[0], row[1]) for row in _rows(lists / "wubi86.tsv")]
        neighbours: dict[str, dict[str, float]] = defaultdict(dict)
        common = {word for word, weight in pinyin_words.items() if len(word) == 1 and weight > 1}
        for codes, keyboard, costs in (
            (zhuyin, _ZHUYIN_KEYS, (_SAME_ZHUYIN, _NEAR_ZHUYIN)),
            (wubi, _LATIN_KEYS, (_SAME_WUBI, _NEAR_WUBI)),
        ):
            for typed, meant, is_near in _alike([c for c in codes if c[0] in common], keyboard):
                neighbours[typed][meant] = min(costs[is_near], neighbours[typed].get(meant, 99))
        spellings = [(word, syllables.split()) for word, syllables, _ in pinyin]
        return cls(pinyin_words, zhuyin_words, spellings, dict(neighbours))


def _usual_readings(path: Path) -> Iterator[tuple[str, str]]:
    """Where a character's readings are ranked, those without a rank are obsolete."""
    rows = list(_rows(path))
    ranked = {character for character, _, _, rank in rows if rank}
    for character, keys, _, rank in rows:
        if rank or character not in ranked:
            yield convert("tw2s", character), keys


def _alike(codes: list[tuple[str, str]], keyboard: str) -> Iterator[tuple[str, str, bool]]:
    """Two characters, and whether one key of their codes differs, as against none."""
    beside, having = defaultdict(set), defaultdict(set)
    for one, other in (pair for line in keyboard.split() for pair in pairwise(line)):
        beside[one].add(other)
        beside[other].add(one)
    for character, code in codes:
        having[code].add(character)
    for character, code in codes:
        near = {code[:i] + key + code[i + 1 :] for i, old in enumerate(code) for key in beside[old]}
        for each in (code, *near):
            yield from ((character, other, each != code) for other in having.get(each, ()))


def _rows(path: Path) -> Iterator[list[str]]:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return (line.split("\t") for line in data.decode().splitlines())
