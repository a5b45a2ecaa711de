"""The threads on which all checking runs, away from the protocol."""

import asyncio
import threading
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

#: Documents up to each of these lengths share a lane, and the longer ones the last. Reading a
#: document is one job, so a page must not queue behind a chapter, nor a chapter behind a book.
_LENGTHS = (6000, 200_000)


class Scheduler:
    """One for jobs that a writer is waiting for, then a backlog for each size of document.

    A lane starts no job while an earlier lane is at work. Cancelling the caller drops a job that
    is still queued. Any other runs to its end.
    """

    def __init__(self) -> None:
        self._threads = [ThreadPoolExecutor(1, f"lane{n}") for n in range(len(_LENGTHS) + 2)]
        self._busy = [False] * len(self._threads)
        self._changed = threading.Condition()

    async def run(self, job: Callable[[], T], *, urgent: bool, length: int = 0) -> T:
        """`length` is that of the document that the job is for."""
        lane = 0 if urgent else 1 + bisect_left(_LENGTHS, length)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads[lane], self._in_turn, lane, job)

    def _in_turn(self, lane: int, job: Callable[[], T]) -> T:
        with self._changed:
            self._busy[lane] = True
            self._changed.wait_for(lambda: not any(self._busy[:lane]))
        try:
            return job()
        finally:
            with self._changed:
                self._busy[lane] = False
                self._changed.notify_all()
