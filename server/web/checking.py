"""Checks a text in steps, so that the page can show progress and can stop it."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain

from zhtypo.checker import Checker
from zhtypo.findings import Finding, Suspects
from zhtypo.models.scoring import score_sentences
from zhtypo.project.cache import key_of
from zhtypo.prose import Notice, Syntax
from zhtypo.system.cores import usable_cores

#: Sentences for one thread in one step, which is under a second's work.
_BATCH = 24
_THREADS = min(usable_cores(), 4)
#: Sentences whose scores are remembered: several books' worth, at about 200 bytes each.
_KEPT = 200_000
#: Seconds between interim results, and how many times their own cost must pass as well.
_INTERIM_SECONDS, _INTERIM_RATIO = 2.0, 8


@dataclass(frozen=True, slots=True)
class Step:
    #: The share of the work that is done.
    progress: float
    #: What is found so far. The last step always has them.
    findings: Sequence[Finding] | None = None
    notices: Sequence[Notice] = ()
    is_last: bool = False


class Checks:
    """Scores are kept in memory alone, by a hash of their sentence. Thread-safe."""

    def __init__(self) -> None:
        self._kept: dict[bytes, Suspects] = {}
        self._threads = ThreadPoolExecutor(_THREADS)

    def run(self, checker: Checker, text: str, syntax: Syntax, *, interim: bool) -> Iterator[Step]:
        """With `interim`, a long check gives findings on the way."""
        document = checker.read(text, syntax)
        scorer = checker.scorer(document.texts)
        keys = {each: key_of(scorer, each) for each in document.texts}
        kept = self._kept = self._kept if len(self._kept) < _KEPT else {}
        missing = [each for each, key in keys.items() if key not in kept]

        def decide() -> Sequence[Finding]:
            return checker.decide(document, [kept.get(keys[each], ()) for each in document.texts])

        # Deciding on a book takes seconds, so the page gets a chance to stop it first.
        yield Step(0)
        due = time.monotonic() + _INTERIM_SECONDS
        for start in range(0, len(missing), _BATCH * _THREADS):
            findings = None
            if interim and (now := time.monotonic()) > due:
                findings = decide()
                cost = time.monotonic() - now
                due = now + max(_INTERIM_SECONDS, _INTERIM_RATIO * cost)
            yield Step(start / len(missing), findings)
            texts = missing[start : start + _BATCH * _THREADS]
            batches = [texts[first : first + _BATCH] for first in range(0, len(texts), _BATCH)]
            scores = chain.from_iterable(
                self._threads.map(partial(score_sentences, scorer), batches)
            )
            kept.update(zip([keys[each] for each in texts], scores, strict=True))
        yield Step(1, decide(), document.notices, is_last=True)
