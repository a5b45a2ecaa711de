"""The `ngram` model: proposals from the tables, thinned by one ranker and judged by another."""

from collections.abc import Sequence
from pathlib import Path

from zhtypo.models.candidates import Candidates, Features
from zhtypo.models.features import describe, skim
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.tables.arrays import Array
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

SCREEN, RANKER = "ngram-screen.onnx", "ngram.onnx"
#: An edit is described in full if the screen gives it this probability.
_SCREENED = 0.002


def examine(sheet: Sheet, screen: Ranker | None = None) -> tuple[Candidates, Features]:
    candidates = propose(sheet)
    features = skim(candidates)
    if screen:
        likely = screen(features) > _SCREENED
        candidates, features = candidates[likely], {k: v[likely] for k, v in features.items()}
    return candidates, describe(candidates, features)


class NgramModel:
    def __init__(self, tables: Tables, folder: Path) -> None:
        self._tables = tables
        self._screen, self._ranker = Ranker(folder / SCREEN), Ranker(folder / RANKER)

    def __call__(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        candidates, chances = self.judge(Sheet(skeletons, self._tables))
        return candidates.by_sentence(chances)

    def judge(self, sheet: Sheet) -> tuple[Candidates, Array]:
        candidates, features = examine(sheet, self._screen)
        return candidates, self._ranker(features)
