"""Scoring in batches, where one sentence's failure must not cost the others their results."""

from collections.abc import Sequence

from zhtypo.config.settings import ModelName
from zhtypo.findings import Suspects
from zhtypo.models.scoring import score_sentences


def score_batch(model: ModelName, texts: Sequence[str]) -> Sequence[Suspects | Exception]:
    try:
        return score_sentences(model, texts)
    except Exception as error:  # noqa: BLE001 - The caller reports it.
        if len(texts) == 1:
            return [portable(error)]
    return [score_batch(model, [text])[0] for text in texts]


def portable(error: Exception) -> Exception:
    """Stands in for `error`, which might not survive being sent from another process."""
    stand_in = RuntimeError(f"{type(error).__name__}: {error}")
    stand_in.__cause__ = error
    return stand_in
