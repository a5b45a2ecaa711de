"""The `ngram` model: proposals from the tables, judged by one ranker."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from zhtypo.models.candidates import Candidates, Features
from zhtypo.models.features import describe
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

RANKER = "ngram.onnx"


def examine(sheet: Sheet) -> tuple[Candidates, Features]:
    candidates = propose(sheet, np.flatnonzero(sheet.editable))
    return candidates, describe(candidates) if candidates else {}


class NgramModel:
    def __init__(self, tables: Tables, folder: Path) -> None:
        self._tables = tables
        self._ranker = Ranker(folder / RANKER)

    def __call__(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        candidates, features = examine(Sheet(skeletons, self._tables))
        return candidates.by_sentence(self._ranker(features))
