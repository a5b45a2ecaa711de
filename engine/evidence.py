"""What the whole document says about each sentence's suspects."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import log1p

from engine.findings import Kind, Suspect
from engine.script import (
    could_be_japanese,
    is_japanese,
    to_simplified,
    to_traditional,
    traditional_lean,
)

#: The script and the language are judged from this many sentences, evenly spread.
_SAMPLE = 200
#: Repeats are counted this many characters to each side: a chapter. It keeps the time linear.
_REACH = 15_000
#: The most that repeats can divide a suspect's odds by.
_MOST_DOUBT = 12.0
#: Between these confidences, repeats of a non-word count for less and less. One that the model is
#: sure of each time is a habitual misspelling, and not a term of art.
_UNSURE, _HABIT = 0.5, 0.8


def weigh(texts: Sequence[str], suspects: Sequence[Sequence[Suspect]]) -> list[tuple[Suspect, ...]]:
    """Adjusts the suspects of each sentence in `texts`. One that is not scored yet has none."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    traditional = traditional_lean("".join(sample)) > 0
    japanese = 2 * sum(map(is_japanese, sample)) > len(sample)
    document = "".join(texts)

    def adjust(text: str, offset: int, found: Sequence[Suspect]) -> tuple[Suspect, ...]:
        # A Japanese heading may have no kana at all.
        if japanese and could_be_japanese(text):
            return ()
        lean = traditional_lean(text)
        if lean > 0 or (lean == 0 and traditional):
            found = [_in_traditional(suspect, text) for suspect in found]
        nearby = document[max(offset - _REACH, 0) : offset + _REACH]
        return tuple(
            _discount_repeats(suspect, text, nearby)
            for suspect in found
            if suspect.replacements[0] != text[suspect.start : suspect.end]
        )

    offsets = accumulate(map(len, texts), initial=0)
    return [
        adjust(text, offset, found) if found else ()
        for text, found, offset in zip(texts, suspects, offsets, strict=False)
    ]


def _discount_repeats(suspect: Suspect, text: str, nearby: str) -> Suspect:
    """A word that the writer uses again, and more than its replacement, is probably meant."""
    confidence = suspect.confidence
    trust = 1 if suspect.is_word else min((_HABIT - confidence) / (_HABIT - _UNSURE), 1)
    if suspect.kind is Kind.DE or trust <= 0:
        return suspect
    start, end = suspect.start, suspect.end
    # One character says little without its neighbours.
    left, right = (text[start - 1 : start], text[end : end + 1]) if end - start == 1 else ("", "")
    written = left + text[start:end] + right
    # A copy of the whole sentence repeats its typos too.
    repeats = nearby.count(written) - nearby.count(text) * text.count(written)
    if repeats <= 0:
        return suspect
    rivals = nearby.count(left + suspect.replacements[0] + right)
    doubt = min(max((1 + repeats) ** 2 / (1 + log1p(rivals)), 1), _MOST_DOUBT) ** trust
    return replace(suspect, confidence=confidence / (confidence + doubt * (1 - confidence)))


def _in_traditional(suspect: Suspect, text: str) -> Suspect:
    """Respells the new characters as their words need. The writer's own stay as they are."""
    start, end = suspect.start, suspect.end
    left, written, right = text[max(start - 3, 0) : start], text[start:end], text[end : end + 3]

    def respell(word: str) -> str:
        converted = to_traditional(to_simplified(left + word + right))[len(left) :]
        return "".join(c if c in written else converted[i] for i, c in enumerate(word))

    best, *others = map(respell, suspect.replacements)
    distinct = dict.fromkeys([best, *(other for other in others if other != written)])
    return replace(suspect, replacements=tuple(distinct))
