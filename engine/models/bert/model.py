"""The `bert` model: a plain pass proposes, a ranker picks places, masked passes verify them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.features import describe_masked, describe_plain
from zhtypo.models.bert.install import store
from zhtypo.models.bert.network import Network, Prediction, portions
from zhtypo.models.bert.passes import read_masked, read_plain, tokenize
from zhtypo.models.bert.proposals import from_masked, from_plain
from zhtypo.models.candidates import Candidates, Features
from zhtypo.models.features import describe
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.system.language import tr
from zhtypo.tables.arrays import Array
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

#: A site is verified if the screen gives one of its edits this probability. Going lower masks many
#: more sites, and adds under 0.2 to F1.
_SCREENED = 0.012
#: Symbols on one sheet. Each doubtful one holds a row as long as the alphabet.
_SHEET = 1200


@dataclass(frozen=True, slots=True)
class PlainPass:
    """A sheet after the plain pass."""

    network: Network
    sheet: Sheet
    tokens: Array
    prediction: Prediction

    @classmethod
    def of(cls, sheet: Sheet, network: Network) -> "PlainPass":
        tokens = tokenize(sheet, network)
        return cls(network, sheet, tokens, read_plain(sheet, tokens, network))

    def propose(self) -> tuple[Candidates, Features]:
        places = np.flatnonzero(self.sheet.editable)
        keys = [propose(self.sheet, places).keys, *from_plain(self.sheet, self.prediction)]
        candidates = Candidates.of(self.sheet, keys)
        return candidates, self._describe(candidates)

    def verify(self, screen: Ranker, least: float) -> tuple[Candidates, Features]:
        candidates, features = self.propose()
        chances = screen(features)
        likely = chances > least
        if not likely.any():
            return candidates[likely], {}
        masked = read_masked(candidates[likely], chances[likely], self.tokens, self.network)
        candidates = Candidates.of(self.sheet, [candidates.keys, *from_masked(masked)])
        # Edits that were screened out still count as rivals.
        verified = np.isin(candidates.sites, masked.candidates.sites)
        features = {name: column[verified] for name, column in self._describe(candidates).items()}
        return candidates[verified], features | describe_masked(
            candidates[verified], masked, features
        )

    def _describe(self, candidates: Candidates) -> Features:
        if not candidates:
            return {}
        features = describe(candidates)
        return features | describe_plain(candidates, self.prediction, features)


class BertModel:
    def __init__(
        self, tables: Tables, folder: Path, threads: int, converted: Path | None = None
    ) -> None:
        converted = converted or store.installed()
        if converted is None:
            raise store.ModelUnavailable(
                tr("the bert model is missing: run `zhtypo model install`")
            )
        self._tables = tables
        self._network = Network(CHECKPOINT, converted, tables.alphabet, threads)
        self._screen = Ranker(folder / CHECKPOINT.trained.screen)
        self._ranker = Ranker(folder / CHECKPOINT.trained.ranker)

    def __call__(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        parts = portions(skeletons, [len(each.text) for each in skeletons], _SHEET)
        return [scored for part in parts for scored in self._score(part)]

    def _score(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        plain_pass = PlainPass.of(Sheet(skeletons, self._tables), self._network)
        candidates, features = plain_pass.verify(self._screen, _SCREENED)
        return candidates.by_sentence(self._ranker(features))
