"""Builds the alphabet from the corpus, pypinyin and Unihan."""

import bz2
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from pypinyin.contrib.tone_convert import to_tone, to_tone3
from pypinyin.phrases_dict import phrases_dict
from pypinyin.pinyin_dict import pinyin_dict

from training.dictionary import jieba_entries, pronounce
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.arrays import Array
from zhtypo.text.script import to_simplified
from zhtypo.text.skeleton import SYMBOLS
from zhtypo.text.syllables import Syllable

Unihan = dict[str, dict[str, str]]

#: Beside the standard's 8,105 characters, those that the corpus and the dictionary use this often.
_LEAST_COUNT = 10
#: A reading counts when the dictionary uses it for this share of a character's occurrences.
_LEAST_READING_SHARE = 0.002
#: What input methods offer as fuzzy pinyin.
_FUZZY = [(r"^([zcs])h", r"\1"), (r"^n", "l"), (r"([aei])ng$", r"\1n"), ("v", "u")]


def read_unihan(folder: Path) -> Unihan:
    fields: Unihan = defaultdict(dict)
    for part in ("DictionaryLikeData", "IRGSources", "OtherMappings"):
        with bz2.open(folder / f"Unihan_{part}.txt.bz2", "rt", encoding="utf-8") as lines:
            for line in lines:
                if line.startswith("U+"):
                    code, field, value = line.rstrip("\n").split("\t")
                    fields[field][chr(int(code[2:], 16))] = value.split()[0]
    return fields


def build_alphabet(skeletons: list[str], unihan: Unihan) -> Alphabet:
    counts = Counter("".join(skeletons))
    heard: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in jieba_entries():
        for character, syllable in zip(entry.word, pronounce(entry.word), strict=False):
            counts[character] += entry.count // 2
            heard[character][syllable] += entry.count
    common = {c for c, count in counts.items() if count >= _LEAST_COUNT} | set(unihan["kTGH"])
    han = [c for c in common if "\u3400" <= c <= "\u9fff" and ord(c) in pinyin_dict]
    han = sorted(
        (c for c in han if to_simplified(c) == c or counts[c]), key=lambda c: (-counts[c], c)
    )
    characters = "\0" + SYMBOLS + "".join(han)

    syllables = _all_syllables()
    ids = {name: i for i, name in enumerate(syllables)}
    readings = np.zeros((len(characters), 3), np.uint16)
    readings[-len(han) :] = [[ids[each] for each in _readings(c, heard[c])] for c in han]
    bases, toneless = np.unique([name[:-1] for name in syllables], return_inverse=True)
    _, fuzzy = np.unique([_blur(name[:-1]) for name in syllables], return_inverse=True)
    frequency = np.array([counts[c] + 1 for c in characters]) / counts.total()
    return Alphabet(
        codes=np.array([ord(c) for c in characters], np.uint16),
        log_frequency=np.log(frequency).astype(np.float32),
        readings=readings,
        glyphs=_glyphs(characters, unihan),
        name_roles=_name_roles(characters),
        syllables=np.array([(name, to_tone(name.rstrip("5"))) for name in syllables]),
        toneless=toneless,
        fuzzy=fuzzy,
        distances=_distances(bases.tolist()),
    )


def _all_syllables() -> list[str]:
    marked = {each for value in pinyin_dict.values() for each in value.split(",")}
    marked |= {each for phrase in phrases_dict.values() for options in phrase for each in options}
    numbered = {to_tone3(each, neutral_tone_with_five=True) for each in marked}
    return ["", *sorted(name for name in numbered if re.fullmatch(r"[a-zê]+[1-5]", name))]


def _readings(character: str, heard: Counter[str]) -> list[str]:
    least = _LEAST_READING_SHARE * heard.total()
    found = [name for name, count in heard.most_common() if count >= least]
    found += pronounce(character)
    # A reading with other letters matters more than one with another tone.
    by_letters = {name[:-1]: name for name in reversed(found)}
    distinct = [name for name in found if name in by_letters.values()]
    return [*dict.fromkeys(distinct + found), found[0], found[0]][:3]


def _blur(spelling: str) -> str:
    for pattern, replacement in _FUZZY:
        spelling = re.sub(pattern, replacement, spelling)
    return spelling


def _distances(spellings: list[str]) -> Array:
    """The first spelling is empty, and far from everything."""
    table = np.full((len(spellings), len(spellings), 2), (200, 9), np.float32)
    parsed = [Syllable.parse(each) for each in spellings[1:]]
    for i, one in enumerate(parsed, 1):
        for j, other in enumerate(parsed, 1):
            dimsim = one.gap(other) * one.share_changed(other)
            table[i, j] = round(dimsim * 4) / 4, _keystrokes(spellings[i], spellings[j])
    return table


def _keystrokes(one: str, other: str) -> float:
    """The edit distance, in which two neighbouring keys or a swapped pair cost less."""
    if len(one) == len(other):
        changed = [a + b for a, b in zip(one, other, strict=True) if a != b]
        keys = "qwertyuiop asdfghjkl zxcvbnm"
        if len(changed) == 1 and (changed[0] in keys or changed[0] in keys[::-1]):
            return 0.75
        if len(changed) == 2 and changed[0] == changed[1][::-1]:
            return 1
    row = list(range(len(other) + 1))
    for i, a in enumerate(one, 1):
        above, row = row, [i]
        for j, b in enumerate(other):
            row.append(min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def _glyphs(characters: str, unihan: Unihan) -> Array:
    def padded(code: str, width: int) -> list[int]:
        return [*map(ord, code), *[-1] * width][:width]

    def number(field: str, character: str) -> int:
        digits = re.match(r"\d+", unihan[field].get(character, ""))
        return int(digits[0]) if digits else -1

    rows = []
    for c in characters:
        cangjie = unihan["kCangjie"].get(c, "")
        corners = unihan["kFourCornerCode"].get(c, "").replace(".", "")
        numbers = [number(field, c) for field in ("kPhonetic", "kRSUnicode", "kTotalStrokes")]
        rows.append(padded(cangjie, 4) + padded(cangjie[::-1], 4) + padded(corners, 5) + numbers)
    return np.array(rows, np.int16)


def _name_roles(characters: str) -> Array:
    """The log of the share of a character's dictionary words in which it has each role."""
    roles: list[Counter[str]] = [Counter() for _ in range(4)]
    anywhere: Counter[str] = Counter()
    for entry in jieba_entries():
        anywhere.update(entry.word)
        if entry.tag in ("nr", "nrfg") and len(entry.word) == 3:
            roles[0].update(entry.word[0])
            roles[1].update(entry.word[1:])
        elif entry.tag in ("nrt", "ns"):
            roles[2 if entry.tag == "nrt" else 3].update(entry.word)
    shares = [[(role[c] + 0.1) / (anywhere[c] + 10) for role in roles] for c in characters]
    return np.log(shares).astype(np.float32)
