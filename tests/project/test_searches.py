"""The index's two searches, against the plain ways of doing the same."""

import random
from collections import Counter

import pytest

from zhtypo.tables.concordance import Concordance, utf16
from zhtypo.tables.recurring import recurring


@pytest.mark.parametrize("size", [0, 1, 2, 3, 254, 255, 256, 70_000])
def test_every_occurrence_is_found_in_order(size):
    chance = random.Random(size)
    letters = "沈清辞词a\0\uffff" + "".join(map(chr, range(0x4E00, 0x4E00 + size // 100)))
    text = "".join(chance.choices(letters, k=size)) + "\n" * bool(size)
    concordance = Concordance([utf16(text)])
    for length in [*range(1, 6)] * 10:
        start = chance.randrange(size + 1)
        for part in (text[start : start + length], "".join(chance.choices(letters, k=length))):
            places, at = [], -1
            while part and (at := text.find(part, at + 1)) >= 0:
                places.append(at)
            assert concordance.find(part).tolist() == places


@pytest.mark.parametrize("count", [0, 1, 5, 3000])
def test_recurring_words_are_counted(count):
    chance = random.Random(count)
    words = ["".join(chance.choices("沈清辞𠮷", k=chance.randrange(9))) for _ in range(count)]
    expected = {word: n for word, n in Counter(words).items() if word and n > 1}
    assert recurring(" ".join(words), 2) == expected
