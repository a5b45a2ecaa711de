"""Idioms and quotations: one wrong character is a typo.

These compete with the models' own edits, so the scorer asks for them by name.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from zhtypo.rules.rule import Rule
from zhtypo.text.edits import Edit
from zhtypo.text.han import has_han
from zhtypo.text.skeleton import Skeleton
from zhtypo.text.words import is_word, word_edges

#: Below `--fix`, since a writer may pun on an idiom.
CONFIDENCE = 0.85
#: How much better, in log10, the phrase must read: than a dictionary word, than other words, and
#: than a character that is in no word. The 5-gram has not seen a rare idiom, and may prefer a typo.
#: Each lies above nearly all the sound near misses in a million Han of held-out text.
_GAIN_OVER_WORD, _GAIN, _GAIN_IF_ALONE = 3.5, 1.0, -1.0
#: From this length no text comes within a homophone of a phrase by chance.
_LONG = 5
#: Editions and dictionaries differ over these.
_VARIANTS = ({"唯", "惟"}, {"作", "做"}, {"象", "像"}, {"那", "哪"}, {"著", "着"}, {"乾", "干"})


def restoring_edits(skeleton: Skeleton, matches: Sequence[tuple[int, str]]) -> Iterator[Edit]:
    """`matches` are the phrases that the skeleton has or nearly has, with their starts."""
    text = skeleton.text
    intact = [(at, at + len(phrase)) for at, phrase in matches if text.startswith(phrase, at)]
    for start, phrase in matches:
        end = start + len(phrase)
        for at, meant in enumerate(phrase, start):
            edit = Edit(at, at + 1, meant)
            if (
                text[at] != meant
                and skeleton.is_unbroken(start, end)
                and not any(low <= start and end <= high for low, high in intact)
                and _is_typo(text, edit, text[start:end])
            ):
                yield edit


def _is_typo(text: str, edit: Edit, written: str) -> bool:
    from zhtypo.tables import fluency, shipped

    at, alphabet = edit.start, shipped.alphabet()
    if not has_han(text[at]) or {text[at], edit.text} in _VARIANTS:
        return False
    like = alphabet.likeness(alphabet.encode(text[at]), alphabet.encode(edit.text))
    sounds_alike = like["fuzzy_reading"][0]
    if not (sounds_alike or like["same_series"][0]):
        return False
    (gain,) = fluency.gains(text, at, at + 1, [edit.text])
    if is_word(written):
        return gain >= _GAIN_OVER_WORD
    if sounds_alike and len(written) >= _LONG:
        return True
    stands_alone = {at, at + 1} <= word_edges(text)
    return gain >= (_GAIN_IF_ALONE if stands_alone else _GAIN)


_idiom = partial(
    Rule, message="“{wrong}”疑为“{right}”：与成语或名句不符", estimated=True, listable=True
)
BY_SOUND = _idiom(
    "sound/idiom",
    "成语或名句里的同音字",
    wrong=("床前明月光，疑是地上[双→霜]。",),
    sound=("床前明月光，疑是地上霜。",),
)
BY_SHAPE = _idiom(
    "shape/idiom",
    "成语或名句里的形近字",
    wrong=("敌人只能[负偶顽抗→负隅顽抗]。",),
    sound=("敌人只能负隅顽抗。",),
)
