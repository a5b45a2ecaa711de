"""Scoring in batches, where one sentence's failure must not cost the others their results."""

from collections.abc import Sequence

from zhtypo.findings import Suspects
from zhtypo.models.scoring import ScorerName, score_sentences
from zhtypo.system.workers import portable


def score_batch(scorer: ScorerName, texts: Sequence[str]) -> Sequence[Suspects | Exception]:
    try:
        return score_sentences(scorer, texts)
    except Exception as error:  # noqa: BLE001 - The caller reports it.
        if len(texts) == 1:
            return [portable(error)]
    return [score_batch(scorer, [text])[0] for text in texts]
