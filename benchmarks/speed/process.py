"""Runs whole processes, and measures them from outside."""

import json
import os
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
#: Seconds between looks at memory, at first and at most. Each look slows the processes a little.
_POLL, _SLOWEST_POLL = 0.1, 1.0


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    cpu_seconds: float
    #: The peak of `memory_of`.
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
        with Peak(child.pid) as peak:
            child.wait()
        seconds, after = time.perf_counter() - started, os.times()
        out.seek(0)
        err.seek(0)
        stdout, stderr = out.read().decode(), err.read().decode(errors="replace")
    if child.returncode not in statuses:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{stderr[-3000:]}")
    cpu_seconds = sum(after[2:4]) - sum(before[2:4])
    return Outcome(Cost(seconds, cpu_seconds, peak.memory), stdout, stderr)


def check(folder: Path, model: str, *more: str, cache: bool = False) -> Outcome:
    command = [ZHTYPO, "check", "--model", model, "--format", "json", *["--no-cache"] * (not cache)]
    return run([*command, *more], folder, statuses=(0, 1))


def memory_of(top: psutil.Process) -> float:
    """In MB, with its children. On Linux a page that they share counts once: it is the PSS."""
    sizes = (each.memory_full_info() for each in (top, *top.children(recursive=True)))
    return float(sum(getattr(each, "pss", each.rss) for each in sizes)) / 1e6


class Peak:
    """Watches a process's memory for the length of a `with`."""

    def __init__(self, pid: int) -> None:
        self.memory = 0.0
        self._top, self._ended = psutil.Process(pid), threading.Event()

    def __enter__(self) -> "Peak":
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._look()

    def _watch(self) -> None:
        wait = _POLL
        while not self._ended.wait(wait):
            self._look()
            wait = min(1.1 * wait, _SLOWEST_POLL)

    def _look(self) -> None:
        with suppress(psutil.Error):
            self.memory = max(self.memory, memory_of(self._top))
