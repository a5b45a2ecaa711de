"""A folder with the converted model in it: how one is made, and how to tell that it is whole."""

import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install.convert import convert, shipped_adapter
from zhtypo.system.language import tr

_SEAL = "crc32"
#: The day on which the files last matched the seal, and their sizes and times then.
_CHECKED = "checked"
_SCRATCH_PREFIX = "converting-"
_TICK_SECONDS = 0.1


def is_whole(folder: Path) -> bool:
    """Damaged weights load and then score nonsense, so every byte is checked.

    That takes a tenth of a second, and so is done only once a day, or when a file has changed.
    """
    try:
        stamps = _stamps(folder)
        with suppress(OSError):
            if (folder / _CHECKED).read_bytes() == stamps:
                return True
        if (folder / _SEAL).read_bytes() != _seal(folder):
            return False
    except OSError:
        return False
    with suppress(OSError):
        (folder / _CHECKED).write_bytes(stamps)
    return True


def make(originals: Path, folder: Path, tick: Callable[[], None]) -> None:
    """Converts into `folder`, which appears only when complete. The caller holds the store's lock.

    A child process does the work, so its memory goes back to the system, and `tick` can stop it by
    raising. Failure is an OSError.
    """
    for abandoned in folder.parent.glob(f"{_SCRATCH_PREFIX}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder.parent) as scratch:
        # A temporary folder is private; one inside it gets the user's usual permissions.
        draft = Path(scratch, folder.name)
        draft.mkdir()
        _convert_in_child(originals, draft, tick)
        (draft / _SEAL).write_bytes(_seal(draft))
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def _convert_in_child(originals: Path, folder: Path, tick: Callable[[], None]) -> None:
    # The child imports what this process would, and nothing from the current folder. It gets none
    # of our standard streams, which may be carrying the language server protocol.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, originals, folder],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as child:
        try:
            while child.returncode is None:
                try:
                    output, _ = child.communicate(timeout=_TICK_SECONDS)
                except subprocess.TimeoutExpired:
                    tick()
        finally:
            child.kill()
    if child.returncode != 0:
        if reason := output.strip().rpartition("\n")[2]:
            raise OSError(tr("conversion failed: {reason}", reason=reason))
        raise OSError(tr("conversion failed with exit status {status}", status=child.returncode))


def _contents(folder: Path) -> list[Path]:
    """Without what a file manager leaves behind, such as .DS_Store."""
    return sorted(path for path in folder.glob("[!.]*") if path.name not in (_SEAL, _CHECKED))


def _stamps(folder: Path) -> bytes:
    statuses = (path.stat() for path in (folder / _SEAL, *_contents(folder)))
    stamps = [(each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in statuses]
    return repr((date.today(), stamps)).encode()


def _seal(folder: Path) -> bytes:
    return b" ".join(b"%08x" % _crc32(path) for path in _contents(folder))


def _crc32(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


if __name__ == "__main__":
    convert(CHECKPOINT, Path(sys.argv[1]), shipped_adapter(), Path(sys.argv[2]))
