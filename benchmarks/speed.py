"""Times the whole `zhtypo check` process on a folder of Markdown, with no cache, on all cores."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.accuracy import checked_han


def seconds(folder: Path, model: str) -> float:
    command = [
        str(Path(sys.executable).with_name("zhtypo")),
        "check",
        "--no-cache",
        "--model",
        model,
    ]
    start = time.perf_counter()
    done = subprocess.run([*command, *sorted(folder.glob("*.md"))], capture_output=True)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr.decode(errors="replace"))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    texts = [path.read_text(encoding="utf-8-sig") for path in arguments.folder.glob("*.md")]
    if not (han := sum(map(checked_han, texts))):
        parser.error(f"no Chinese Markdown in {arguments.folder}")
    print(f"{han:,} Han, {os.cpu_count()} cores, median of {arguments.runs} runs")
    times = {}
    for model in ("ngram", "bert"):
        times[model] = median(seconds(arguments.folder, model) for _ in range(arguments.runs))
        print(f"{model}: {times[model]:.1f} s, {han / times[model]:,.0f} Han/s")
    print(f"ngram is {times['bert'] / times['ngram']:.1f} times as fast as bert")


if __name__ == "__main__":
    main()
