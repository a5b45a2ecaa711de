"""Fits the two stages of the gate to `bert`'s own verdicts."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training import trees
from training.labelled import Example
from training.rows import label, on_all_cores
from zhtypo.models.bert.gate import Glance
from zhtypo.models.bert.model import Examiner
from zhtypo.models.bert.passes import begin_plain
from zhtypo.models.candidates import Features
from zhtypo.models.ngram import NgramModel
from zhtypo.models.ranker import to_matrix
from zhtypo.models.sheet import Sheet
from zhtypo.tables.arrays import Array

#: A typo counts as found from this probability, which is about what a long text needs to report it.
_FOUND = 0.5
#: The share of sound text that each stage stops. More costs ever more real typos.
STOPPED = 0.38, 0.25
#: A real typo counts for this many planted ones. There are too few to count for more.
_REAL = 4
_TREES, _LEAVES, _CHUNK = 200, 8, 64


class Verdicts(NamedTuple):
    examples: Sequence[Example]
    #: Those of each stage.
    features: list[Features]
    #: The probability that `bert` gives a right edit in each example, or 0.
    found: Array


def judge(examples: Sequence[Example], ngram: NgramModel, examiner: Examiner) -> Verdicts:
    def chunk(start: int) -> tuple[list[Features], Array]:
        chosen = examples[start : start + _CHUNK]
        skeletons = [each.typed for each in chosen]
        glance = Glance.of(Sheet(skeletons, examiner.tables), ngram)
        begun = begin_plain(skeletons, examiner.network)
        features = [glance.features, glance.describe_begun(np.arange(len(chosen)), begun)]
        found, faulty = np.zeros(len(chosen)), [i for i, e in enumerate(chosen) if e.edits]
        verdicts = examiner([(skeletons[i], begun[i]) for i in faulty])
        for i, scored in zip(faulty, verdicts, strict=True):
            right = compress(scored.values(), label(chosen[i], list(scored)) > 0)
            found[i] = max(right, default=0)
        return features, found

    stages, found = zip(*on_all_cores(chunk, range(0, len(examples), _CHUNK)), strict=True)
    joined = [
        {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        for parts in zip(*stages, strict=True)
    ]
    return Verdicts(examples, joined, np.concatenate(found))


def fit(verdicts: Verdicts, stage: int, target: Path) -> None:
    examples, features = verdicts.examples, verdicts.features[stage]
    found = verdicts.found >= _FOUND
    rows = to_matrix(features, list(features))
    sound = np.array([not each.edits for each in examples])
    # A short sentence costs little to let through. Its full saving would lose long ones' typos.
    saving = np.sqrt(features["length"] / features["length"].mean())
    weights = np.where([each.is_labelled for each in examples], _REAL, 1) * (found + sound * saving)
    booster = trees.fit(rows, found, weights, _TREES, _LEAVES)
    logits, tokens = booster.predict(rows, raw_score=True), features["length"] * sound
    least = np.quantile(np.asarray(logits), STOPPED[stage], weights=tokens, method="inverted_cdf")
    trees.export(booster, list(features), -float(least), target)
