"""An output file that appears only when it is whole, and that a later run can go on writing."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem

#: The most work that is lost to a kill or a power cut, beside what was in flight.
_SAVE_SECONDS = 1.0


@dataclass(slots=True)
class State:
    """How far a run has come."""

    #: Digests of the settings, and of the input up to here.
    settings: str
    read: str = ""
    #: Of the whole input. None for a pipe.
    input_size: int | None = None
    #: Everything taken from the input, with headers and empty lines.
    taken: int = 0
    #: Bytes of output.
    written: int = 0
    records: int = 0
    changed: int = 0
    edits: int = 0
    bad: int = 0


class Output:
    """The work is in the folder `NAME.partial`. Raises FileProblem or OSError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.folder = path.with_name(f"{path.name}.partial")
        names = ("records", "state.json", "state.new", "lock")
        #: Every file that it writes, but for the output itself.
        self.files = [self.folder / name for name in names]
        self._records, self._state, self._new_state, lock = self.files
        self._lock = FileLock(lock)
        self._saved_at = 0.0

    def claim(self, restart: bool) -> State | None:
        """What an earlier run saved. None of it is changed before `open`."""
        self.folder.mkdir(exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise FileProblem(self._path, tr("another run is writing it")) from None
        if restart or not self._state.exists():
            return None
        with suppress(msgspec.DecodeError, FileNotFoundError):
            state = msgspec.json.decode(self._state.read_bytes(), type=State)
            if self._records.stat().st_size >= state.written:
                return state
        raise FileProblem(self.folder, tr("is damaged; begin again with --restart"))

    def open(self, state: State) -> None:
        """Drops whatever was written after `state`."""
        if not state.taken:
            self._state.unlink(missing_ok=True)
        self._file = self._records.open("ab")
        self._file.truncate(state.written)

    def write(self, data: bytes, state: State) -> None:
        """`state` counts `data` in. It reaches the disk only after the data has."""
        self._file.write(data)
        if time.monotonic() - self._saved_at >= _SAVE_SECONDS:
            self._sync()
            with self._new_state.open("wb") as file:
                file.write(msgspec.json.encode(state))
                file.flush()
                os.fsync(file.fileno())
            self._new_state.replace(self._state)
            self._saved_at = time.monotonic()

    def finish(self) -> None:
        self._sync()
        self._file.close()
        self._records.replace(self._path)
        self._state.unlink(missing_ok=True)

    def close(self) -> None:
        """Leaves the folder only if there is something to go on from."""
        if hasattr(self, "_file"):
            with suppress(OSError):
                self._file.close()
        if self._lock.is_locked:
            self._lock.release()
            if not self._state.exists():
                with suppress(OSError):
                    for path in self.files:
                        path.unlink(missing_ok=True)
                    self.folder.rmdir()

    def _sync(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())
