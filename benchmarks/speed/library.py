"""`python -m benchmarks.speed.library FOLDER MODEL` checks a folder from Python, on one core."""

import sys
from pathlib import Path

from zhtypo.project.projects import Projects
from zhtypo.prose import syntax_for
from zhtypo.system import textfile


def main() -> None:
    folder, found = Path(sys.argv[1]), 0
    project = Projects({"model": sys.argv[2]}, folder).for_path(folder / "any")
    checker = project.checker()
    for path in folder.iterdir():
        if not project.skips(path):
            found += len(checker.check(textfile.read(path).text, syntax_for(path.name)))
    print(found)


if __name__ == "__main__":
    main()
