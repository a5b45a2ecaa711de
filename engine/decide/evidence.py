"""Weighs each sentence's suspects by what else is known: the words of the document and of
its project, and names.

The constants were chosen on corpus documents that the models had not seen, with typos planted as
in `benchmarks.planted`, for the most typos found at a fixed number of false alarms.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from zhtypo.findings import Kind, Suspect, times_odds
from zhtypo.rules.others import OtherFiles
from zhtypo.thresholds import BY_EVIDENCE

#: Words are counted this many characters to each side: a chapter. It keeps the time linear.
_REACH = 15_000

#: The most that repeats can divide a suspect's odds by.
_MOST_DOUBT = 12.0
#: Between these confidences, repeats count for less and less. A word that the model is sure of is
#: a habitual misspelling, and not a term of art.
_UNSURE, _HABIT = 0.4, 0.8

#: The most that uses of the replacement can multiply a lone spelling's odds by.
_MOST_SUPPORT = 2.5
#: The most that they are divided by if the replacement is never used. That says nothing in a text
#: of the first length, and all that it can in one of the second.
_UNUSED_DOUBT, _PARAGRAPH, _ARTICLE = 2.5, 500, 3000
#: A name that is spelled another way this often is no excuse for a lone spelling.
_SETTLED_NAME = 2

#: Uses in the other files count up to this many, and against a replacement this much commoner.
_MOST_USES = 8
#: What the odds are multiplied by if the other files have only the replacement, this many times.
_PROJECT_SUPPORT, _RIVALS = 1.7, 4
#: What they are divided by if a project of this many characters has neither spelling.
_PROJECT_DOUBT, _BOOK = 4.0, 100_000
#: Characters on each side by which a copy of a sentence is known.
_COPY = 4


@dataclass(frozen=True, slots=True)
class _Usage:
    """How often the text nearby has a suspect's word, outside its sentence, and its replacement."""

    repeats: int
    rivals: int
    #: Whether `rivals` counts a whole word. If not, it says too little to be used.
    is_of_a_word: bool
    length: int


NO_USAGE = _Usage(0, 0, False, 0)


class Evidence:
    def __init__(self, texts: Sequence[str], others: OtherFiles | None = None) -> None:
        """`texts` are the document's sentences."""
        self._texts, self._whole = texts, "".join(texts)
        self._others = others
        self._offsets = list(accumulate(map(len, texts), initial=0))

    def weigh(self, index: int, suspect: Suspect) -> Suspect:
        """For a suspect of the sentence at `index`."""
        offset = self._offsets[index]
        nearby = self._whole[max(offset - _REACH, 0) : offset + _REACH]
        usage = _usage(suspect, self._texts[index], nearby)
        confidence = _confidence(suspect, usage)
        if self._others and suspect.kind is not Kind.DE:
            factor = _by_project(suspect, self._texts[index], usage, self._others)
            confidence = _weighed(suspect, confidence, factor)
        return replace(suspect, confidence=confidence)


def _by_project(suspect: Suspect, text: str, usage: _Usage, others: OtherFiles) -> float:
    margin = 0 if usage.is_of_a_word else 1
    start, end = max(suspect.start - margin, 0), suspect.end + margin
    meant = text[start : suspect.start] + suspect.replacements[0] + text[suspect.end : end]
    repeats, rivals = others.count(text[start:end]), others.count(meant)
    if repeats and others.count(text[max(start - _COPY, 0) : end + _COPY]):
        repeats -= 1
    if repeats and rivals < _MOST_USES * repeats:
        return float(min(1 + repeats, _MOST_USES) ** (-repeats / (repeats + rivals)))
    if rivals:
        support = 0 if usage.repeats else min(rivals / _RIVALS, 1) / (2 if repeats else 1)
        return float(_PROJECT_SUPPORT**support)
    return 1 if usage.rivals else float(_PROJECT_DOUBT ** -_ramp(others.size(), 0, _BOOK))


def _usage(suspect: Suspect, text: str, nearby: str) -> _Usage:
    if suspect.kind is Kind.DE:
        return NO_USAGE
    start, end, best = suspect.start, suspect.end, suspect.replacements[0]
    is_of_a_word = end - start == len(best) > 1
    # One character says little without its neighbours, and nor does one too many or too few.
    written = text[start:end] if is_of_a_word else text[max(start - 1, 0) : end + 1]
    repeats = nearby.count(written) - text.count(written)
    if repeats > 0:
        # A copy of the whole sentence repeats its typos too.
        repeats -= (nearby.count(text) - 1) * text.count(written)
    rivals = nearby.count(best) if is_of_a_word else 0
    return _Usage(max(repeats, 0), rivals, is_of_a_word, len(nearby))


def _confidence(suspect: Suspect, usage: _Usage) -> float:
    confidence = suspect.confidence
    if usage.repeats or usage.rivals < _SETTLED_NAME:
        confidence = times_odds(confidence, 1 - suspect.in_name)
    if usage.repeats:
        factor = 1 / _repeat_doubt(confidence, usage)
    else:
        factor = _support(usage) if usage.is_of_a_word else 1
    return _weighed(suspect, confidence, factor)


def _weighed(suspect: Suspect, confidence: float, factor: float) -> float:
    # A mistake that many writers make is not excused by a writer's making it often.
    weighed = times_odds(confidence, max(factor, 1) if suspect.is_known_misspelling else factor)
    return min(weighed, max(confidence, BY_EVIDENCE))


def _repeat_doubt(confidence: float, usage: _Usage) -> float:
    """A word that the writer uses again is probably meant."""
    trust = 1 - _ramp(confidence, _UNSURE, _HABIT)
    return float(min((1 + usage.repeats) ** 2, _MOST_DOUBT) ** trust)


def _support(usage: _Usage) -> float:
    """Writers use their words again. So a lone spelling is judged by its replacement's uses."""
    if usage.rivals:
        return min(1 + usage.rivals / 2, _MOST_SUPPORT)
    return float(_UNUSED_DOUBT ** -_ramp(usage.length, _PARAGRAPH, _ARTICLE))


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0), 1)
