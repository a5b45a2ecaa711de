"""Describes edits to a ranker, from the shipped tables. Training uses this same code."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np
from rjieba import has_word, tag

from zhtypo.models.candidates import WIDEST, Candidates, Features
from zhtypo.tables.arrays import Array
from zhtypo.tables.language_model import AROUND, MARGIN
from zhtypo.tables.lexicon import ABSENT, COST_UNIT, MAX_WORD
from zhtypo.tables.tables import Tables

#: jieba's parts of speech, ordered so that like ones lie together for a tree to split.
_TAG_ORDER = (
    "x eng m q r t f s nrt nrfg nr ns nt nz n vn l i j b z an a ad d vd v p c uj ul uv ud y"
)
_TAGS = {name: rank for rank, name in enumerate(_TAG_ORDER.split())} | {"": -2}
_MARGIN = MAX_WORD - 1
#: The cost of a symbol that is no word.
_STRAY_COST = 170


def skim(candidates: Candidates) -> Features:
    """The features that cost little."""
    if not candidates:
        return {}
    features = {
        **_place(candidates),
        **_characters(candidates),
        **_fluency(candidates),
        **_segmentation(candidates),
    }
    return features | {"odds": features["gain"] + features["slip_rate"]}


def describe(candidates: Candidates, skimmed: Features | None = None) -> Features:
    if not candidates:
        return {}
    features = dict(skimmed or skim(candidates))
    features |= {
        **_echoes(candidates),
        **_new_fluency(candidates, features),
        **_dictionary(candidates),
        **_new_tags(candidates),
    }
    unlike = np.minimum(features["keystrokes"], 2) * ~features["fuzzy_reading"]
    # A rough score, for comparing rivals. Deleting anything at all gains about 2.5.
    growth = features["growth"]
    merit = features["gain"] - np.select([growth < 0, growth > 0], [4, 1.5], 1.5 * unlike)
    merit += features["lattice"] / 2 * (growth == 0) + np.log1p(features["slips"]) / 2
    return (
        features
        | candidates.rivals("merit", merit)
        | candidates.rivals("lattice", features["lattice"])
    )


def _edges(ids: Array) -> Array:
    """The first and the last of one or two ids."""
    return np.where(ids > 0, ids, ids[:, :1])


def _place(candidates: Candidates) -> Features:
    sheet, starts, widths = candidates.sheet, candidates.starts, candidates.widths
    length = sheet.lengths[candidates.sentences]
    is_traditional = np.array([each.is_traditional for each in sheet.skeletons])
    return {
        "width": widths,
        "growth": candidates.lengths - widths,
        "is_swap": (candidates.old == candidates.new[:, ::-1]).all(axis=1),
        "is_doubled": (sheet.ids[starts - widths] == sheet.ids[starts]) * widths,
        "from_start": candidates.from_start,
        "from_end": length - candidates.from_start - widths,
        "sentence_length": length,
        "traditional": is_traditional[candidates.sentences],
    }


def _echoes(candidates: Candidates) -> Features:
    """Where else the sentence has what is taken out or put in."""
    sheet, echoes = candidates.sheet, []
    text = sheet.text
    for (start, end, new), index in zip(
        candidates.edits, candidates.sentences.tolist(), strict=True
    ):
        old, left, right = text[start:end], text[start - 1], text[end]
        count, part = sheet.skeletons[index].text.count, old or new
        echoes += [count(left + old) + count(old + right), count(left + new) + count(new + right)]
        echoes += [text.endswith(part, 0, start), text.startswith(part, end)]
        echoes.append(part in text[start - MARGIN : start] or part in text[end : end + MARGIN])
    names = ("old_echoes", "new_echoes", "repeats_left", "repeats_right", "repeats_near")
    return dict(zip(names, np.reshape(echoes, (-1, len(names))).T, strict=True))


def _characters(candidates: Candidates) -> Features:
    sheet, typed, meant = candidates.sheet, _edges(candidates.old), _edges(candidates.new)
    alphabet, count = sheet.tables.alphabet, sheet.tables.typo_counts.count
    before, after = candidates.near(sheet.ids, -1), candidates.near(sheet.ids, 0, after=True)
    # An extra character is compared with its neighbours, which it often echoes.
    others = np.where(candidates.lengths[:, None] > 0, meant, np.column_stack([before, after]))
    likeness = alphabet.likeness(typed.ravel(), others.ravel())
    typos = np.array([count(sheet.text, edit) for edit in candidates.edits])
    roles = np.where(sheet.ids[:, None] > 0, alphabet.name_roles[sheet.ids], -9)
    confusions = sheet.tables.confusions
    listed = confusions.candidates[typed[:, 0]] == meant[:, :1]
    commonness = np.maximum(alphabet.log_frequency[meant[:, 0]], -10) * (candidates.lengths > 0)
    return {
        **{name: values[::2] for name, values in likeness.items()},
        "last_keystrokes": likeness["keystrokes"][1::2],
        "last_same_tone": likeness["same_tone"][1::2],
        "typo_cost": np.where(listed, confusions.typo_costs[typed[:, 0]], ABSENT).min(axis=1),
        "typed_id": typed[:, 0],
        "meant_id": meant[:, 0],
        "before_id": before,
        "after_id": after,
        "rarer_by": (alphabet.log_frequency[meant] - alphabet.log_frequency[typed]).sum(axis=1),
        # A slip is a typo. The shipped rankers look up their features by these names.
        "slips": typos[:, 0],
        "slips_in_context": typos[:, 1:3].max(axis=1),
        "opposite_slips": typos[:, 3],
        # A few typos on a rare character are a high rate.
        "slip_rate": np.log10(typos[:, 0] + typos[:, 3] / 3 + 0.15) - 0.25 * commonness,
        **{f"surname{i}": candidates.near(roles[:, 0], i) for i in (-2, -1, 0)},
        **{f"given_name{i}": candidates.near(roles[:, 1], i) for i in (-1, 0, 1)},
        **{f"foreign_name{i}": candidates.near(roles[:, 2], i) for i in (-1, 0, 1)},
        **{f"place{i}": candidates.near(roles[:, 3], i) for i in (0, 1)},
    }


def _fluency(candidates: Candidates) -> Features:
    sheet, tables = candidates.sheet, candidates.sheet.tables
    profile = sheet.profile
    scores = profile[:, 0]
    # A wrong character lowers its own score and the next one's.
    paired = scores + np.where(np.roll(profile[:, 1], -1) > 0, np.roll(scores, -1), scores)
    deviations = paired - sheet.medians(paired)[sheet.sentence_at]
    spread = sheet.medians(np.abs(deviations))[candidates.sentences] + 0.1
    features = {
        "gain": candidates.gains,
        "old_sum": np.sum([candidates.near(scores, offset) for offset in range(3)], axis=0),
        "old_before": candidates.near(scores, -1),
        "old_before_order": candidates.near(profile[:, 1], -1),
        "mad_outlier": candidates.near(deviations, 0) / spread,
        "sentence_score": sheet.means(scores)[candidates.sentences],
        "sentence_order": sheet.means(profile[:, 1])[candidates.sentences],
    }
    for name, place in zip(AROUND, [(0, False), (0, True), (1, True)], strict=True):
        features[f"old_{name}"], features[f"old_{name}_order"] = candidates.near(profile, *place).T
    before, after = candidates.near(sheet.ids, -1), candidates.near(sheet.ids, 0, after=True)
    for name, ids in (("old", _edges(candidates.old)), ("new", _edges(candidates.new))):
        left, right = _bond(before, ids[:, 0], tables), _bond(ids[:, 1], after, tables)
        features[f"{name}_strong_bond"] = np.maximum(left, right)
        features[f"{name}_weak_bond"] = np.minimum(left, right)
    features["bond_gain"] = features["new_strong_bond"] - features["old_strong_bond"]
    return features


def _new_fluency(candidates: Candidates, known: Features) -> Features:
    sheet, features = candidates.sheet, {}
    edited = sheet.reading.around(candidates.edits)
    for column, name in enumerate(AROUND):
        features[f"new_{name}"], features[f"new_{name}_order"] = edited[:, column].T
        features[f"gain_{name}"] = features[f"new_{name}"] - known[f"old_{name}"]
    features["new_sum"], features["new_orders"] = edited.sum(axis=1).T
    old_orders = np.sum([known[f"old_{name}_order"] for name in AROUND], axis=0)
    return features | {"orders_gain": features["new_orders"] - old_orders}


def _bond(first: Array, second: Array, tables: Tables) -> Array:
    """The pointwise mutual information of two neighbours."""
    cost = tables.confusions.cost(tables.confusions.clip(first), tables.confusions.clip(second))
    bond: Array = -COST_UNIT * cost - tables.alphabet.log_frequency[second]
    return np.where((first > 0) & (second > 0), bond, 0)


def _dictionary(candidates: Candidates) -> Features:
    """The best segmentation near each edit and the words that it touches, before and after."""
    text, count, width = candidates.sheet.text, len(candidates), 2 * _MARGIN + WIDEST
    windows = [text[a - _MARGIN : b + _MARGIN].ljust(width) for a, b, _ in candidates.edits]
    windows += [
        (text[a - _MARGIN : a] + new + text[b : b + _MARGIN]).ljust(width)
        for a, b, new in candidates.edits
    ]
    sizes = np.concatenate([candidates.widths, candidates.lengths])
    costs = candidates.sheet.tables.lexicon.lattice(windows)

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
    cheapest = np.full((2 * count, costs.shape[-1]), ABSENT, np.int16)
    np.minimum.at(cheapest, np.nonzero(touches)[0], costs[touches].astype(np.int16))
    columns = {
        "longest_word": (touches * word_sizes).max(axis=(1, 2)),
        "dictionary_cost": cheapest[:, 0],
        "corpus_cost": cheapest[:, 1],
        "pinyin_cost": cheapest[:, 3],
        "zhuyin_cost": cheapest[:, 4],
        "path_cost": totals,
    }
    return {
        "lattice": (totals[:count] - totals[count:]) / 23,
        **{f"old_{name}": values[:count] for name, values in columns.items()},
        **{f"new_{name}": values[count:] for name, values in columns.items()},
        **{f"{name}_change": values[count:] - values[:count] for name, values in columns.items()},
    }


def _segmentation(candidates: Candidates) -> Features:
    """A typo tends to leave single characters, or a word that jieba had to guess."""
    words, word_at = candidates.sheet.words, candidates.sheet.word_at
    here, last = (
        word_at[candidates.starts],
        word_at[np.maximum(candidates.ends - 1, candidates.starts)],
    )
    features = {
        "unknown_word": np.array([not has_word(words[index][0]) for index in here.tolist()]),
        "starts_word": candidates.near(word_at, -1) != here,
        "ends_word": candidates.near(word_at, 0, after=True) != last,
    }
    lengths, tags = np.bincount(word_at), np.array([_TAGS.get(name, -1) for _, name in words])
    for name, index in (("previous", here - 1), ("this", here), ("next", last + 1)):
        features[f"{name}_word_length"] = lengths.take(index, mode="clip")
        features[f"{name}_tag"] = tags.take(index, mode="clip")
    return features


def _new_tags(candidates: Candidates) -> Features:
    """The parts of speech around each edit once it is made."""
    text, rows = candidates.sheet.text, []
    for start, end, new in candidates.edits:
        left, right = text[start - MARGIN : start].lstrip(), text[end : end + MARGIN].rstrip()
        words = [("", ""), *tag(left + new + right, False), ("", ""), ("", "")]
        here = bisect_right(list(accumulate(len(word) for word, _ in words[:-2])), len(left))
        rows.append([_TAGS.get(name, -1) for _, name in words[here - 1 : here + 2]])
    return dict(zip(("new_previous_tag", "new_tag", "new_next_tag"), np.array(rows).T, strict=True))
