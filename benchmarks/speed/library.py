"""`python -m benchmarks.speed.library FOLDER MODEL [annotate]` uses the library, on one core."""

import sys
from pathlib import Path

from zhtypo.project.annotate import annotate
from zhtypo.project.index import Indexes
from zhtypo.project.projects import Projects
from zhtypo.prose import syntax_for
from zhtypo.prose.office import is_office, read_office
from zhtypo.system import textfile


def main() -> None:
    folder, found = Path(sys.argv[1]), 0
    project = Projects({"model": sys.argv[2]}, folder).for_path(folder / "any")
    checker, index = project.checker(), Indexes(False, print).of(project, folder / "any")
    for path in (each for each in folder.iterdir() if not project.skips(each)):
        if is_office(path.name):
            read = read_office(data := path.read_bytes(), path.name)
            findings = checker.check(read.text, read.syntax)
            if "annotate" in sys.argv[3:]:
                annotate(data, path.name, findings)
        else:
            others = index.view(path) if index else None
            findings = checker.check(textfile.read(path).text, syntax_for(path.name), others)
        found += len(findings)
    print(found)


if __name__ == "__main__":
    main()
