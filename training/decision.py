"""Fits the decision's weights."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from training.cases import SETTINGS, Case
from training.drafts import Draft
from training.rankers import TYPO_RATE
from training.rows import on_all_cores
from zhtypo.decide.decision import describe
from zhtypo.findings import Suspects
from zhtypo.models.scoring import BATCH, Scorer
from zhtypo.tables.arrays import Array

#: A real typo counts for this many planted ones.
_REAL = 8
#: Where the weights start, if not at 0: the ranker's own answer, and no change to what is sound by
#: definition or a name. The corpus has too few of those to show how rare their typos are.
_PRIOR = {
    "score": 1,
    "accepted": -8,
    "listed": -8,
    "regional": -5,
    "classical": -4,
    "cantonese": -4,
    "in_name": -1,
    "document.repeats_over_rivals": -0.25,
    "project.repeats_over_rivals": -1.25,
}
#: These stay there. Fitted, they shelter few names and no term of art, though a false alarm on one
#: of those comes back on every page.
_FIXED = ("in_name", "document.repeats_over_rivals", "project.repeats_over_rivals")
#: How firmly they are held there. Chosen on sources that were left out in turn.
_PENALTY = 4
#: What may count only against a suspect, and only for it. Left free, planted habits teach that a
#: word is the likelier to be wrong the more often it is written. And the Traditional text here is
#: mostly press releases, which raise fewer false alarms than other writing.
_NEVER_RAISE = (
    "traditional",
    "may_be_name",
    "no_rival*article",
    "repeated",
    "repeats_over_rivals",
    "repeated*common",
    "phrase",
    "phrases",
    "long_phrases",
)
_NEVER_LOWER = ("known", "rejected", "rival", "rivals", "rival_phrases", "rival_long_phrases")


def score(drafts: Sequence[Draft], scorer: Scorer) -> list[Suspects]:
    texts = [draft.typed for draft in drafts]
    chunks = [texts[start : start + BATCH] for start in range(0, len(texts), BATCH)]
    return [each for found in on_all_cores(scorer.score, chunks) for each in found]


def fit(drafts: Sequence[Draft], cases: Sequence[Case]) -> dict[str, float]:
    """No typos suit both halves: most that the rankers have not seen are from other projects."""
    alone = _fit(drafts, cases, lambda draft: not draft.is_seen, 1)
    in_place = _fit(drafts, cases, lambda draft: draft.is_at_home, len(SETTINGS))
    return {name: (in_place if "." in name else alone)[name] for name in alone}


def _fit(
    drafts: Sequence[Draft], cases: Sequence[Case], suits: Callable[[Draft], bool], settings: int
) -> dict[str, float]:
    """In the first so many `settings`."""
    weigh = _weigher([draft for draft in drafts if suits(draft)])
    cases = [case for case in cases if suits(case.draft)]
    rows = [
        describe(case.suspect, usage, case.draft.source.is_traditional)
        for case in cases
        for usage in case.usages[:settings]
    ]
    weights = [
        weigh(case.draft) * (1 if case.is_lasting else each.typos)
        for case in cases
        for each in SETTINGS[:settings]
    ]
    names = list(rows[0])
    fitted = regress(
        np.array([list(row.values()) for row in rows], float),
        np.repeat([case.is_right for case in cases], settings),
        np.array(weights) / settings,
        names,
    )
    return {name: round(value, 3) for name, value in zip(names, fitted.tolist(), strict=True)}


def _weigher(drafts: Sequence[Draft]) -> Callable[[Draft], float]:
    """A sound sentence counts once, and each script's typos come to TYPO_RATE."""
    sound: Counter[bool] = Counter()
    typos: Counter[bool] = Counter()
    for draft in drafts:
        if draft.typed == draft.meant:
            sound[draft.source.is_traditional] += len(draft.typed)
        else:
            typos[draft.source.is_traditional] += _REAL if draft.is_real else 1

    def weigh(draft: Draft) -> float:
        if draft.typed == draft.meant:
            return 1
        script = draft.source.is_traditional
        return TYPO_RATE / 10_000 * sound[script] / typos[script] * (_REAL if draft.is_real else 1)

    return weigh


def regress(features: Array, labels: Array, weights: Array, names: Sequence[str]) -> Array:
    """Logistic regression by Newton's method, with each weight kept to its sign."""
    prior = np.array([_PRIOR.get(name, 0) for name in names], float)
    own = [name.rpartition(".")[2] for name in names]
    signs = np.isin(own, _NEVER_LOWER).astype(int) - np.isin(own, _NEVER_RAISE)
    fitted, penalty = prior.copy(), _PENALTY * np.eye(len(prior))
    for _ in range(40):
        chance = 1 / (1 + np.exp(-features @ fitted))
        slope = features.T @ (weights * (chance - labels)) + penalty @ (fitted - prior)
        curve = features.T * (weights * chance * (1 - chance)) @ features + penalty
        free = ((fitted != 0) | (signs * slope <= 0)) & ~np.isin(names, _FIXED)
        fitted[free] -= 0.7 * np.linalg.solve(curve[free][:, free], slope[free])
        fitted[signs * fitted < 0] = 0
    return fitted
