"""The sentences that the rankers learn from: labelled ones, and held-out prose with and without
synthetic typos."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import rjieba

from training.corpus import Line
from training.labelled import Example
from training.typos import Typist
from zhtypo.tables.tables import Tables
from zhtypo.text.han import count_han
from zhtypo.text.skeleton import Skeleton, skeleton_of

#: Each genre's share of the prose. General writing is scarce in the corpus but common among users.
_GENRES = {"tech": 0.32, "ency": 0.24, "everyday": 0.2, "official": 0.11, "news": 0.13}
#: The share of sentences that are cut down to a label. The corpus has few of its own.
_LABELS = 0.08


def sample_prose(lines: Iterable[Line], count: int, seed: int) -> list[Line]:
    """Within a genre, a source's share grows with the square root of its size."""
    sources = defaultdict(list)
    for line in lines:
        sources[line.source].append(line)
    chance = random.Random(seed)
    chosen = []
    for genre, share in _GENRES.items():
        group = [each for name, each in sources.items() if name.startswith(genre)]
        total = sum(len(each) ** 0.5 for each in group)
        for each in group:
            wanted = round(count * share * len(each) ** 0.5 / total)
            chosen += chance.sample(each, min(wanted, len(each)))
    chance.shuffle(chosen)
    return chosen


def mistype(
    lines: Iterable[Line], tables: Tables, density: list[float], seed: int
) -> Iterator[Example]:
    """`density[n]` is the share of sentences that get up to `n` typos."""
    typist, chance = Typist(tables, seed), random.Random(seed)
    for line in lines:
        meant = skeleton_of(line.sentence)
        if chance.random() < _LABELS:
            meant = _label_from(meant, chance)
        (count,) = chance.choices(range(len(density)), density)
        count = min(count, 1 + count_han(meant.text) // 10)
        typed, edits = typist.mistype(meant, count, line.is_edited) if count else (meant, [])
        yield Example(line.source, typed, meant, edits)


def _label_from(sentence: Skeleton, chance: random.Random) -> Skeleton:
    """Up to three nouns and verbs in a row, as on a button or in a heading."""
    words = rjieba.tag(sentence.text, False)
    runs = groupby(words, lambda each: len(each[0]) > 1 and each[1][0] in "nval")
    phrases = [[word for word, _ in run] for is_content, run in runs if is_content]
    if not phrases:
        return sentence
    (phrase,) = chance.choices(phrases, list(map(len, phrases)))
    return replace(skeleton_of("".join(phrase[-3:])), is_traditional=sentence.is_traditional)
