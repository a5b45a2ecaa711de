"""The models read and write Simplified. This fits their suspects to a Traditional sentence."""

from dataclasses import replace
from functools import cache

from zhtypo.findings import Suspect, Suspects, times_odds
from zhtypo.rules import Context, all_rules
from zhtypo.tables.orthography import orthography
from zhtypo.text.patterns import Patterns
from zhtypo.text.script import to_simplified
from zhtypo.text.words import difference

#: Multiplies a model's odds in Traditional text, of which it has read less. This brings its false
#: alarms in the benchmark documents level with those in Simplified.
_TRUST = 0.5


def in_writers_script(context: Context, text: str, suspects: Suspects) -> list[Suspect]:
    if not context.is_chinese(text):
        return []
    fitted = list(suspects)
    if context.is_traditional(text):
        doubted = filter(None, (_doubted(each, text) for each in suspects))
        fitted = [context.speller.respell(s, text) if s.replacements else s for s in doubted]
    return [each for each in fitted if each.replacements[:1] != (text[each.start : each.end],)]


def _doubted(suspect: Suspect, text: str) -> Suspect | None:
    if not all_rules()[suspect.rule].estimated:
        return suspect
    edit = difference(text[suspect.start : suspect.end], suspect.replacements[0])
    # The models have mostly read mainland text, and would have 甚麼 and 部份 its way.
    words = _regional_words().find(to_simplified(text))
    if any(start <= suspect.start + edit.start < end for start, end in words):
        return None
    return replace(suspect, confidence=times_odds(suspect.confidence, _TRUST))


@cache
def _regional_words() -> Patterns:
    return Patterns(orthography().regional_words.split())
