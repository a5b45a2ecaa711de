"""How words sound, and how far apart two sounds are by DimSim (Li et al., CoNLL 2018)."""

from collections.abc import Sequence

import numpy as np

from zhtypo.tables import shipped
from zhtypo.tables.lexicon import MAX_WORD, word_keys
from zhtypo.text.script import to_simplified
from zhtypo.text.syllables import Syllable
from zhtypo.text.words import encodable


def get_distance(a: Sequence[str], b: Sequence[str], pinyin: bool = False) -> float:
    """The distance between two words, or with `pinyin` between two lists such as ["da4", "xia2"].

    Raises ValueError if their lengths differ, or if a character has no reading.
    """
    one, other = (_parse(word) if pinyin else _read(word) for word in (a, b))
    if len(one) != len(other):
        raise ValueError(f"{a!r} and {b!r} differ in length")
    pairs = list(zip(one, other, strict=True))
    share = sum(x.share_changed(y) for x, y in pairs) / max(len(pairs), 1)
    return sum(x.gap(y) for x, y in pairs) * share


def get_candidates(word: str, limit: int = 10) -> list[str]:
    """Dictionary words of the same length, nearest first, and commonest first among equals.

    The dictionary is Simplified, and its words have up to four characters.
    """
    if limit < 0:
        raise ValueError("the limit cannot be negative")
    wanted = _read(word)
    alphabet, lexicon = shipped.alphabet(), shipped.lexicon()
    rows = np.flatnonzero(np.count_nonzero(lexicon.readings, axis=1) == len(wanted))
    known = _parse(alphabet.syllables[1:, 0].tolist())
    gaps, shares = np.zeros((2, len(rows)))
    for syllable, column in zip(wanted, lexicon.readings[rows].T, strict=False):
        gaps += np.array([syllable.gap(each) for each in known])[column - 1]
        shares += np.array([syllable.share_changed(each) for each in known])[column - 1]
    nearest = np.lexsort((lexicon.costs[rows, 2], gaps * shares))[:limit]
    return [lexicon.word(row) for row in rows[nearest]]


def reading(word: str) -> str:
    """Pinyin with tone marks, from the shipped tables, which load much faster than pypinyin's."""
    alphabet, lexicon = shipped.alphabet(), shipped.lexicon()
    word = to_simplified(encodable(word))
    syllables = alphabet.readings[alphabet.encode(word), 0]
    if 0 < len(word) <= MAX_WORD:
        (row,), (found,) = lexicon.find(word_keys([word]))
        if found:
            syllables = lexicon.readings[row]
    return " ".join(alphabet.syllables[syllables[syllables > 0], 1])


def _parse(syllables: Sequence[str]) -> list[Syllable]:
    listed = syllables.split() if isinstance(syllables, str) else syllables
    return [Syllable.parse(each) for each in listed]


def _read(word: Sequence[str]) -> list[Syllable]:
    from pypinyin import Style, lazy_pinyin

    def refuse(characters: str) -> str:
        raise ValueError(f"{characters!r} has no reading")

    return _parse(lazy_pinyin("".join(word), Style.TONE3, errors=refuse))
