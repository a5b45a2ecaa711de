"""The two threads on which all checking runs, away from the protocol."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class Lanes:
    """Short jobs that a writer is waiting for, and a backlog that gives way to them.

    Cancelling the caller drops a job that has not started. One that has started runs to its end.
    """

    def __init__(self) -> None:
        self._urgent = ThreadPoolExecutor(1, "urgent")
        self._backlog = ThreadPoolExecutor(1, "backlog")
        self._clear = threading.Event()
        self._clear.set()

    async def run(self, job: Callable[[], T], *, urgent: bool) -> T:
        loop = asyncio.get_running_loop()
        if urgent:
            return await loop.run_in_executor(self._urgent, self._go_first, job)
        return await loop.run_in_executor(self._backlog, self._give_way, job)

    def _go_first(self, job: Callable[[], T]) -> T:
        self._clear.clear()
        try:
            return job()
        finally:
            self._clear.set()

    def _give_way(self, job: Callable[[], T]) -> T:
        self._clear.wait()
        return job()
