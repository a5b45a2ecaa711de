"""Runs the engine's own feature code over examples, and labels what it proposes."""

import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from training.confusions import count_typos
from training.labelled import Example
from zhtypo.models.candidates import Candidates, Features
from zhtypo.models.ranker import to_matrix
from zhtypo.models.sheet import Sheet
from zhtypo.tables.arrays import Array
from zhtypo.tables.tables import Tables
from zhtypo.tables.typo_counts import TypoCounts
from zhtypo.text.edits import Edit

Examine = Callable[[Sheet], tuple[Candidates, Features]]

_FOLDS, _CHUNK = 10, 64
#: Forked workers inherit this, since neither KenLM nor ONNX Runtime can be pickled.
_job: list[Callable[[Any], Any]] = []
_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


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
    # An example must not find its own typo among the known ones.
    labelled = [example for example in examples if example.is_labelled]
    folds = [
        replace(
            tables,
            typo_counts=TypoCounts(count_typos([e for e in labelled if e.fold(_FOLDS) != fold])),
        )
        for fold in range(_FOLDS)
    ]
    fold_of = np.array([example.fold(_FOLDS) for example in examples])
    members = (np.flatnonzero(fold_of == fold) for fold in range(_FOLDS))
    chunks = [each[i : i + _CHUNK] for each in members for i in range(0, len(each), _CHUNK)]

    def chunk(indices: Array) -> Rows:
        chosen = [examples[index] for index in indices]
        sheet = Sheet([example.typed for example in chosen], folds[fold_of[indices[0]]])
        candidates, features = examine(sheet)
        if not candidates:
            return Rows.join([])
        edits = candidates.by_sentence(np.zeros(len(candidates)))
        labels = np.concatenate(
            [label(e, list(each)) for e, each in zip(chosen, edits, strict=True)]
        )
        names, known = list(features), labels >= 0
        matrix = to_matrix(features, names)
        return Rows(names, matrix[known], labels[known], indices[candidates.sentences[known]])

    return Rows.join(on_all_cores(chunk, chunks))


def on_all_cores(job: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> list[_Result]:
    _job[:] = [job]
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(_run, tasks, chunksize=1)


def _run(task: Any) -> Any:
    return _job[0](task)


def label(example: Example, edits: list[Edit]) -> Array:
    """1 for an edit that mends a typo, 0 for one that does not, -1 where that is unclear."""
    typed, meant = example.typed.text, example.meant.text
    mended = {edit.apply(typed) for edit in example.edits} | {meant}
    labels = np.array([int(edit.apply(typed) in mended) for edit in edits], int)
    if len(typed) == len(meant):
        right = [edit for edit, label in zip(edits, labels, strict=True) if label]
        for i, edit in enumerate(edits):
            # Half of a fix is right only when the whole of it is not on offer.
            is_part = edit.keeps_length and meant[edit.start : edit.end] == edit.text
            if is_part and not any(e.start <= edit.start < e.end for e in right):
                labels[i] = -1
    return labels
