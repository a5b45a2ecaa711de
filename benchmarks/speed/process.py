"""Runs whole processes, and measures them from outside."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import psutil

ZHTYPO = str(Path(sys.executable).with_name("zhtypo"))
#: Makes Python list on stderr each module that it imports.
LIST_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}
#: Seconds between looks at memory. Each takes about a millisecond from the processes watched.
_POLL = 0.1


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    cpu_seconds: float
    #: The peak of the resident memory of the process and its children together, in MB.
    memory: float


@dataclass(frozen=True, slots=True)
class Outcome:
    cost: Cost
    stdout: str
    stderr: str

    @property
    def findings(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.stdout.split("\n") if line]


def run(
    command: Sequence[str | Path],
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    statuses: Sequence[int] = (0,),
) -> Outcome:
    with TemporaryFile() as out, TemporaryFile() as err:
        started, before = time.perf_counter(), os.times()
        child = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **(environment or {})}, stdout=out, stderr=err
        )
        memory = _peak_memory(child)
        seconds, after = time.perf_counter() - started, os.times()
        out.seek(0)
        err.seek(0)
        stdout, stderr = out.read().decode(), err.read().decode(errors="replace")
    if child.returncode not in statuses:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{stderr[-3000:]}")
    cpu_seconds = sum(after[2:4]) - sum(before[2:4])
    return Outcome(Cost(seconds, cpu_seconds, memory), stdout, stderr)


def check(
    folder: Path, model: str, *, cache: bool = False, environment: Mapping[str, str] | None = None
) -> Outcome:
    command = [ZHTYPO, "check", "--model", model, "--format", "json", *["--no-cache"] * (not cache)]
    return run(command, folder, environment, statuses=(0, 1))


def loaded_a_model(stderr: str) -> bool:
    """Of a process that ran with LIST_IMPORTS."""
    imported = set(re.findall(r"^import time:.*\| +(\w+)", stderr, re.MULTILINE))
    if "zhtypo" not in imported:
        raise SystemExit("the process did not list its imports")
    return bool(imported & {"kenlm", "numpy", "onnxruntime"})


def _peak_memory(child: "subprocess.Popen[bytes]") -> float:
    """Waits for the process to end."""
    top, ended, sizes = psutil.Process(child.pid), threading.Event(), [0]

    def watch() -> None:
        while not ended.wait(_POLL):
            with suppress(psutil.Error):
                sizes.append(sum(each.memory_info().rss for each in (top, *top.children(True))))

    threading.Thread(target=watch, daemon=True).start()
    try:
        child.wait()
    finally:
        ended.set()
    return max(sizes) / 1e6
