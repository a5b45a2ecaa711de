"""Describes edits to a ranker, from BERT's passes."""

import numpy as np

from zhtypo.models.bert.network import Label, Prediction
from zhtypo.models.bert.passes import Masked
from zhtypo.models.candidates import Candidates, Features
from zhtypo.tables.arrays import Array

_FAULTS = {each.name.lower(): each for each in Label if each is not Label.NONE}


def describe_plain(candidates: Candidates, prediction: Prediction, known: Features) -> Features:
    sheet, faults, growth = candidates.sheet, prediction.faults, known["growth"]
    fault = np.select([growth < 0, growth > 0], [Label.EXTRA, Label.GAP], Label.WRONG)
    # The log-odds of this fault against all else, another fault included.
    chances = np.exp(faults)
    odds = faults - np.log(chances.sum(axis=1, keepdims=True) - chances + 1e-4)
    last = np.maximum(candidates.ends - 1, candidates.starts)
    doubt = np.minimum(odds[candidates.starts, fault], odds[last, fault])
    rows = prediction.rows[np.column_stack([candidates.starts, last])]
    features = _choices("bert", candidates, rows, prediction.log_probs)
    gain = np.where(growth == 0, features["bert_gain"] + doubt / 2, doubt + features["bert_new"])
    worst = faults[:, 1:].max(axis=1)
    features |= {
        "sentence_doubt": sheet.medians(worst)[candidates.sentences],
        "sentence_faults": sheet.means(1 / (1 + np.exp(-worst)))[candidates.sentences],
        "doubt_far_before": candidates.near(worst, -2),
        "doubt_far_after": candidates.near(worst, 1, after=True),
        **candidates.rivals("plain", gain),
        **candidates.rivals("doubt", doubt),
        **candidates.rivals("joint", known["merit"] + gain / 2),
    }
    for name, place in (("before", (-1, False)), ("at", (0, False)), ("after", (0, True))):
        near = candidates.near(faults, *place)
        features |= {f"{kind}_{name}": near[:, each] for kind, each in _FAULTS.items()}
    return features


def describe_masked(candidates: Candidates, masked: Masked, known: Features) -> Features:
    """Every edit's site must be among those masked."""
    sites = masked.candidates.sites.searchsorted(candidates.sites)
    features = _choices("masked", candidates, masked.rows[sites], masked.log_probs)
    gain = features["masked_new"] + known["doubt"] + 2
    gain = np.where(known["growth"] == 0, features["masked_gain"], gain)
    neighbours = masked.neighbours[sites]
    before = np.max(
        [known[f"{kind}_{side}"] for kind in _FAULTS for side in ("before", "after")], 0
    )
    after = neighbours[..., 1:].max(axis=(1, 2))
    return features | {
        **{f"masked_{kind}": neighbours[..., each].max(axis=1) for kind, each in _FAULTS.items()},
        "masked_sides_calmed": before - after,
        "masked_calmed": known["doubt"] - after,
        **candidates.rivals("masked_gain", gain),
        **candidates.rivals("masked_joint", known["joint"] + gain / 2),
    }


def _choices(name: str, candidates: Candidates, rows: Array, log_probs: Array) -> Features:
    """How likely the old and the new characters are, given a row for each new one."""
    used = candidates.new > 0
    old, new = log_probs[rows, candidates.old], log_probs[rows, candidates.new]
    needed, rows = np.unique(rows, return_inverse=True)
    best = log_probs.max(axis=1)[needed][rows]
    # A row at a time, as copies of the table would be the peak of a check's memory.
    entropy = -np.array([(np.exp(log_probs[row]) * log_probs[row]).sum() for row in needed])
    return {
        f"{name}_old": (old * (used & (candidates.old > 0))).sum(axis=1),
        f"{name}_new": (new * used).sum(axis=1),
        f"{name}_behind": ((best - new) * used).sum(axis=1),
        f"{name}_gain": ((new - old) * used).sum(axis=1),
        f"{name}_old_behind": ((best - old) * used).sum(axis=1),
        f"{name}_entropy": (entropy[rows] * used).sum(axis=1),
    }
