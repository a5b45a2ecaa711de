"""Weighs the rows, fits a ranker on them, and calibrates it for real prose."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np

from training import trees
from training.labelled import MENDED, Example
from training.rows import Rows
from zhtypo.tables.arrays import Array

#: The sets whose typos native writers really made. ECSpell's were made up by its annotators.
_NATIVE = (*MENDED, "nlpcc2023")
#: The features that say what sort of typo it is, and nothing about its sentence.
_TYPO_FEATURES = [
    "width",
    "growth",
    "dimsim",
    "keystrokes",
    "last_keystrokes",
    "same_tone",
    "same_main_reading",
    "fuzzy_reading",
    "same_series",
    "rarer_by",
    "slips",
    "typo_cost",
    "is_doubled",
    "typed_id",
    "meant_id",
    "old_longest_word",
    "new_longest_word",
    "old_corpus_cost",
    "new_corpus_cost",
    "old_dictionary_cost",
    "new_dictionary_cost",
    "old_pinyin_cost",
    "new_pinyin_cost",
    "corpus_cost_change",
    "dictionary_cost_change",
]
_MOST_REALISM = 6
#: A further factor for what was typed twice. The labels and the corpus pass many of those as sound.
_DOUBLED = 3

#: Confidence is calibrated for prose with this many typos in 10,000 symbols: a fair draft.
TYPO_RATE = 40
#: One example in this many is kept from the trees, to calibrate them.
_CALIBRATION_FOLDS = 12

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Recipe:
    trees: int
    leaves: int
    #: What a row counts for, against 1 for a synthetic typo: labelled, and sound corpus prose.
    labelled: float
    prose: float
    #: The factor for a typo that breaks a word and makes none. The native sets have too few: fixes
    #: in git history are often one word for another. And the corpus's own count as sound prose.
    non_word: float
    #: The factor for an extra or a missing character. Most labelled sets leave those out by design.
    length_change: float
    #: The power to which a synthetic typo's likeness to native ones is raised, for its weight.
    realism: float = 1
    #: The factor for the labelled sets of general writing, which are outnumbered by documentation.
    general: float = 1


def train(
    rows: Rows, examples: list[Example], recipe: Recipe, target: Path, shown: Collection[str] = ()
) -> None:
    """`shown` are the features that the trees may use, if not all."""

    def by_row(values: list[bool] | list[float]) -> Array:
        spread: Array = np.array(values)[rows.origins]
        return spread

    right = rows.labels > 0
    labelled = by_row([example.is_labelled for example in examples])
    native = by_row([example.source in _NATIVE for example in examples])
    realism = _realism(rows, right & native, right & ~labelled) ** recipe.realism
    weights = np.select(
        [labelled, right],
        [recipe.labelled * by_row([example.weight for example in examples]), realism],
        recipe.prose,
    )
    weights[labelled & by_row([each.source not in MENDED for each in examples])] *= recipe.general
    column = dict(zip(rows.names, rows.features.T, strict=True))
    non_word = (column["old_longest_word"] == 0) & (column["new_longest_word"] > 0)
    emphasis = np.where(right & non_word & (column["growth"] == 0), recipe.non_word, 1)
    emphasis = np.where(right & (column["growth"] != 0), recipe.length_change, emphasis)
    emphasis *= np.where(right & (column["growth"] < 0) & (column["repeats_left"] > 0), _DOUBLED, 1)
    weights *= emphasis
    spare = by_row([example.fold(_CALIBRATION_FOLDS) == 0 for example in examples])
    names = list(shown or rows.names)
    features = rows.features[:, [rows.names.index(name) for name in names]]
    booster = trees.fit(features, rows.labels, weights * ~spare, recipe.trees, recipe.leaves)

    # Held-out corpus prose, with its realistic typos thinned to the natural rate.
    prose = [e for e in examples if not e.is_labelled and e.fold(_CALIBRATION_FOLDS) == 0]
    typos, symbols = sum(len(e.edits) for e in prose), sum(len(e.typed.text) for e in prose)
    thinning = TYPO_RATE / 10_000 * symbols / typos
    chosen = spare & ~labelled
    typical = realism * emphasis
    typical /= typical[right & chosen].mean()
    natural = np.where(right, thinning * typical, 1)[chosen]
    logits = np.asarray(booster.predict(features[chosen], raw_score=True))
    shift = _calibrate(logits, right[chosen], natural)
    trees.export(booster, names, shift, target)

    log.info("%s: logits shifted by %.2f", target.name, shift)
    _log_precision("prose", logits + shift, right[chosen], natural)
    real = spare & labelled
    logits = np.asarray(booster.predict(features[real], raw_score=True))
    _log_precision("labelled", logits + shift, right[real], np.ones(len(logits)))


def _realism(rows: Rows, native: Array, synthetic: Array) -> Array:
    """How much likelier each synthetic typo's sort is among native ones. The mean is 1."""
    sorts = rows.features[:, [rows.names.index(name) for name in _TYPO_FEATURES]]
    parameters = trees.COMMON | {"num_leaves": 8, "learning_rate": 0.08, "min_data_in_leaf": 200}
    either = native | synthetic
    judge = lightgbm.train(parameters, lightgbm.Dataset(sorts[either], native[either]), 100)
    odds = np.exp(np.asarray(judge.predict(sorts[synthetic], raw_score=True)))
    realism = np.ones(len(sorts))
    realism[synthetic] = np.minimum(odds / odds.mean(), _MOST_REALISM)
    return realism


def _calibrate(logits: Array, right: Array, weights: Array) -> float:
    """The shift of the logits that gives the least log loss."""
    shifts = np.arange(-5, 2, 0.02)
    signs = np.where(right, -1, 1)
    return float(min(shifts, key=lambda shift: weights @ np.logaddexp(0, signs * (logits + shift))))


def _log_precision(name: str, logits: Array, right: Array, weights: Array) -> None:
    for least in (0.25, 0.5, 0.8, 0.9, 0.92, 0.95, 0.97):
        above = logits >= np.log(least / (1 - least))
        precision = weights[above & right].sum() / max(weights[above].sum(), 1e-9)
        log.info(
            "  %s, from %.2f: %d edits, %.1f%% right", name, least, above.sum(), 100 * precision
        )
