"""Trains the name tagger."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pycrfsuite

from training import name_roles
from training.corpus import Line
from training.named import read_named
from zhtypo.models.names import window_features

#: CRFsuite's settings. L1 and the least count keep the CRF under 0.7 MB in the wheel.
ALGORITHMS = {
    "lbfgs": {"c1": 1.5, "c2": 0.1, "max_iterations": 50, "feature.minfreq": 3},
    "ap": {"max_iterations": 10, "feature.minfreq": 2},
}
#: Sources whose sentences have hardly a name that a dictionary lacks.
_NAMELESS = ("tech", "official", "everyday--tatoeba", "everyday--smilechat", "everyday--emollm")
#: How many of their sentences are used as they are, and with invented names.
_PLAIN, _RENAMED = 6000, 10000
_LONGEST = 40


def train_names(
    labelled: Path, lines: Iterable[Line], target: Path, algorithm: str = "lbfgs"
) -> None:
    """`labelled` is names.tsv. The algorithm is the CRF's, or `ap` for the averaged perceptron."""
    trainer = pycrfsuite.Trainer(algorithm, ALGORITHMS[algorithm], verbose=False)
    chance = random.Random(0)
    for pieces in _lessons(labelled, lines, chance):
        text, roles = ("".join(piece[column] for piece in pieces) for column in (0, 1))
        trainer.append(window_features(name_roles.mistype(text, roles, chance)), list(roles))
    trainer.train(str(target))


def _lessons(
    labelled: Path, lines: Iterable[Line], chance: random.Random
) -> Iterator[list[name_roles.Piece]]:
    inventor = name_roles.Inventor(chance)
    for pieces in map(name_roles.label_by_spans, read_named(labelled)):
        yield pieces
        if any(kind for _, _, kind in pieces):
            yield inventor.rename(pieces)
    prose = [
        line.skeleton
        for line in lines
        if line.source.startswith(_NAMELESS)
        and not line.held_out
        and len(line.skeleton) <= _LONGEST
    ]
    chance.shuffle(prose)
    yield from map(name_roles.label_by_dictionary, prose[:_PLAIN])
    for skeleton in islice(filter(name_roles.has_stand_in, prose[_PLAIN:]), _RENAMED):
        yield inventor.rename(name_roles.label_by_dictionary(skeleton))
