"""Stops the sentences that look sound: some before BERT, and more after its lower layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.network import Begun, Label, Network
from zhtypo.models.bert.passes import begin_plain
from zhtypo.models.candidates import Features
from zhtypo.models.ngram import NgramModel
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.tables.arrays import Array

#: The probability of an edit that `ngram` does not give.
_UNSEEN = 1e-4
#: Training shifts each stage, so that this is where it lets a sentence through.
_OPEN = 0.5


@dataclass(frozen=True)
class Glance:
    """What `ngram` makes of a sheet."""

    sheet: Sheet
    #: At each symbol, the probability of the best edit that starts there.
    chances: Array

    @classmethod
    def of(cls, sheet: Sheet, ngram: NgramModel) -> "Glance":
        candidates, found = ngram.judge(sheet)
        chances = np.full(len(sheet.text), _UNSEEN)
        np.maximum.at(chances, candidates.starts, found)
        return cls(sheet, chances)

    @cached_property
    def features(self) -> Features:
        """A row for each sentence."""
        sheet = self.sheet
        scores, orders = sheet.profile.T
        surprise = -(scores + np.roll(scores, -1)) * sheet.editable
        return {
            "length": sheet.lengths,
            "traditional": np.array([each.is_traditional for each in sheet.skeletons]),
            "editable": sheet.means(sheet.editable),
            "score": sheet.means(scores),
            "order": sheet.means(orders),
            "unfamiliar": sheet.means((orders < 2) & sheet.editable) * sheet.lengths,
            **self._particles(),
            **self._peaks("surprise", surprise),
            **self._peaks("ngram", np.log(self.chances)),
        }

    def describe_begun(self, chosen: Array, begun: Sequence[Begun]) -> Features:
        """The same for the `chosen` sentences, with what BERT's lower layers make of them."""
        faults = np.full((len(self.sheet.text), len(Label)), -np.inf)
        for first, each in zip(self.sheet.firsts[chosen], begun, strict=True):
            faults[first : first + len(each.faults)] = each.faults
        doubt = faults[:, 1:].max(axis=1)
        # The two may put one typo on neighbouring symbols.
        near = np.max([np.roll(doubt, step) - 2 * abs(step) for step in (-1, 0, 1)], axis=0)
        features = self.features | self._peaks("doubt", doubt)
        features |= self._peaks("both", near + np.log(self.chances))
        for label in (Label.WRONG, Label.EXTRA, Label.GAP):
            features |= self._peaks(label.name.lower(), faults[:, label])
        return {name: column[chosen] for name, column in features.items()}

    def _particles(self) -> Features:
        """Grammar decides among 的, 地 and 得, so `ngram` misses many of their typos."""
        sheet = self.sheet
        words, tags = (np.array(column, "U2") for column in zip(*sheet.words, strict=True))
        before, after = (np.roll(tags, step).astype("U1") for step in (1, -1))
        acts, is_de = np.isin(after, list("vpd")), words == "的"
        marks = {
            "de_verb": is_de & acts,
            "manner_de_verb": is_de & acts & np.isin(before, list("adzlib")),
            "verb_de_manner": is_de & (before == "v") & np.isin(after, list("adz")),
            "rarer_de": np.isin(words, list("地得")),
        }
        return {
            name: sheet.means(each[sheet.word_at]) * sheet.lengths for name, each in marks.items()
        }

    def _peaks(self, name: str, logs: Array) -> Features:
        return {
            name: np.maximum.reduceat(logs, self.sheet.firsts),
            f"{name}_sum": np.logaddexp.reduceat(logs, self.sheet.firsts),
        }


class Gate:
    def __init__(self, ngram: NgramModel, network: Network, folder: Path) -> None:
        self._ngram, self._network = ngram, network
        self._first, self._second = (Ranker(folder / name) for name in CHECKPOINT.trained.gates)

    def __call__(self, sheet: Sheet) -> dict[int, Begun]:
        """The sentences that go on, by their indices."""
        glance = Glance.of(sheet, self._ngram)
        chosen = np.flatnonzero(self._first(glance.features) > _OPEN)
        if not len(chosen):
            return {}
        begun = begin_plain([sheet.skeletons[index] for index in chosen.tolist()], self._network)
        passing = np.flatnonzero(self._second(glance.describe_begun(chosen, begun)) > _OPEN)
        return {int(chosen[index]): begun[index] for index in passing}
