"""Plants real writers' typos in whole documents, where the rest of the text is evidence."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import rjieba

from zhtypo.text.han import count_han

#: With the habits, this comes to about the rate of typos in a draft.
_HAN_FOR_EACH_TYPO = 350
#: Words in each document that are misspelled every time, and how often such a word occurs.
_HABITS, _HABIT_USES = 2, range(3, 13)


@dataclass(frozen=True, slots=True)
class Planted:
    text: str
    #: As it was, at the same length.
    original: str
    #: Where the misspelled words lie: those that are wrong once, and those that always are.
    one_offs: tuple[range, ...]
    habits: tuple[range, ...]


def plant(sentences: Sequence[str], typed_for: Mapping[str, Sequence[str]]) -> Planted:
    original = "\n\n".join(sentences)
    chance = random.Random(original)
    places = defaultdict(list)
    for word, start, end in rjieba.tokenize(original, hmm=False):
        if word in typed_for:
            places[word].append(range(start, end))
    words = chance.sample(list(places), len(places))
    habitual = [word for word in words if len(places[word]) in _HABIT_USES][:_HABITS]
    # A word that is used more is mistyped more.
    uses = [(word, span) for word in words if word not in habitual for span in places[word]]
    one_offs = dict(chance.sample(uses, min(count_han(original) // _HAN_FOR_EACH_TYPO, len(uses))))
    characters = list(original)
    for word in (*habitual, *one_offs):
        typed = chance.choice(typed_for[word])
        for span in [one_offs[word]] if word in one_offs else places[word]:
            characters[span.start : span.stop] = typed
    habits = (span for word in habitual for span in places[word])
    return Planted("".join(characters), original, tuple(one_offs.values()), tuple(habits))
