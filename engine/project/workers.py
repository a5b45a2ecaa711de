"""Spreads parsing and scoring over processes. Each result depends on its own input alone."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, TypeVar

from zhtypo.models.failures import portable
from zhtypo.models.scoring import BATCH
from zhtypo.system.language import tr

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

#: Seconds of work that repay starting the workers, each of which loads its own model.
_WORTH_A_POOL = 1.5
#: Seconds of work in one message: long enough to hide its cost, short enough to share evenly.
_CHUNK = 0.1
#: Windows can wait on no more processes than this.
_MOST_JOBS = 61
#: With fewer sentences in a call of the model, each costs much more.
_SMALLEST_BATCH = 8

_Result = TypeVar("_Result")
Arguments = tuple[Any, ...]


class WorkerDied(Exception):
    pass


class Workers:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MOST_JOBS) if os.name == "nt" else jobs
        self._pool: ProcessPoolExecutor | None = None

    def map(
        self, function: Callable[..., _Result], calls: Sequence[Arguments], costs: Sequence[float]
    ) -> Iterator[_Result | Exception]:
        """The result of each call or what it raised, in order. `costs` are rough seconds."""
        if self._jobs == 1 or len(calls) < 2 or (not self._pool and sum(costs) < _WORTH_A_POOL):
            yield from (_attempt(function, arguments) for arguments in calls)
            return
        from concurrent.futures.process import BrokenProcessPool

        try:
            chunks = self._start().map(_attempt_all, repeat(function), _chunks(calls, costs))
            yield from chain.from_iterable(chunks)
        except BrokenProcessPool as error:
            raise WorkerDied(
                tr("a worker died, perhaps for lack of memory: try --jobs 1")
            ) from error

    def batches(self, texts: Sequence[str]) -> Iterator[Sequence[str]]:
        """They shrink towards the end, so that no worker is left with a long one to finish."""
        start = 0
        while start < len(texts):
            share = (len(texts) - start) // (2 * self._jobs - 1)
            size = min(max(share, _SMALLEST_BATCH), BATCH)
            yield texts[start : start + size]
            start += size

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _start(self) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        if self._pool is None:
            # Workers start with `python -c`, which would import the project's own socket.py.
            os.environ["PYTHONSAFEPATH"] = "1"
            self._pool = ProcessPoolExecutor(self._jobs, get_context("spawn"), _follow_parent)
        return self._pool


def _chunks(calls: Sequence[Arguments], costs: Sequence[float]) -> Iterator[Sequence[Arguments]]:
    start, cost = 0, 0.0
    for end, each in enumerate(costs, 1):
        cost += each
        if cost >= _CHUNK or end == len(costs):
            yield calls[start:end]
            start, cost = end, 0.0


def _attempt(function: Callable[..., _Result], arguments: Arguments) -> _Result | Exception:
    try:
        return function(*arguments)
    except Exception as error:  # noqa: BLE001 - It is reported, and costs only its own file.
        return portable(error)


def _attempt_all(
    function: Callable[..., _Result], calls: Sequence[Arguments]
) -> list[_Result | Exception]:
    return [_attempt(function, arguments) for arguments in calls]


def _follow_parent() -> None:
    """The parent handles Ctrl-C. If it is killed, its workers must not wait for ever."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(2)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
