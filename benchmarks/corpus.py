"""The corpus API's speed and memory with `ngram`: `python -m benchmarks.corpus TEXT.txt`.

TEXT.txt has a paragraph on each line. Every run is a process of its own, with no cache.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from zhtypo import Corrector

_CHECK = ("-m", "zhtypo", "check", "--model=ngram", "--no-cache", "--no-project-evidence")
_CORRECT = ("-m", "zhtypo", "correct", "--model=ngram", "--force", "--output=out")
_BATCH = """
import sys, zhtypo
lines = open("lines.txt", encoding="utf-8").read().splitlines()
zhtypo.Corrector(model="ngram", jobs=int(sys.argv[1])).correct_batch(lines)
"""
#: Paragraphs in each of the files that `check` is given.
_FILE = 100
#: Bytes of other fields in a record of the memory test, and characters of its text.
_OTHER, _TEXT = 10_000, 20


def speed(folder: Path, lines: Sequence[str], runs: int) -> Iterator[str]:
    (folder / "files").mkdir()
    for start in range(0, len(lines), _FILE):
        text = "\n\n".join(lines[start : start + _FILE])
        (folder / "files" / f"{start}.txt").write_text(text, "utf-8")
    for jobs in "12":
        commands = {
            "zhtypo check": (*_CHECK, "--fail-on=never", "files", "-j", jobs),
            "zhtypo correct": (*_CORRECT, "lines.txt", "-j", jobs),
            "correct_batch": ("-c", _BATCH, jobs),
        }
        rounds = [[_run(folder, each)[0] for each in commands.values()] for _ in range(runs)]
        best = [min(each) for each in zip(*rounds, strict=True)]
        for name, seconds in zip(commands, best, strict=True):
            yield f"{name}, {jobs} jobs: {seconds:.1f} s, {best[0] / seconds:.2f}x check's speed"


def memory(folder: Path, lines: Sequence[str], megabytes: int) -> Iterator[str]:
    whole = "".join(lines)
    texts = [whole[at : at + _TEXT] for at in range(0, len(whole), _TEXT)]
    other = {"html": "x" * (_OTHER - 600), "vector": [0.25] * 100}
    for size in (megabytes // 10, megabytes):
        with (folder / "big.jsonl").open("w", encoding="utf-8") as file:
            for text in islice(cycle(texts), size * 10**6 // _OTHER):
                print(json.dumps({"text": text, **other}, ensure_ascii=False), file=file)
        seconds, peak = _run(folder, (*_CORRECT, "big.jsonl", "-j", "2"))
        yield f"{size} MB of JSONL, 2 jobs: {seconds:.1f} s, {peak / 1e6:.0f} MB in all processes"


def spark(folder: Path, lines: Sequence[str], runs: int) -> Iterator[str]:
    """From file to file. Start-up is what each takes on a trivial input."""
    from pyspark.sql import SparkSession

    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    (folder / "small.txt").write_text("我们因该早点出发。\n" * 5000, "utf-8")
    start_up, whole = (
        min(_run(folder, (*_CORRECT, name, "-j", "2"))[0] for _ in range(runs))
        for name in ("small.txt", "lines.txt")
    )
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    for key in ("host", "bindAddress"):
        builder = builder.config(f"spark.driver.{key}", "127.0.0.1")
    with builder.getOrCreate() as session:

        def job(name: str, label: str) -> float:
            # Another list makes another checker, so no sentence is remembered from the last run.
            corrector = Corrector(model="ngram", words=[label])
            started = time.perf_counter()
            texts = session.sparkContext.textFile(str(folder / name), 2).repartition(2)
            results = texts.mapPartitions(corrector.correct_many).map(lambda each: each["target"])
            results.saveAsTextFile(str(folder / label))
            return time.perf_counter() - started

        job("small.txt", "warm")
        idle, busy = (
            min(job(f"{name}.txt", f"{name}{number}") for number in range(runs))
            for name in ("small", "lines")
        )
    own, seconds = whole - start_up, busy - idle
    yield f"Spark: {seconds:.1f} s, against {own:.1f} s for --jobs 2: {own / seconds:.2f}x"


def _run(folder: Path, arguments: Sequence[str]) -> tuple[float, int]:
    """Seconds, and the peak of resident bytes summed over its processes."""
    started, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=quiet, stderr=quiet)
    watched = psutil.Process(process.pid)
    while process.returncode is None:
        with suppress(psutil.Error):
            family = [watched, *watched.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return time.perf_counter() - started, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--only", choices=("speed", "memory", "spark"))
    parser.add_argument("--runs", type=int, default=3, help="each time is the least of these")
    parser.add_argument("--megabytes", type=int, default=1000)
    arguments = parser.parse_args()
    lines = [line for line in arguments.text.read_text("utf-8").splitlines() if line.strip()]
    print(f"{len(lines):,} lines, {sum(map(len, lines)):,} characters")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "lines.txt").write_text("\n".join(lines), "utf-8")
        parts = {
            "speed": speed(folder, lines, arguments.runs),
            "memory": memory(folder, lines, arguments.megabytes),
            "spark": spark(folder, lines, arguments.runs),
        }
        for part in [arguments.only] if arguments.only else parts:
            for row in parts[part]:
                print(f"{row} (load {psutil.getloadavg()[0]:.1f})", flush=True)


if __name__ == "__main__":
    main()
