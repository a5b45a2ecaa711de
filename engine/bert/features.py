"""Describes edits to a ranker, from BERT's passes."""

from collections.abc import Mapping

import numpy as np

from engine.arrays import Array
from engine.bert.detector import Fault
from engine.bert.passes import Reading
from engine.edits import Site
from engine.ngram.batch import Batch, Features

#: Stands for a log-probability or log-odds where there is nothing to measure.
_NOTHING = -30.0


def describe_plain(batch: Batch, reading: Reading, known: Features) -> Features:
    ids, log_probs = batch.sentence.ids, reading.log_probs
    copied = log_probs[np.arange(len(ids)), ids]
    first, last = np.minimum(batch.starts, len(ids) - 1), np.maximum(batch.ends - 1, 0)
    wide = batch.ends - batch.starts > 1
    old = copied[first] + wide * copied[last]
    new = log_probs[first, batch.meant[:, 0]] + wide * log_probs[last, batch.meant[:, 1]]
    growth = known["growth"]
    fault = np.select([growth < 0, growth > 0], [Fault.EXTRA, Fault.GAP], Fault.WRONG)
    doubt = reading.faults[first, fault]
    doubt = np.where(wide, np.minimum(doubt, reading.faults[last, fault]), doubt)
    gain = np.where(growth == 0, new - old, doubt - 3)
    features = {
        "bert_old": old,
        "bert_new": new,
        "bert_rank": (log_probs[first] > log_probs[first, batch.meant[:, 0], None]).sum(axis=1),
        "bert_old_before": batch.near(copied, -1),
        "bert_old_after": batch.near(copied, 0, after=True),
        "bert_sentence": np.full(len(first), copied[batch.sentence.editable].mean()),
        "sentence_doubt": np.full(len(first), np.median(reading.faults[:, Fault.WRONG])),
        **batch.rivals("bert_gain", gain),
        **batch.rivals("doubt", doubt),
        **batch.rivals("joint", known["merit"] + gain / 2 + doubt),
    }
    for name, place in (("before", (-1, False)), ("at", (0, False)), ("after", (0, True))):
        near = batch.near(reading.faults, *place, fill=_NOTHING)
        features |= {f"{each.name.lower()}_{name}": near[:, each] for each in list(Fault)[1:]}
    return features


def describe_masked(batch: Batch, readings: Mapping[Site, Reading], known: Features) -> Features:
    """Every edit's site must be among the readings."""
    ids = np.concatenate([[0], batch.sentence.ids, [0]])
    rows = [
        _masked(readings[edit.site], ids[edit.start : edit.end + 2], meant[: len(edit.text)])
        for edit, meant in zip(batch.edits, batch.meant, strict=True)
    ]
    features = {f"masked_{name}": np.array([row[name] for row in rows]) for name in rows[0]}
    same_length = known["growth"] == 0
    gain = features["masked_new"] - features["masked_old"]
    gain = np.where(same_length, gain, features["masked_new"] + known["doubt"] + 2)
    sides = features["masked_before"] + features["masked_after"]
    faults = np.max([known[f"wrong_{side}"] for side in ("before", "after")], axis=0)
    return features | {
        "masked_sides_gain": sides - known["bert_old_before"] - known["bert_old_after"],
        "masked_sides_calmed": faults - features["masked_sides_wrong"],
        **batch.rivals("masked_gain", gain),
        **batch.rivals("masked_joint", known["merit"] + gain / 2 + known["doubt"] / 2),
    }


def _masked(reading: Reading, around: Array, meant: Array) -> dict[str, float]:
    """`around` is the typed ids with a neighbour on each side, as in the reading."""
    masks, typed = reading.log_probs[1:-1], around[1:-1]
    places = np.arange(len(masks))
    new = masks[places, meant]
    old = masks[places, typed] if len(typed) == len(meant) else np.zeros(0)
    return {
        "new": new.sum(),
        "old": old.sum(),
        "new_rank": (masks > new[:, None]).sum(),
        "old_rank": (masks > old[:, None]).sum() if len(old) else -1,
        "best": masks.max(axis=1).sum(),
        "entropy": -(np.exp(masks) * masks).sum(),
        "before": reading.log_probs[0, around[0]] if around[0] else 0,
        "after": reading.log_probs[-1, around[-1]] if around[-1] else 0,
        "sides_wrong": reading.faults[[0, -1], Fault.WRONG].max(),
        "extra": reading.faults[:, Fault.EXTRA].max(),
        "gap": reading.faults[1:, Fault.GAP].max(),
    }
