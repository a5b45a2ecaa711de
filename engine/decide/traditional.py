"""The models read and write Simplified. This fits their suspects to a Traditional sentence."""

from zhtypo.findings import Suspect, Suspects
from zhtypo.rules import Context


def in_writers_script(context: Context, text: str, suspects: Suspects) -> list[Suspect]:
    if not context.is_chinese(text):
        return []
    fitted = list(suspects)
    if context.is_traditional(text):
        fitted = [context.speller.respell(s, text) if s.replacements else s for s in suspects]
    return [each for each in fitted if each.replacements[:1] != (text[each.start : each.end],)]
