"""Runs the engine's own feature code over examples, and labels what it proposes."""

import multiprocessing
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Array
from engine.edits import Edit
from engine.ngram.batch import Features
from engine.ngram.slips import Slips
from engine.ngram.tables import Tables
from engine.ranker import to_matrix
from engine.skeleton import Skeleton
from training.confusions import count_slips
from training.labelled import Example

Examine = Callable[[Skeleton, Tables], tuple[list[Edit], Features]]

_FOLDS, _CHUNK = 10, 200
#: Forked workers inherit this, since neither KenLM nor ONNX Runtime can be pickled.
_job: list[Callable[[int], "Rows"]] = []


@dataclass(frozen=True)
class Rows:
    names: list[str]
    features: Array
    labels: Array
    #: The index of each row's example.
    origins: Array

    @classmethod
    def join(cls, parts: Sequence["Rows"]) -> "Rows":
        parts = [part for part in parts if part.names]
        if not parts:
            return cls([], *np.empty((3, 0)))
        columns = zip(*((p.features, p.labels, p.origins) for p in parts), strict=True)
        return cls(parts[0].names, *map(np.concatenate, columns))


def collect(examples: list[Example], tables: Tables, examine: Examine) -> Rows:
    # An example must not find its own typo among the known slips.
    labelled = [(i, example) for i, example in enumerate(examples) if example.is_labelled]
    folds = [
        replace(
            tables, slips=Slips(count_slips([e for _, e in labelled if e.fold(_FOLDS) != fold]))
        )
        for fold in range(_FOLDS)
    ]

    def chunk(start: int) -> Rows:
        indices = range(start, min(start + _CHUNK, len(examples)))
        return Rows.join([one(i, examples[i]) for i in indices])

    def one(index: int, example: Example) -> Rows:
        edits, features = examine(example.typed, folds[example.fold(_FOLDS)])
        if not edits:
            return Rows.join([])
        labels, names = _label(example, edits), list(features)
        known = labels >= 0
        matrix = to_matrix(features, names)[known]
        return Rows(names, matrix, labels[known], np.full(len(matrix), index))

    _job[:] = [chunk]
    with multiprocessing.get_context("fork").Pool() as pool:
        return Rows.join(pool.map(_run, range(0, len(examples), _CHUNK), chunksize=1))


def _run(start: int) -> Rows:
    return _job[0](start)


def _label(example: Example, edits: list[Edit]) -> Array:
    """1 for an edit that mends a typo, 0 for one that does not, -1 where that is unclear."""
    typed, meant = example.typed.text, example.meant.text
    mended = {edit.apply(typed) for edit in example.edits()} | {meant}
    labels = np.array([int(edit.apply(typed) in mended) for edit in edits])
    if len(typed) == len(meant):
        right = [edit for edit, label in zip(edits, labels, strict=True) if label]
        for i, edit in enumerate(edits):
            # Half of a fix is right only when the whole of it is not on offer.
            is_part = edit.keeps_length and meant[edit.start : edit.end] == edit.text
            if is_part and not any(e.start <= edit.start < e.end for e in right):
                labels[i] = -1
    return labels
