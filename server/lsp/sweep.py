"""One check of the files on disk, by `sweeper` in a process of its own.

There it cannot hold up typing, as a thread would with Python's lock. It also stops at once when
it is cancelled, and its memory goes when it is done.
"""

import asyncio
import pickle
import struct
import subprocess
import sys
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsprotocol import types

from zhtypo.config.settings import ModelSetting
from zhtypo.lsp.encoding import Encoding
from zhtypo.lsp.squiggles import Correction
from zhtypo.system.problems import Problem

#: Before each pickled message, its length.
HEADER = struct.Struct("<I")

Stamps = dict[Path, object]


@dataclass(frozen=True, slots=True)
class Order:
    #: The editor's settings for each of its folders. A file belongs to the innermost.
    folders: Mapping[Path, Mapping[str, Any]]
    encoding: Encoding
    shows_related: bool
    #: False when `ngram` serves the open documents in its place.
    may_use_bert: bool
    #: Files that are not checked, since they are open.
    skipped: frozenset[Path] = frozenset()
    #: Files that go before the others.
    first: frozenset[Path] = frozenset()
    #: If given, no other file is checked.
    only: frozenset[Path] | None = None
    #: If given, a file that cannot have this text in its prose is not checked.
    containing: str = ""


@dataclass(frozen=True, slots=True)
class Planned:
    #: Each file and folder that the results depend on, as it was before it was read.
    stamps: Stamps
    #: Those of the order's that would otherwise be checked.
    skipped: frozenset[Path]


@dataclass(frozen=True, slots=True)
class Checked:
    """A file's findings, less those that the baseline accepts."""

    path: Path
    stamp: object
    diagnostics: Sequence[types.Diagnostic]
    fixes: Sequence[tuple[Correction, types.TextEdit]]
    #: Of the bytes that were checked.
    digest: bytes
    #: The first line in which every editor would apply an edit as it is meant. None if none is.
    editable_from: int | None


@dataclass(frozen=True, slots=True)
class Advanced:
    done: float
    total: int


@dataclass(frozen=True, slots=True)
class Finished:
    #: Files and folders that could not be checked, and faults in the settings.
    problems: Sequence[Problem | str]
    #: That a project is sampled, or that the cache cannot be used.
    remarks: Sequence[str]
    #: The `model` settings that some file needed.
    models: Sequence[ModelSetting]


News = Planned | Checked | Advanced | Finished


class SweepFailed(Exception):
    pass


async def sweep(order: Order) -> AsyncGenerator[News, None]:
    """Ends with `Finished`, or raises SweepFailed. Closing it ends the process."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    try:
        # Either flag keeps out the modules of the folder that the editor started us in.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "zhtypo.lsp.sweeper"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=flags,
        )
    except OSError as error:
        raise SweepFailed(f"无法检查整个文件夹：{error}") from error
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(pickle.dumps(order))
        while True:
            (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
            yield (news := pickle.loads(await process.stdout.readexactly(size)))
            if isinstance(news, Finished):
                return
            # What has piled up in the pipe must not go before the editor's messages.
            await asyncio.sleep(0)
    except asyncio.IncompleteReadError as error:
        raise SweepFailed("未能检查完整个文件夹，详见日志") from error
    finally:
        # The end of its input tells it to stop.
        process.stdin.close()
        with suppress(OSError):
            await asyncio.shield(process.communicate())
