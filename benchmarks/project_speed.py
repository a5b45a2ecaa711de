"""What the index and long lists of names cost. Needs Linux or macOS, for `resource`."""

import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from zhtypo.tables.possible_names import SURNAMES

_FILES, _FILE = 5000, 700
_LISTED = 100_000
#: Each figure is the least of this many runs.
_RUNS = 5
_BUILD = """
from pathlib import Path
from zhtypo.project import Projects
from zhtypo.project.index import Indexes
path = Path.cwd() / "any"
Indexes(True, print).of(Projects().for_path(path), path).refresh(path)
"""
#: A process starts with its parent's peak of memory, so a small one stands between.
_MEASURE = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
_CHECK = ("-m", "zhtypo", "check", "--model", "ngram", "--jobs", "1")


class Cost(NamedTuple):
    seconds: float
    #: In the system's own unit.
    memory: int


def speed(text: str, named: str) -> Iterator[str]:
    """Rows of a table, in processor time for a whole process. `named` is full of names."""
    with TemporaryDirectory() as name:
        top = Path(name)
        small, large = (_project(top / str(n), text, n) for n in (_FILES // 10, _FILES))
        built, more = (_run(each, "-c", _BUILD) for each in (small, large))
        checked = _run(small, *_CHECK, "--no-cache")
        yield _row("Building the index of 500 files, against checking them", built, checked)
        yield _row("Building the index of 5,000 files, against that of 500", more, built)

        alone = top / "alone" / "2500.md"
        alone.parent.mkdir()
        peopled = _project(top / "named", named, _FILES)
        _run(peopled, "-c", _BUILD)
        together, apart = _edited(peopled / "25" / alone.name, named), _edited(alone, named)
        yield _row("A new page of names in 5,000 such, against that page alone", together, apart)
        together, apart = _edited(large / "25" / alone.name, text), _edited(alone, text)
        yield _row("A new page of a manual in 5,000 such, against that page alone", together, apart)

        chance, common = random.Random(0), list(dict.fromkeys(re.findall("[一-鿿]", text)))[:2500]
        surnames, names = sorted(SURNAMES), set[str]()
        while len(names) < _LISTED:
            given = chance.choices(common, k=chance.choice((1, 2, 2, 2, 3, 5)))
            names.add(chance.choice(surnames) + "".join(given))
        (alone.parent / "names.dic").write_text("\n".join(names), encoding="utf-8")
        (alone.parent / "zhtypo.toml").write_text('name_files = ["names.dic"]')
        listed = _edited(alone, text)
        ratio = listed.memory / apart.memory
        yield _row(
            "100,000 listed names, against none", listed, apart, f", {ratio:.2f}x the memory"
        )


def _project(root: Path, text: str, count: int) -> Path:
    for n in range(count):
        (root / str(n // 100)).mkdir(parents=True, exist_ok=True)
        _write(root / f"{n // 100}/{n}.md", text[n * _FILE : (n + 1) * _FILE])
    (root / "zhtypo.toml").touch()
    return root


def _write(path: Path, text: str) -> None:
    path.write_text(text.replace("\n", "\n\n"), encoding="utf-8")


def _edited(path: Path, text: str) -> Cost:
    """A check of a page that is new each time, so that no result is cached."""
    costs = []
    for run in range(1, _RUNS + 1):
        _write(path, text[-(run + 1) * 3 * _FILE : -run * 3 * _FILE])
        costs.append(_run(path.parent, *_CHECK, path.name, results=False))
    return min(costs)


def _run(folder: Path, *arguments: str, results: bool = True) -> Cost:
    top = next(each for each in folder.parents if (each / str(_FILES)).exists())
    home = top / "home"
    for each in () if results else home.rglob("results/*"):
        each.unlink()
    environment = {**os.environ, "HOME": str(home), "XDG_CACHE_HOME": str(home / "cache")}
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    status, seconds, memory = done.stdout.split()
    if int(status) not in ((0, 1) if "check" in arguments else (0,)):
        raise SystemExit(done.stderr)
    return Cost(float(seconds), int(memory))


def _row(title: str, one: Cost, other: Cost, more: str = "") -> str:
    times = f"{one.seconds:.2f} s against {other.seconds:.2f} s"
    return f"| {title} | {times} | {one.seconds / other.seconds:.2f}x{more} |"
