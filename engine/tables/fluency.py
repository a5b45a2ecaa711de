"""What the rules ask of the shipped tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from zhtypo.tables import shipped
from zhtypo.tables.language_model import BLANK
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import skeleton_of

#: Characters of context on each side. The 5-gram sees four symbols, and an atom may be long.
_CONTEXT = 24


def gains(sentence: str, start: int, end: int, texts: Sequence[str]) -> list[float]:
    """How much better, in log10, the sentence reads with each text in place of the range."""
    parts = sentence[:start][-_CONTEXT:], sentence[start:end], sentence[end:][:_CONTEXT]
    left, old, right = (skeleton_of(part).text for part in parts)
    left, right = BLANK + left, right + BLANK
    edits = [Edit(len(left), len(left + old), text) for text in texts]
    return list(map(float, shipped.language_model().read(left + old + right).gains(edits)))


@cache
def homophones() -> Mapping[str, str]:
    """The characters of each toneless syllable, commonest first."""
    alphabet = shipped.alphabet()
    names = [name.rstrip("12345") for name in alphabet.syllables[:, 0].tolist()]
    found: dict[str, str] = defaultdict(str)
    for char, readings in zip(alphabet.characters, alphabet.readings.tolist(), strict=True):
        for name in {names[each] for each in readings}:
            found[name] += char
    return dict(found)
