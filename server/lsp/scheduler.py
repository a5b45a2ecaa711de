"""The threads on which all checking runs, away from the protocol."""

import asyncio
import threading
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

#: Documents up to each of these lengths share a queue, and the longer ones the last. Reading a
#: document is one job, so a page must not queue behind a chapter, nor a chapter behind a book.
_LENGTHS = (6000, 200_000)
#: Seconds after an urgent job in which no long document's work starts, as an edit takes several.
_LINGER = 0.005


class Scheduler:
    """A queue for jobs that a writer is waiting for, then a backlog for each size of document.

    A queue starts no job while an earlier one is at work. Cancelling the caller drops a job that
    has not started. Any other runs to its end.
    """

    def __init__(self) -> None:
        self._threads = [ThreadPoolExecutor(1, f"queue{n}") for n in range(len(_LENGTHS) + 2)]
        self._busy = [False] * len(self._threads)
        self._changed = threading.Condition()
        self._calm_from = 0.0
        self._running = threading.local()

    async def run(self, job: Callable[[], T], *, urgent: bool, length: int = 0) -> T:
        """`length` is that of the document that the job is for."""
        queue = 0 if urgent else 1 + bisect_left(_LENGTHS, length)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads[queue], self._in_turn, queue, job)

    def give_way(self) -> None:
        """For long work on another thread. Waits while an edit or a short document is checked."""
        with self._changed:
            self._changed.wait_for(lambda: not any(self._busy[:2]))

    def pause(self) -> None:
        """For a job, between its steps. Waits until it could start now."""
        queue = self._running.queue
        with self._changed:
            while True:
                self._changed.wait_for(lambda: not any(self._busy[:queue]))
                if queue < 2 or (left := self._calm_from - monotonic()) <= 0:
                    break
                self._changed.wait(left)

    def _in_turn(self, queue: int, job: Callable[[], T]) -> T:
        self._running.queue = queue
        with self._changed:
            self._busy[queue] = True
        self.pause()
        try:
            return job()
        finally:
            with self._changed:
                self._busy[queue] = False
                if queue == 0:
                    self._calm_from = monotonic() + _LINGER
                self._changed.notify_all()
