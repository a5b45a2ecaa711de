"""A project's entries, kept between runs."""

import os
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from zhtypo.project.cache import Database, fingerprint, key_of
from zhtypo.project.index.entry import Entry

#: An index that has not been used for this many seconds is deleted, with the prose that it holds.
_KEPT = 30 * 24 * 3600


class Store(Database):
    """For one thread, as SQLite demands. File names are bytes, as not all are valid text."""

    def __init__(self, root: Path, enabled: bool, on_failure: Callable[[str], None]) -> None:
        path = user_cache_path("zhtypo") / "index" / f"{key_of(str(root)).hex()}.sqlite"
        table = "files (name PRIMARY KEY, engine, stamp, prose, names)"
        super().__init__(path, table, enabled, on_failure)

    def between(self, first: str, last: str) -> dict[str, Entry]:
        if self.enabled:
            with self._tolerantly():
                rows = self._connect().execute(
                    "SELECT name, stamp, prose, names FROM files"
                    " WHERE engine = ? AND name BETWEEN ? AND ?",
                    (fingerprint(), _key(first), _key(last)),
                )
                return {_name(row[0]): Entry(*row[1:]) for row in rows}
        return {}

    def put(self, entries: Mapping[str, Entry]) -> None:
        if self.enabled and entries:
            rows = ((_key(name), fingerprint(), *entry) for name, entry in entries.items())
            with self._tolerantly(), self._connect() as connection:
                connection.executemany("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", rows)

    def keep_only(self, names: Collection[str]) -> None:
        """Forgets this project's other files, and the projects that are no longer checked."""
        if not self.enabled:
            return
        with self._tolerantly(), self._connect() as connection:
            keys = connection.execute("SELECT name FROM files").fetchall()
            if gone := [row for row in keys if _name(row[0]) not in names]:
                connection.executemany("DELETE FROM files WHERE name = ?", gone)
        with suppress(OSError):
            os.utime(self._path)
            for each in self._path.parent.iterdir():
                if each.stat().st_mtime < time.time() - _KEPT:
                    each.unlink()


def _key(name: str) -> bytes:
    return name.encode(errors="surrogatepass")


def _name(key: bytes) -> str:
    return key.decode(errors="surrogatepass")
