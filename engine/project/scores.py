"""Scores each sentence once, with the cache in front and the workers behind."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from zhtypo.findings import Suspects
from zhtypo.models.failures import score_batch
from zhtypo.models.scoring import BATCHES, ScorerName
from zhtypo.project.cache import Cache, fingerprint, key_of
from zhtypo.system.streaming import batches
from zhtypo.system.workers import Workers

Sentence = tuple[ScorerName, str]

#: Rough seconds a character, for sharing out work and nothing else.
_COST = {"ngram": 3e-5, "bert": 4e-4, "bert-skim": 2e-4}
#: Sentences whose suspects are kept in memory, for files that repeat each other.
_REMEMBERED = 50_000


class Scores:
    def __init__(self, store: Cache, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._known: dict[Sentence, Suspects | _Batch] = {}

    def start(self, sentences: Iterable[Sentence]) -> Callable[[Sentence], Suspects | Exception]:
        """What it returns waits only until the sentence asked for is scored."""
        if len(self._known) > _REMEMBERED:
            self._known = {}  # Not cleared: earlier callers still look into it.
        known, new = self._known, []
        for sentence in dict.fromkeys(each for each in sentences if each not in known):
            if (stored := self._store.get(_key(sentence), Suspects)) is None:
                new.append(sentence)
            else:
                known[sentence] = stored
        for scorer, same in groupby(new, itemgetter(0)):
            for texts in batches((text for _, text in same), lambda _: 1, BATCHES[scorer]):
                batch = _Batch(self._store, self._workers, scorer, texts)
                known.update(((scorer, text), batch) for text in texts)

        def score(sentence: Sentence) -> Suspects | Exception:
            found = known[sentence]
            return found.scores[sentence[1]] if isinstance(found, _Batch) else found

        return score


class _Batch:
    def __init__(
        self, store: Cache, workers: Workers, scorer: ScorerName, texts: list[str]
    ) -> None:
        self._store, self._workers, self._scorer, self._texts = store, workers, scorer, texts
        cost = sum(map(len, texts)) * _COST[scorer]
        self._call = workers.submit(score_batch, (scorer, texts), cost)

    @cached_property
    def scores(self) -> Mapping[str, Suspects | Exception]:
        scores = dict(zip(self._texts, self._workers.result(self._call), strict=True))
        for text, suspects in scores.items():
            if not isinstance(suspects, Exception):
                self._store.put(_key((self._scorer, text)), suspects)
        return scores


def _key(sentence: Sentence) -> bytes:
    return key_of(fingerprint(), *sentence)
