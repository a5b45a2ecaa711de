"""Rebuilds the models in data/. docs/training.md says what it needs.

Each step leaves its result in the work folder, and runs again only when its inputs, its code or
its settings have changed. So an interrupted run resumes.
"""

import argparse
import logging
import shutil
from pathlib import Path

from training import steps
from training.build import Build
from training.material import Material


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/, train/ and lists/ in it")
    parser.add_argument("--unihan", type=Path, default=Path("/usr/share/unicode"))
    parser.add_argument("--english", type=Path, default=Path("/usr/share/dict/american-english"))
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=Path("data"))
    parser.add_argument(
        "--only",
        nargs="+",
        metavar="RESULT",
        help="make just these, from the other results in the work folder or else in the package",
    )
    parser.add_argument("--share", type=float, default=1.0, help="scale the models' examples")
    arguments = parser.parse_args()
    build = Build(
        Material(
            arguments.data, arguments.unihan, arguments.english, arguments.work, arguments.share
        )
    )
    names = [step.name for step in build.steps()]
    wanted = arguments.only or names
    if unknown := set(wanted) - set(names):
        parser.error(f"no step makes {', '.join(sorted(unknown))}: choose from {', '.join(names)}")
    needed = [arguments.out, *(p for s in build.steps() if s.name in wanted for p in s.inputs)]
    if missing := {str(path) for path in needed if not path.exists() and path.name not in wanted}:
        parser.error(f"not found: {', '.join(sorted(missing))}")
    tools = ("lmplz", "build_binary") if {"practice", "final"} & set(wanted) else ()
    if missing := {name for name in tools if not shutil.which(name)}:
        parser.error(f"not on PATH: {', '.join(sorted(missing))}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    for index, name in enumerate(names):
        if name in wanted:
            # Where a step finds its inputs depends on what has been made by now.
            steps.run(build.steps()[index], arguments.work, arguments.out)


if __name__ == "__main__":
    main()
