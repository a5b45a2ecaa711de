"""How many cores this process may use."""

import os
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container sees all of its host's cores, whatever its quota.
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores or 1, -(-quota // period))
    return cores or 1
