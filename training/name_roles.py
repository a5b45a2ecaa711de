"""Sentences with a role for each symbol: labelled ones, and corpus sentences with names put in."""

import random
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import rjieba

from training.cedict import definitions
from training.dictionary import jieba_entries, pronounce
from training.named import Named
from zhtypo.models.names import BRAND, FOREIGN, GIVEN, ORDINARY, OTHER, PLACE, SURNAME
from zhtypo.text.han import HAN, has_han
from zhtypo.text.skeleton import skeleton_of

#: A stretch of a skeleton with its roles, and what it names: PER, LOC, ORG or nothing.
Piece = tuple[str, str, str]

#: jieba's tags for the names of people and of places.
_KINDS = {"nr": "PER", "nrt": "PER", "nrfg": "PER", "ns": "LOC"}
#: Fiction has a name wherever other prose has one of these.
_STAND_INS = {"他": "PER", "她": "PER", "它": "ORG", "这里": "LOC", "那里": "LOC"}
#: A character's chance of being drawn is its count to this power: invented names favour rare ones.
_FLATTEN = 0.6


def label_by_spans(named: Named) -> list[Piece]:
    skeleton, pieces, done = skeleton_of(named.text), [], 0
    for first, last, kind in named.names:
        start, end = (bisect_left(skeleton.offsets, edge) for edge in (first, last))
        pieces += [_plain(skeleton.text[done:start]), _name(skeleton.text[start:end], kind)]
        done = end
    return [*pieces, _plain(skeleton.text[done:])]


def label_by_dictionary(skeleton: str) -> list[Piece]:
    """For prose that has few names, and those well known."""
    return [
        _name(word, _KINDS.get(tag, "ORG")) if word in _proper_nouns() else _plain(word)
        for word, tag in rjieba.tag(skeleton, False)
    ]


def has_stand_in(skeleton: str) -> bool:
    return not _STAND_INS.keys().isdisjoint(rjieba.cut(skeleton, False))


class Inventor:
    """Makes names that no dictionary has, out of the characters of those in jieba's."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for entry in jieba_entries():
            word = entry.word
            if entry.tag in ("nr", "nrfg") and len(word) == 3 and word[0] in _surnames():
                counts[SURNAME].update(word[0])
                counts[GIVEN].update(word[1:])
            elif entry.tag == "nrt" and len(word) > 2:
                counts[FOREIGN].update(word)
            elif entry.tag == "ns" and len(word) == 3:
                counts[PLACE].update(word[:2])
                counts[ORDINARY].update(word[2])
        self._pools = {role: _pool(counted) for role, counted in counts.items()}
        self._pools[BRAND] = self._pools[GIVEN]
        # A character that is only now and then a foreign syllable or the end of a place is noise.
        for role, most in ((FOREIGN, 250), (ORDINARY, 40)):
            self._pools[role] = _pool(Counter(dict(counts[role].most_common(most))))

    def rename(self, pieces: Sequence[Piece]) -> list[Piece]:
        """With new names for the old ones, and for the words that stand in for a name."""
        kinds = [kind or _STAND_INS.get(text, "") for text, _, kind in pieces]
        return [
            self._invent(kind) if kind and ORDINARY not in piece[1] else piece
            for piece, kind in zip(pieces, kinds, strict=True)
        ]

    def _invent(self, kind: str) -> Piece:
        foreign = FOREIGN * self._chance.choice((2, 3, 3, 4, 4, 5))
        shapes = {
            "PER": [SURNAME + GIVEN * 2] * 3 + [SURNAME + GIVEN, GIVEN * 2, foreign, foreign],
            "LOC": [PLACE * 2 + ORDINARY, BRAND * 2 + ORDINARY, PLACE * 2, foreign],
            "ORG": [BRAND * 2, BRAND * 2, BRAND + FOREIGN * 2, foreign],
        }
        roles = self._chance.choice(shapes[kind])
        pools = (self._pools[role] for role in roles)
        text = "".join(self._chance.choices(each, cum_weights=sums)[0] for each, sums in pools)
        return text, roles, kind


def mistype(text: str, roles: str, chance: random.Random) -> str:
    """Mostly with a homophone outside the names. Else the tagger takes all that is odd for one."""
    if not (
        places := [m.start() for m in HAN.finditer(text) if roles[m.start()] in (OTHER, ORDINARY)]
    ):
        return text
    at = chance.choice(places)
    characters, sums = _homophones().get(_sound(text[at]), (text[at], [1.0]))
    return text[:at] + chance.choices(characters, cum_weights=sums)[0] + text[at + 1 :]


def _plain(text: str) -> Piece:
    return text, OTHER * len(text), ""


def _name(text: str, kind: str) -> Piece:
    if kind != "PER":
        own = PLACE if kind == "LOC" else BRAND
        words = rjieba.cut(text, False)
        # A name of one word is all its own, whatever that word means.
        ordinary = [_is_ordinary(word) and len(words) > 1 for word in words]
        roles = "".join(
            (ORDINARY if o else own) * len(w) for w, o in zip(words, ordinary, strict=True)
        )
    elif 1 < len(text) <= 3 and text[0] in _surnames():
        roles = SURNAME + GIVEN * (len(text) - 1)
    else:
        roles = (GIVEN if len(text) <= 2 else FOREIGN) * len(text)
    return text, "".join(r if has_han(c) else OTHER for c, r in zip(text, roles, strict=True)), kind


def _is_ordinary(word: str) -> bool:
    return word in _common_words() or (len(word) > 3 and word[-2:] in _common_words())


@cache
def _common_words() -> set[str]:
    return {each.word for each in definitions() if len(each.word) > 1 and not each.is_proper}


@cache
def _proper_nouns() -> set[str]:
    return {each.word for each in definitions() if len(each.word) > 1} - _common_words()


@cache
def _surnames() -> set[str]:
    return {e.word for e in definitions() if len(e.word) == 1 and e.senses[0].startswith("surname")}


@cache
def _homophones() -> dict[str, tuple[str, list[float]]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in jieba_entries():
        for character in entry.word:
            counts[_sound(character)][character] += entry.count
    return {sound: _pool(counted) for sound, counted in counts.items()}


@cache
def _sound(character: str) -> str:
    return re.sub(r"\d", "", "".join(pronounce(character)))


def _pool(counts: Counter[str]) -> tuple[str, list[float]]:
    return "".join(counts), list(accumulate(count**_FLATTEN for count in counts.values()))
