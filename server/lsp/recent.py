"""The scores that were last asked for, whichever document they came from."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from zhtypo.findings import Suspects
from zhtypo.models.failures import score_batch
from zhtypo.models.scoring import ScorerName

#: An open document keeps its own scores. These serve undo, moved text and reopened files.
_KEPT = 2048


class RecentScores:
    """Thread-safe. The model runs outside the lock, so that an edit never waits for the backlog."""

    def __init__(self) -> None:
        #: How many sentences have gone to a model.
        self.scored = 0
        self._kept: OrderedDict[tuple[ScorerName, str], Suspects] = OrderedDict()
        self._lock = threading.Lock()

    def score(self, scorer: ScorerName, texts: Sequence[str]) -> dict[str, Suspects | Exception]:
        with self._lock:
            results: dict[str, Suspects | Exception] = {
                text: self._kept[scorer, text] for text in texts if (scorer, text) in self._kept
            }
            missing = [text for text in texts if text not in results]
            self.scored += len(missing)
        results.update(zip(missing, score_batch(scorer, missing), strict=True))
        with self._lock:
            for text, result in results.items():
                if not isinstance(result, Exception):
                    self._kept[scorer, text] = result
                    self._kept.move_to_end((scorer, text))
            while len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
        return results
