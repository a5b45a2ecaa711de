"""Works through a stream of any length, in order, on several cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from zhtypo.system.cores import usable_cores
from zhtypo.system.language import tr
from zhtypo.system.workers import Workers

#: Items in flight for each process, so that none is idle while an earlier item is waited for.
_AHEAD = 4
#: Rough seconds for an item of `in_order`.
_COST = 0.2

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
    """Each ends with the item that brings it to `size`. An error comes after all before it."""
    batch, total = [], 0.0
    try:
        for item in items:
            total += size_of(item)
            batch.append(item)
            if total >= size:
                yield batch
                batch, total = [], 0.0
    except Exception:
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])


def ahead(
    items: Iterable[_Item], size_of: Callable[[_Item], float], size: float
) -> Iterator[_Item]:
    """The same items. Each comes once it and those that were taken after it reach `size`.

    An error comes after all the items before it.
    """
    waiting: deque[_Item] = deque()
    total = 0.0
    try:
        for item in items:
            waiting.append(item)
            total += size_of(item)
            while waiting and total >= size:
                total -= size_of(waiting[0])
                yield waiting.popleft()
    except Exception:
        yield from waiting
        raise
    yield from waiting


def in_order(
    function: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Generator[_Result, None, None]:
    """`map`, reading only a few items ahead. `function` is pickled once for each worker."""
    with closing(Workers(jobs)) as workers:
        calls = (workers.submit(function, (item,), _COST) for item in items)
        yield from map(workers.result, ahead(calls, lambda _: 1, jobs * _AHEAD if jobs > 1 else 1))
