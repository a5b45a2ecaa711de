"""Maps a function over a stream of any length, in order, on several cores.

The workers are plain subprocesses. `multiprocessing` would run the caller's script again in each,
and refuses to start inside another pool's worker.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, TypeVar

from zhtypo.system.cores import usable_cores
from zhtypo.system.language import tr

#: Fewer items than this do not repay starting the workers, each of which loads its own model.
_WORTH_WORKERS = 5
#: Items in flight for each worker, so that none is idle while an earlier item is waited for.
_AHEAD = 3
#: The parent handles Ctrl-C. If it is killed, a worker meets the end of its input and leaves.
_WORKER = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {__name__} import _serve
_serve()
"""

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def job_count(jobs: int | None) -> int:
    """None is every core."""
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise ValueError(tr("`jobs` is a whole number from 1 up, or None for all cores"))
    return jobs or usable_cores()


def batches(
    items: Iterable[_Item], size_of: Callable[[_Item], float], size: float
) -> Iterator[list[_Item]]:
    """Each ends with the item that brings it to `size`."""
    batch, total = [], 0.0
    for item in items:
        batch.append(item)
        if (total := total + size_of(item)) >= size:
            yield batch
            batch, total = [], 0.0
    if batch:
        yield batch


def in_order(
    function: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Generator[_Result, None, None]:
    """`map`, reading only a few items ahead. `function` is pickled once for each worker."""
    items = iter(items)
    first = list(islice(items, _WORTH_WORKERS if jobs > 1 else 0))
    if len(first) < _WORTH_WORKERS:
        yield from map(function, chain(first, items))
        return
    from concurrent.futures import Future, ThreadPoolExecutor
    from threading import local

    pickled, mine, workers = pickle.dumps(function), local(), []

    def call(item: _Item) -> Any:
        if not hasattr(mine, "worker"):
            mine.worker = _Worker()
            workers.append(mine.worker)
            mine.worker.ask(pickled)
        return mine.worker.ask(pickle.dumps(item))

    threads = ThreadPoolExecutor(jobs)
    waiting: deque[Future[_Result]] = deque()
    try:
        for item in chain(first, items):
            waiting.append(threads.submit(call, item))
            while waiting and (len(waiting) >= jobs * _AHEAD or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.process.kill()
        threads.shutdown()
        for worker in workers:
            worker.close()


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )

    def ask(self, message: bytes) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            _send(self.process.stdin, message)
            result, error = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as cause:
            died = tr("a worker died, perhaps for lack of memory: try --jobs 1")
            raise ChildProcessError(died) from cause
        if error:
            raise error
        return result

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()
        self.process.wait()


def _serve() -> None:
    """The first message is the function, and each of the rest an item."""
    parent_left = suppress(EOFError, OSError, pickle.UnpicklingError)
    with parent_left, os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What a library prints is no answer.
        function = pickle.load(sys.stdin.buffer)
        _send(answers, pickle.dumps((None, None)))
        while True:
            _send(answers, _answer(function, pickle.load(sys.stdin.buffer)))


def _answer(function: Callable[[Any], object], item: object) -> bytes:
    try:
        return pickle.dumps((function(item), None))
    except Exception as error:  # noqa: BLE001 - The parent raises it.
        with suppress(Exception):
            pickle.loads(answer := pickle.dumps((None, error)))
            return answer
        return pickle.dumps((None, RuntimeError(f"{type(error).__name__}: {error}")))


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(message)
    pipe.flush()
