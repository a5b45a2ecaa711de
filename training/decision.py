"""Fits the decision's weights."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from training.cases import DOCUMENTS, PROJECTS, Case, Setting
from training.drafts import Draft
from training.rankers import TYPO_RATE
from training.rows import on_all_cores
from zhtypo.decide.decision import describe
from zhtypo.findings import Suspects
from zhtypo.models.scoring import BATCH, Scorer
from zhtypo.tables.arrays import Array
from zhtypo.thresholds import REPORT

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
    "project.term": -1.25,
}
#: These stay there. Fitted, they shelter few names and no term of art, though a false alarm on one
#: of those comes back on every page.
_FIXED = ("in_name", "document.repeats_over_rivals", "project.term")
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
    *(f"{name}_{reach}" for name in ("repeated", "repeats") for reach in "123"),
)
_NEVER_LOWER = (
    "known",
    "rejected",
    "rival",
    "rivals",
    "rival_phrases",
    "rival_long_phrases",
    *(f"rivals_{reach}" for reach in "123"),
)
#: What a false alarm may count for in a project, where it comes back on other pages. Highest first.
_COSTS = np.geomspace(3, 0.5, 19).tolist()


def score(drafts: Sequence[Draft], scorer: Scorer) -> list[Suspects]:
    texts = [draft.typed for draft in drafts]
    chunks = [texts[start : start + BATCH] for start in range(0, len(texts), BATCH)]
    return [each for found in on_all_cores(scorer.score, chunks) for each in found]


class _Rows(NamedTuple):
    names: Sequence[str]
    features: Array
    labels: Array
    #: Of each row's draft, and of the row, as its setting may have few typos left.
    drafts: Array
    weights: Array


def fit(drafts: Sequence[Draft], cases: Sequence[Case]) -> dict[str, float]:
    """No typos suit all parts: most that the rankers have not seen are from other projects."""
    alone = regress(_rows(drafts, cases, lambda draft: not draft.is_seen, DOCUMENTS[:1]))
    in_place = regress(_rows(drafts, cases, lambda draft: draft.is_at_home, DOCUMENTS))
    own = {n: (in_place if "." in n else alone)[n] for n in alone if not n.startswith("project.")}
    fitted = _for_projects(_rows(drafts, cases, lambda draft: draft.is_at_home, PROJECTS), own)
    return {name: round(value, 3) for name, value in fitted.items()}


def _for_projects(rows: _Rows, own: Mapping[str, float]) -> dict[str, float]:
    """Adds to a file's `own` weights those that most avoid false alarms, and find as many typos."""
    least = log(REPORT["normal"] / (1 - REPORT["normal"]))

    def found(weights: Mapping[str, float]) -> float:
        scores = rows.features @ [weights.get(name, 0) for name in rows.names]
        return float(rows.drafts[rows.labels & (scores >= least)].sum())

    for cost in _COSTS:
        weights = rows.weights * np.where(rows.labels, 1, cost)
        fitted = regress(rows._replace(weights=weights), own)
        if found(fitted) >= found(own):
            break
    return fitted


def _rows(
    drafts: Sequence[Draft],
    cases: Sequence[Case],
    suits: Callable[[Draft], bool],
    settings: Sequence[Setting],
) -> _Rows:
    weigh = _weigher([draft for draft in drafts if suits(draft)])
    pairs = [(case, each) for case in cases if suits(case.draft) for each in settings]
    rows = [describe(c.suspect, c.usages[each], c.draft.source.is_traditional) for c, each in pairs]
    weights = np.array([weigh(case.draft) for case, _ in pairs]) / len(settings)
    return _Rows(
        list(rows[0]),
        np.array([list(row.values()) for row in rows], float),
        np.array([case.is_right for case, _ in pairs]),
        weights,
        weights * [1 if case.is_lasting else each.typos for case, each in pairs],
    )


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


def regress(rows: _Rows, given: Mapping[str, float] = {}) -> dict[str, float]:
    """Logistic regression by Newton's method, with each weight kept to its sign."""
    names, features, labels, _, weights = rows
    prior = np.array([given.get(name, _PRIOR.get(name, 0)) for name in names], float)
    own = [name.rpartition(".")[2] for name in names]
    signs = np.isin(own, _NEVER_LOWER).astype(int) - np.isin(own, _NEVER_RAISE)
    fitted, penalty = prior.copy(), _PENALTY * np.eye(len(prior))
    for _ in range(40):
        chance = 1 / (1 + np.exp(-features @ fitted))
        slope = features.T @ (weights * (chance - labels)) + penalty @ (fitted - prior)
        curve = features.T * (weights * chance * (1 - chance)) @ features + penalty
        free = ((fitted != 0) | (signs * slope <= 0)) & ~np.isin(names, [*_FIXED, *given])
        fitted[free] -= 0.7 * np.linalg.solve(curve[free][:, free], slope[free])
        fitted[signs * fitted < 0] = 0
    return dict(zip(names, fitted.tolist(), strict=True))
