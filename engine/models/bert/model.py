"""The `bert` model: a plain pass proposes, a ranker picks places, masked passes verify them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from zhtypo.models.batch import Batch, Features
from zhtypo.models.bert.features import describe_masked, describe_plain
from zhtypo.models.bert.install import store
from zhtypo.models.bert.network import Network, Reading, portions
from zhtypo.models.bert.passes import read_masked, read_plain, tokenize
from zhtypo.models.bert.proposals import from_masked, from_plain
from zhtypo.models.features import describe
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.tables.arrays import Array
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

SCREEN, RANKER = "bert-screen.onnx", "bert.onnx"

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
    reading: Reading

    @classmethod
    def of(cls, sheet: Sheet, network: Network) -> "PlainPass":
        tokens = tokenize(sheet, network)
        return cls(network, sheet, tokens, read_plain(sheet, tokens, network))

    def propose(self) -> tuple[Batch, Features]:
        places = np.flatnonzero(self.sheet.editable)
        keys = [propose(self.sheet, places).keys, *from_plain(self.sheet, self.reading)]
        batch = Batch.of(self.sheet, keys)
        return batch, self._describe(batch)

    def verify(self, screen: Ranker, least: float) -> tuple[Batch, Features]:
        batch, features = self.propose()
        chances = screen(features)
        likely = chances > least
        if not likely.any():
            return batch[likely], {}
        masked = read_masked(batch[likely], chances[likely], self.tokens, self.network)
        batch = Batch.of(self.sheet, [batch.keys, *from_masked(masked)])
        # Edits that were screened out still count as rivals.
        verified = np.isin(batch.sites, masked.batch.sites)
        features = {name: column[verified] for name, column in self._describe(batch).items()}
        return batch[verified], features | describe_masked(batch[verified], masked, features)

    def _describe(self, batch: Batch) -> Features:
        if not batch:
            return {}
        features = describe(batch)
        return features | describe_plain(batch, self.reading, features)


class BertModel:
    def __init__(self, tables: Tables, folder: Path, threads: int) -> None:
        converted = store.installed()
        if converted is None:
            raise store.ModelUnavailable("the bert model is missing: run `zhtypo model install`")
        self._tables = tables
        self._network = Network(converted, tables.alphabet, threads)
        self._screen, self._ranker = Ranker(folder / SCREEN), Ranker(folder / RANKER)

    def __call__(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        parts = portions(skeletons, [len(each.text) for each in skeletons], _SHEET)
        return [scored for part in parts for scored in self._score(part)]

    def _score(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        plain_pass = PlainPass.of(Sheet(skeletons, self._tables), self._network)
        batch, features = plain_pass.verify(self._screen, _SCREENED)
        return batch.by_sentence(self._ranker(features))
