"""Tables that are mapped from disk, not read."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def search(table: Array, keys: Array) -> Array:
    """`table.searchsorted(keys)`. In order, many keys are found several times faster."""
    order, rows = keys.argsort(axis=None), np.empty(keys.size, np.intp)
    rows[order] = table.searchsorted(keys.take(order))
    return rows.reshape(keys.shape)


@dataclass(frozen=True)
class Table:
    """A dataclass of arrays, stored as one `<class>.<field>.npy` each."""

    @classmethod
    @cache
    def load(cls, folder: Path) -> Self:
        """Once for each folder, so that all who need a table share it."""
        # Indexing a memmap is several times slower than indexing a plain view of it.
        paths = cls._paths(folder).values()
        return cls(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))

    def save(self, folder: Path) -> None:
        for name, path in self._paths(folder).items():
            np.save(path, getattr(self, name))

    @classmethod
    def _paths(cls, folder: Path) -> dict[str, Path]:
        return {f.name: folder / f"{cls.__name__.lower()}.{f.name}.npy" for f in fields(cls)}
