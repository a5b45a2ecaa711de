"""Signs of classical Chinese, Cantonese, quotations and slang, which the models take for typos."""

import re
from collections.abc import Sequence
from functools import cache

import rjieba

from zhtypo.tables.orthography import orthography
from zhtypo.tables.phrases import SHORTEST, Match
from zhtypo.text.edits import Edit
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.patterns import Patterns
from zhtypo.text.script import QUOTED

#: Clauses in a row, up to a quotation mark, a colon or anything that is not Chinese.
_PASSAGE = re.compile(
    f"(?<![{HAN_RANGES}X0])[{HAN_RANGES}]+(?:[，、；][{HAN_RANGES}]+)*(?![{HAN_RANGES}X0])"
)
_PAUSE = re.compile("[，、；]")
_MODERN = re.compile("[的了们这那么吗呢吧啊个你他她它很没把被就都说给请些还]")
_CLASSICAL = re.compile("[之乎者也矣焉哉曰兮吾汝而]")
_CANTONESE = re.compile("[嘅咗喺哋啲嘢佢嗰嚟冇啱唔咁睇]")
#: Classical words are mostly one character long. Modern prose seldom has this share of such words.
_MODERN_SINGLE_SHARE = 0.55
#: Fewer characters than this show no style.
_SHORTEST = 6


def classical_style(text: str, edit: Edit) -> float:
    """From 0 to 1, for the passage of a skeleton that an edit lies in.

    It is read with the edit made, since a typo breaks a modern word into single characters.
    """
    passages = _PASSAGE.finditer(edit.apply(text))
    passage = next((each[0] for each in passages if each.start() <= edit.start < each.end()), "")
    if len(passage) < _SHORTEST or _MODERN.search(passage):
        return 0.0
    clauses = _PAUSE.split(passage)
    words = [word for clause in clauses for word in rjieba.cut(clause, False)]
    singles = [word for word in words if len(word) == 1]
    is_verse = len(clauses) > 1 and set(map(len, clauses)) in ({5}, {7})
    excess = (len(singles) / len(words) - _MODERN_SINGLE_SHARE) / (1 - _MODERN_SINGLE_SHARE)
    is_marked = is_verse or _CLASSICAL.search("".join(singles))
    return min(max(excess, 0) * (3 if is_marked else 1), 1)


def is_cantonese(text: str, edit: Edit) -> bool:
    """Whether the words around an edit are. A quotation is judged apart from its sentence."""
    quoted = (each[0] for each in QUOTED.finditer(text) if each.start() < edit.start < each.end())
    return _CANTONESE.search(next(quoted, None) or QUOTED.sub("", text)) is not None


def is_listed(text: str, edit: Edit, phrases: Sequence[Match]) -> bool:
    """Whether an edit lies in a slang word, or in what a sentence has right of a quotation."""

    def is_as_quoted(at: int, phrase: str) -> bool:
        touched = range(max(edit.start, at), min(edit.end, at + len(phrase)))
        if touched and edit.keeps_length:
            return all(text[each] == phrase[each - at] for each in touched)
        return text.startswith(phrase, at)

    # Dictionaries list some misspelled idioms, so only a longer line counts.
    lines = [(at, at + len(p)) for at, p in phrases if len(p) > SHORTEST and is_as_quoted(at, p)]
    return any(a < edit.end and edit.start < b for a, b in (*lines, *_slang().find(text)))


def is_regional(text: str, edit: Edit) -> bool:
    """Whether an edit lies in a word that Taiwan or Hong Kong spells its own way: 甚麼, 部份."""
    return any(start <= edit.start < end for start, end in _regional_words().find(text))


@cache
def _slang() -> Patterns:
    return Patterns(orthography().slang.split())


@cache
def _regional_words() -> Patterns:
    return Patterns(orthography().regional_words.split())
