"""The `ngram` model: proposals from the tables, judged by one ranker."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from zhtypo.models.batch import Batch, Features
from zhtypo.models.features import describe
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

RANKER = "ngram.onnx"


def examine(sheet: Sheet) -> tuple[Batch, Features]:
    batch = propose(sheet, np.flatnonzero(sheet.editable))
    return batch, describe(batch) if batch else {}


class NgramModel:
    def __init__(self, tables: Tables, folder: Path) -> None:
        self._tables = tables
        self._ranker = Ranker(folder / RANKER)

    def __call__(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        batch, features = examine(Sheet(skeletons, self._tables))
        return batch.by_sentence(self._ranker(features))
