"""Fits the two stages of the gate to `bert`'s own verdicts."""

from collections.abc import Sequence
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

#: A typo counts as found from this probability.
_FOUND = 0.25
#: The share of sound text that each stage stops. More costs over a point of real typos.
STOPPED = 0.13, 0.26
#: A real typo counts for this many planted ones.
_REAL = 30
_TREES, _LEAVES, _CHUNK = 200, 8, 64


class Verdicts(NamedTuple):
    examples: Sequence[Example]
    #: Those of each stage.
    features: list[Features]
    #: Whether `bert` finds a typo in each example.
    found: Array


def judge(examples: Sequence[Example], ngram: NgramModel, examiner: Examiner) -> Verdicts:
    def chunk(start: int) -> tuple[list[Features], Array]:
        chosen = examples[start : start + _CHUNK]
        skeletons = [each.typed for each in chosen]
        glance = Glance.of(Sheet(skeletons, examiner.tables), ngram)
        begun = begin_plain(skeletons, examiner.network)
        found, faulty = np.zeros(len(chosen), bool), [i for i, e in enumerate(chosen) if e.edits]
        verdicts = examiner([(skeletons[i], begun[i]) for i in faulty])
        for i, scored in zip(faulty, verdicts, strict=True):
            sure = [edit for edit, chance in scored.items() if chance >= _FOUND]
            found[i] = (label(chosen[i], sure) > 0).any()
        return [glance.describe(), glance.describe_begun(np.arange(len(chosen)), begun)], found

    stages, found = zip(*on_all_cores(chunk, range(0, len(examples), _CHUNK)), strict=True)
    joined = [
        {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        for parts in zip(*stages, strict=True)
    ]
    return Verdicts(examples, joined, np.concatenate(found))


def fit(verdicts: Verdicts, stage: int, target: Path) -> None:
    examples, features, found = verdicts.examples, verdicts.features[stage], verdicts.found
    rows = to_matrix(features, list(features))
    sound = np.array([not each.edits for each in examples])
    weights = np.where([each.is_labelled for each in examples], _REAL, 1) * (found | sound)
    booster = trees.fit(rows, found, weights, _TREES, _LEAVES)
    logits, tokens = booster.predict(rows, raw_score=True), features["length"] * sound
    least = np.quantile(np.asarray(logits), STOPPED[stage], weights=tokens, method="inverted_cdf")
    trees.export(booster, list(features), -float(least), target)
