"""Describes edits to a ranker, from the shipped tables. Training uses this same code."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np
from rjieba import has_word, tag

from engine.arrays import Array
from engine.ngram.batch import Batch, Features
from engine.ngram.language_model import AROUND
from engine.ngram.lexicon import ABSENT, COST_UNIT, MAX_WORD
from engine.ngram.tables import Tables

#: jieba's parts of speech, ordered so that like ones lie together for a tree to split.
_TAG_ORDER = (
    "x eng m q r t f s nrt nrfg nr ns nt nz n vn l i j b z an a ad d vd v p c uj ul uv ud y"
)
_TAGS = {name: rank for rank, name in enumerate(_TAG_ORDER.split())}
_MARGIN = MAX_WORD - 1
#: The cost of a symbol that is no word.
_STRAY_COST = 170


def describe(batch: Batch, tables: Tables) -> Features:
    features = {
        **_place(batch),
        **_characters(batch, tables),
        **_fluency(batch, tables),
        **_dictionary(batch, tables),
        **_segmentation(batch),
        **_new_tags(batch),
    }
    unlike = np.minimum(features["keystrokes"], 2) * ~features["fuzzy_reading"]
    # A rough score, for comparing rivals. Deleting anything at all gains about 2.5.
    growth = features["growth"]
    merit = features["gain"] - np.select([growth < 0, growth > 0], [4, 1.5], 1.5 * unlike)
    merit += features["lattice"] / 2 * (growth == 0) + np.log1p(features["slips"]) / 2
    features["odds"] = features["gain"] + features["slip_rate"]
    return features | batch.rivals("merit", merit) | batch.rivals("lattice", features["lattice"])


def _place(batch: Batch) -> Features:
    text = batch.sentence.text
    echoes = []
    for start, end, new in batch.edits:
        old, left, right = text[start:end], text[max(start - 1, 0) : start], text[end : end + 1]
        counts = [
            text.count(left + part) * bool(left) + text.count(part + right) * bool(right)
            for part in (old, new)
        ]
        part = old or new
        echoes.append((*counts, text.endswith(part, 0, start), text.startswith(part, end)))
    names = ("old_echoes", "new_echoes", "repeats_left", "repeats_right")
    return {
        "width": batch.ends - batch.starts,
        "growth": batch.lengths - (batch.ends - batch.starts),
        "is_swap": (batch.typed == batch.meant[:, ::-1]).all(axis=1),
        "from_start": batch.starts,
        "from_end": len(text) - batch.ends,
        "sentence_length": np.full(len(batch.edits), len(text)),
        **dict(zip(names, np.array(echoes).T, strict=True)),
    }


def _characters(batch: Batch, tables: Tables) -> Features:
    alphabet, ids = tables.alphabet, batch.sentence.ids
    before, after = batch.near(ids, -1), batch.near(ids, 0, after=True)
    # An extra character is compared with its neighbours, which it often echoes.
    others = np.where(batch.lengths[:, None] > 0, batch.meant, np.column_stack([before, after]))
    likeness = alphabet.likeness(batch.typed.ravel(), others.ravel())
    slips = np.array([tables.slips.count(batch.sentence.text, edit) for edit in batch.edits])
    roles = alphabet.name_roles[ids]
    commonness = np.maximum(alphabet.log_frequency[batch.meant[:, 0]], -10) * (batch.lengths > 0)
    return {
        **{name: values[::2] for name, values in likeness.items()},
        "last_keystrokes": likeness["keystrokes"][1::2],
        "last_same_tone": likeness["same_tone"][1::2],
        "typed_id": batch.typed[:, 0],
        "meant_id": batch.meant[:, 0],
        "before_id": before,
        "after_id": after,
        "rarer_by": (alphabet.log_frequency[batch.meant] - alphabet.log_frequency[batch.typed]).sum(
            1
        ),
        "slips": slips[:, 0],
        "slips_in_context": slips[:, 1:3].max(axis=1),
        "opposite_slips": slips[:, 3],
        # A few slips on a rare character are a high rate.
        "slip_rate": np.log10(slips[:, 0] + slips[:, 3] / 3 + 0.15) - 0.25 * commonness,
        **{f"surname{i}": batch.near(roles[:, 0], i, fill=-9) for i in (-2, -1, 0)},
        **{f"given_name{i}": batch.near(roles[:, 1], i, fill=-9) for i in (-1, 0, 1)},
        **{f"foreign_name{i}": batch.near(roles[:, 2], i, fill=-9) for i in (-1, 0, 1)},
        **{f"place{i}": batch.near(roles[:, 3], i, fill=-9) for i in (0, 1)},
    }


def _fluency(batch: Batch, tables: Tables) -> Features:
    text, profile, model = batch.sentence.text, batch.sentence.profile, tables.language_model
    scores = profile[:, 0]
    # A wrong character lowers its own score and the next one's.
    paired = scores + np.append(scores[1:], scores[-1])
    deviations = paired - np.median(paired)
    outliers = deviations / (np.median(np.abs(deviations)) + 0.1)
    features = {
        "gain": model.gains(text, batch.edits),
        "old_sum": np.sum([batch.near(scores, offset) for offset in range(3)], axis=0),
        "mad_outlier": batch.near(outliers, 0),
        "sentence_score": np.full(len(batch.edits), scores.mean()),
        "sentence_order": np.full(len(batch.edits), profile[:, 1].mean()),
    }
    edited = model.around(text, batch.edits)
    places = [(-1, False), (0, False), (0, True), (1, True)]
    for column, (name, place) in enumerate(zip(AROUND, places, strict=True)):
        old, new = batch.near(profile, *place), edited[:, column]
        features |= {f"old_{name}": old[:, 0], f"old_{name}_order": old[:, 1]}
        if name != "before":
            features |= {f"new_{name}": new[:, 0], f"new_{name}_order": new[:, 1]}
            features[f"gain_{name}"] = new[:, 0] - old[:, 0]
    features["new_sum"] = edited[:, 1:, 0].sum(axis=1)
    features["new_orders"] = edited[:, 1:, 1].sum(axis=1)
    old_orders = np.sum([features[f"old_{name}_order"] for name in AROUND[1:]], axis=0)
    features["orders_gain"] = features["new_orders"] - old_orders
    before, after = batch.near(batch.sentence.ids, -1), batch.near(batch.sentence.ids, 0, True)
    for name, ids in (("old", batch.typed), ("new", batch.meant)):
        left, right = _bond(before, ids[:, 0], tables), _bond(ids[:, 1], after, tables)
        features[f"{name}_strong_bond"] = np.maximum(left, right)
        features[f"{name}_weak_bond"] = np.minimum(left, right)
    features["bond_gain"] = features["new_strong_bond"] - features["old_strong_bond"]
    return features


def _bond(first: Array, second: Array, tables: Tables) -> Array:
    """The pointwise mutual information of two neighbours."""
    cost = tables.confusions.cost(tables.confusions.clip(first), tables.confusions.clip(second))
    bond: Array = -COST_UNIT * cost - tables.alphabet.log_frequency[second]
    return np.where((first > 0) & (second > 0), bond, 0)


def _dictionary(batch: Batch, tables: Tables) -> Features:
    """The best segmentation near each edit and the words that it touches, before and after."""
    text, count = batch.sentence.text, len(batch.edits)
    padded = "#" * _MARGIN + text + "#" * _MARGIN
    middles = [text[a:b] for a, b, _ in batch.edits] + [edit.text for edit in batch.edits]
    sizes = np.concatenate([batch.ends - batch.starts, batch.lengths])
    width = 2 * _MARGIN + sizes.max()
    windows = [
        (padded[a : a + _MARGIN] + middle + padded[b + _MARGIN : b + 2 * _MARGIN]).ljust(width, "#")
        for (a, b, _), middle in zip(batch.edits * 2, middles, strict=True)
    ]
    costs = tables.lexicon.lattice(windows)

    mixed = np.where(costs[..., 2] < ABSENT, costs[..., 2], np.int16(2000))
    mixed[..., 0] = np.minimum(mixed[..., 0], _STRAY_COST)
    paths = np.full((width + MAX_WORD + 1, 2 * count), 9999, np.int16)
    paths[0] = 0
    for i in range(width):
        reached = paths[i + 1 : i + 1 + MAX_WORD]
        np.minimum(reached, paths[i] + mixed[:, i].T, out=reached)
    totals = paths[2 * _MARGIN + sizes, np.arange(2 * count)]

    word_starts, word_sizes = np.arange(width)[:, None], np.arange(1, MAX_WORD + 1)
    touches = (word_starts < _MARGIN + sizes[:, None, None]) & (word_starts + word_sizes > _MARGIN)
    touches &= (costs[..., 2] < ABSENT) & (word_sizes > 1)
    cheapest = np.where(touches[..., None], costs, ABSENT).min(axis=(1, 2)).astype(np.int16)
    columns = {
        "longest_word": (touches * word_sizes).max(axis=(1, 2)),
        "dictionary_cost": cheapest[:, 0],
        "corpus_cost": cheapest[:, 1],
        "path_cost": totals,
    }
    return {
        "lattice": (totals[:count] - totals[count:]) / 23,
        **{f"old_{name}": values[:count] for name, values in columns.items()},
        **{f"new_{name}": values[count:] for name, values in columns.items()},
        **{f"{name}_change": values[count:] - values[:count] for name, values in columns.items()},
    }


def _segmentation(batch: Batch) -> Features:
    """A typo tends to leave single characters, or a word that jieba had to guess."""
    sentence = batch.sentence
    words = np.array(
        [(len(word), _TAGS.get(name, -1), has_word(word)) for word, name in sentence.words]
    )
    here = sentence.word_at.take(batch.starts, mode="clip")
    last = sentence.word_at.take(np.maximum(batch.ends - 1, batch.starts), mode="clip")
    padded = np.vstack([words, [0, -2, 0]])
    features = {"unknown_word": 1 - words[here, 2]}
    features["starts_word"] = batch.near(sentence.word_at, -1, fill=-1) != here
    features["ends_word"] = batch.near(sentence.word_at, 0, after=True, fill=-1) != last
    for name, index in (("previous", here - 1), ("this", here), ("next", last + 1)):
        features |= {f"{name}_word_length": padded[index, 0], f"{name}_tag": padded[index, 1]}
    return features


def _new_tags(batch: Batch) -> Features:
    """The parts of speech around each edit once it is made."""
    text, rows = batch.sentence.text, []
    for start, end, new in batch.edits:
        left = text[max(start - 5, 0) : start]
        words = [("", ""), *tag(left + new + text[end : end + 5], False), ("", ""), ("", "")]
        here = bisect_right(list(accumulate(len(word) for word, _ in words[:-2])), len(left))
        rows.append([_TAGS.get(name, -1) for _, name in words[here - 1 : here + 2]])
    return dict(zip(("new_previous_tag", "new_tag", "new_next_tag"), np.array(rows).T, strict=True))
