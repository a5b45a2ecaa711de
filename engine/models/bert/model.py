"""The `bert` model: a plain pass proposes edits, and masked passes verify some."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.features import describe_masked, describe_plain
from zhtypo.models.bert.gate import Gate
from zhtypo.models.bert.install import store
from zhtypo.models.bert.network import Begun, Network, Prediction, portions
from zhtypo.models.bert.passes import begin_plain, finish_plain, read_masked
from zhtypo.models.bert.proposals import from_masked, from_plain
from zhtypo.models.candidates import WIDEST, Candidates, Features
from zhtypo.models.features import describe
from zhtypo.models.ngram import NgramModel
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.system.language import tr
from zhtypo.tables.arrays import Array
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton

#: A site is verified if the screen gives one of its edits this probability. Going lower masks many
#: more sites, for under a point more of the typos and more false alarms too.
_SCREENED = 0.035
#: The same in skimming, where a weak suspect would not be reported anyway.
_SKIMMED = 0.07
#: Symbols on one sheet. Each doubtful one holds a row as long as the alphabet, and those rows
#: are most of the working memory. 1,200 takes about 20 MB more on two cores, and is no faster.
_SHEET = 800


@dataclass(frozen=True, slots=True)
class PlainPass:
    """A sheet after the plain pass."""

    network: Network
    sheet: Sheet
    tokens: Array
    prediction: Prediction

    @classmethod
    def of(cls, sheet: Sheet, network: Network, begun: Sequence[Begun] = ()) -> "PlainPass":
        """`begun` are its sentences, if they have been through the lower layers."""
        begun = begun or begin_plain(sheet.skeletons, network)
        tokens = sheet.spread([each.tokens[1:-1] for each in begun])
        return cls(network, sheet, tokens, finish_plain(sheet, begun, network))

    def propose(self) -> tuple[Candidates, Features]:
        keys = [propose(self.sheet).keys, *from_plain(self.sheet, self.prediction)]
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
        # Edits that were screened out still count as rivals, if they are near enough.
        near = masked.candidates.starts[:, None] + np.arange(-WIDEST, WIDEST + 1)
        candidates = candidates[np.isin(candidates.starts, near)]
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


class Examiner:
    """All of the model but its gate."""

    def __init__(self, tables: Tables, network: Network, folder: Path) -> None:
        self.tables, self.network = tables, network
        self._screen = Ranker(folder / CHECKPOINT.trained.screen)
        self._ranker = Ranker(folder / CHECKPOINT.trained.ranker)

    def __call__(
        self, sentences: Sequence[tuple[Skeleton, Begun]], least: float = _SCREENED
    ) -> list[dict[Edit, float]]:
        scored = []
        for part in portions(sentences, [len(each.text) for each, _ in sentences], _SHEET):
            skeletons, begun = zip(*part, strict=True)
            plain_pass = PlainPass.of(Sheet(skeletons, self.tables), self.network, begun)
            candidates, features = plain_pass.verify(self._screen, least)
            scored += candidates.by_sentence(self._ranker(features))
        return scored


class BertModel:
    def __init__(
        self, tables: Tables, folder: Path, threads: int, converted: Path | None = None
    ) -> None:
        converted = converted or store.at_hand()
        if converted is None:
            raise store.ModelUnavailable(
                tr("the bert model is missing: run `zhtypo model install`")
            )
        self._tables = tables
        network = Network(CHECKPOINT, converted, tables.alphabet, threads)
        # The largest ranker comes first, so that the others reuse the memory that loading it took.
        self._examiner = Examiner(tables, network, folder)
        self._gate = Gate(NgramModel(tables, folder), network, folder)

    def __call__(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        begun = begin_plain(skeletons, self._examiner.network)
        return self._examiner(list(zip(skeletons, begun, strict=True)))

    def skim(self, skeletons: Sequence[Skeleton]) -> list[dict[Edit, float]]:
        """Only the sentences that pass the gate are examined."""
        passed = self._gate(Sheet(skeletons, self._tables))
        sentences = [(skeletons[index], each) for index, each in passed.items()]
        scored = dict(zip(passed, self._examiner(sentences, _SKIMMED), strict=True))
        return [scored.get(index, {}) for index in range(len(skeletons))]
