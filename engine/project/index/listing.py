"""A project's files at one moment, and which of them each one is compared with."""

import os
from bisect import bisect_right
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from zhtypo.project.scope import Scope

#: The most that a file is compared with: about three million Han. Time and memory grow no further.
MOST_BYTES, MOST_FILES = 10_000_000, 10_000
#: A larger project is cut into blocks, in the order of its paths. A sample is this many in a row.
_BLOCKS = 3


class Listing:
    def __init__(self, files: Mapping[str, tuple[str, int]]) -> None:
        """`files` has the stamp and the size of each, by its name under the root, in order."""
        self.files, self._names = files, list(files)
        total = sum(size for _, size in files.values())
        self.is_sampled = total > MOST_BYTES or len(files) > MOST_FILES
        #: Where each block starts.
        self._starts, filled = [0], 0
        for at, (_, size) in enumerate(files.values() if self.is_sampled else ()):
            filled += size
            count = at - self._starts[-1]
            if count and (filled > MOST_BYTES // _BLOCKS or count == MOST_FILES // _BLOCKS):
                self._starts.append(at)
                filled = size

    @staticmethod
    def of(scope: Scope, cancelled: Callable[[], bool]) -> "Listing":
        files, skip = {}, len(os.path.join(scope.root, ""))  # noqa: PTH118 - For the separator.
        for path in map(str, scope.files(cancelled)):
            with suppress(OSError):
                files[path[skip:]] = _stamp_and_size(path)
        return Listing(files)

    def alias_of(self, path: Path) -> str | None:
        """The name under which a file is listed, if it was reached by a link or in another case."""
        with suppress(OSError, ValueError):
            return self._by_stamp.get(_stamp_and_size(str(path)))
        return None

    @cached_property
    def _by_stamp(self) -> dict[tuple[str, int], str]:
        return {stamp: name for name, stamp in self.files.items()}

    def sample_of(self, name: str) -> int:
        """The first block of the sample that has a file in its middle. It need not be listed."""
        return max(min(self._block(name) - _BLOCKS // 2, len(self._starts) - _BLOCKS), 0)

    def sample(self, number: int) -> list[str]:
        end = next(iter(self._starts[number + _BLOCKS :]), None)
        return self._names[self._starts[number] : end]

    def is_near(self, name: str, number: int) -> bool:
        return number <= self._block(name) < number + _BLOCKS

    def _block(self, name: str) -> int:
        return max(bisect_right(self._starts, bisect_right(self._names, name) - 1) - 1, 0)


def _stamp_and_size(path: str) -> tuple[str, int]:
    status = os.stat(path)  # noqa: PTH116 - It is faster.
    stamp = f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino} {status.st_size}"
    return stamp, status.st_size
