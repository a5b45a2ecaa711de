"""Results kept between runs. It only ever saves time: when it fails, the run goes on without it."""

import hashlib
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from zhtypo.system.language import tr
from zhtypo.system.problems import reason_for
from zhtypo.tables.assets import data_folder

#: The oldest rows beyond this many are dropped. A row is about 100 bytes.
MAX_ROWS = 1_000_000
#: So that an interrupted run keeps most of its work.
_SAVE_SECONDS = 5.0

_Value = TypeVar("_Value")


def key_of(*parts: str) -> bytes:
    digest = hashlib.blake2b(digest_size=16)
    for part in parts:
        data = part.encode(errors="surrogatepass")
        digest.update(b"%d:%b" % (len(data), data))
    return digest.digest()


@cache
def fingerprint() -> str:
    """Changes whenever results may: with our code, the shipped models, or a library's version."""
    digest = hashlib.sha256(sys.version.encode())
    for path in sorted([*Path(__file__).parents[1].rglob("*.py"), *data_folder().glob("*.*")]):
        with path.open("rb") as file:
            # Retraining changes the rankers, which are read whole, along with any large table.
            digest.update(file.read(4 << 20))
    # Their names hold the versions, and are far quicker to list than importlib.metadata is.
    installed = (each.name for folder in sys.path for each in Path(folder).glob("*.dist-info"))
    digest.update(os.fsencode(" ".join(sorted(installed))))
    return digest.hexdigest()[:16]


class Database:
    """A table in SQLite, which lets several runs share it. Opened on first use."""

    def __init__(
        self, path: Path, table: str, enabled: bool, on_failure: Callable[[str], None]
    ) -> None:
        self._path, self._table, self._on_failure = path, table, on_failure
        #: False too once it has failed.
        self.enabled = enabled
        self._connection: sqlite3.Connection | None = None

    def exists(self) -> bool:
        return os.path.lexists(self._path)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            # It holds words of the user's text.
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=10)
            self._connection.execute("PRAGMA secure_delete = ON")
            self._connection.execute(f"CREATE TABLE IF NOT EXISTS {self._table}")
        return self._connection

    @contextmanager
    def _tolerantly(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self._on_failure(
                tr(
                    "going on without the cache in {folder}: {reason}",
                    folder=self._path.parent,
                    reason=reason_for(error),
                )
            )
            self.enabled = False
            self.close()
            if type(error) is sqlite3.DatabaseError:  # Corrupt, as against busy or full.
                with suppress(OSError):
                    self._path.unlink()


class Cache(Database):
    def __init__(self, enabled: bool, on_failure: Callable[[str], None]) -> None:
        path = user_cache_path("zhtypo") / "results" / "v1.sqlite"
        super().__init__(path, "results (key PRIMARY KEY, value)", enabled, on_failure)
        self._unsaved: list[tuple[bytes, bytes]] = []
        self._saved_at = time.monotonic()

    def get(self, key: bytes, kind: type[_Value]) -> _Value | None:
        if self.enabled:
            with self._tolerantly(), suppress(msgspec.DecodeError):
                query = "SELECT value FROM results WHERE key = ?"
                if row := self._connect().execute(query, (key,)).fetchone():
                    return msgspec.msgpack.decode(row[0], type=kind)
        return None

    def put(self, key: bytes, value: object) -> None:
        if self.enabled:
            with suppress(UnicodeError):
                self._unsaved.append((key, msgspec.msgpack.encode(value)))
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                self._save()

    def close(self) -> None:
        if self.enabled and self._unsaved:
            self._save()
        super().close()

    def _save(self) -> None:
        with self._tolerantly(), self._connect() as connection:
            connection.executemany("REPLACE INTO results VALUES (?, ?)", self._unsaved)
            connection.execute(
                "DELETE FROM results WHERE rowid <= (SELECT max(rowid) FROM results) - ?",
                (MAX_ROWS,),
            )
        self._unsaved.clear()
        self._saved_at = time.monotonic()
