"""Measures the adapter's detectors on real typos while it learns. It learns from none of them."""

from collections.abc import Sequence

import numpy as np
import torch

from training.labelled import Example
from training.tunable_bert import TunableBert
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.tables.arrays import Array

#: Symbols around each typo. With one length for all, they share passes.
_WINDOW = 18
_MOST_OF_A_KIND, _BATCH = 250, 30
#: The share of the mended windows that may be doubted.
_FALSE_ALARMS = 0.05
_KINDS = ("missing", "wrong", "extra")


class Exam:
    def __init__(self, examples: Sequence[Example], vocabulary: Vocabulary) -> None:
        special = vocabulary.special
        self._windows: dict[str, list[Array]] = {kind: [] for kind in (*_KINDS, "mended")}
        for each in sorted(examples, key=lambda each: each.fold(1 << 30)):
            lengths = len(each.typed.text), len(each.meant.text)
            kind = _KINDS[np.sign(lengths[0] - lengths[1]) + 1]
            is_full = len(self._windows[kind]) == _MOST_OF_A_KIND
            if len(each.edits) != 1 or min(lengths) < _WINDOW or is_full:
                continue
            for name, skeleton in ((kind, each.typed), ("mended", each.meant)):
                start = np.clip(each.edits[0].start - _WINDOW // 2, 0, len(skeleton.text) - _WINDOW)
                tokens = vocabulary.tokenize(skeleton)[start : start + _WINDOW]
                self._windows[name].append(np.array([special.start, *tokens, special.end]))

    def sit(self, model: TunableBert) -> dict[str, float]:
        """The share of each kind of typo that each detector doubts."""
        doubts = {kind: _doubts(model, each) for kind, each in self._windows.items() if each}
        mended = doubts.pop("mended")
        least = {name: np.quantile(each, 1 - _FALSE_ALARMS) for name, each in mended.items()}
        return {
            f"{name} {kind}": round(float(np.mean(doubts[kind][name] > least[name])), 3)
            for name in least
            for kind in doubts
        }


def _doubts(model: TunableBert, windows: Sequence[Array]) -> dict[str, list[float]]:
    doubts: dict[str, list[float]] = {}
    with torch.no_grad():
        for tokens in torch.from_numpy(np.stack(windows)).split(_BATCH):
            for name, logits in model.read(tokens)[1].items():
                odds = (logits[:, 1:].logsumexp(1) - logits[:, 0]).view(tokens.shape)
                doubts.setdefault(name, []).extend(odds[:, 2:-2].amax(1).tolist())
    return doubts
