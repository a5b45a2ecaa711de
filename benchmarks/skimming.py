"""What `bert` loses by skimming long texts. The folder is that of the accuracy benchmark."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from unittest.mock import patch

from benchmarks import tables
from benchmarks.sets import Row, Sets
from benchmarks.trial import Results, Trial
from zhtypo.models import scoring
from zhtypo.prose import PLAIN

#: Labelled rows that are made into one text, each as a paragraph.
_ROWS = 100
_BREAK = "\n\n"


def _texts(rows: Sequence[Row]) -> Iterator[tuple[str, Sequence[Row]]]:
    for start in range(0, len(rows), _ROWS):
        part = rows[start : start + _ROWS]
        yield _BREAK.join(row.source for row in part), part


def by_row(rows: Sequence[Row], results: Results) -> Results:
    """Hands the findings in the long texts back to their rows."""
    found = {}
    for text, part in _texts(rows):
        at = 0
        for row in part:
            inside = (each for each in results[text] if at <= each.start < at + len(row.source))
            found[row.source] = [replace(e, start=e.start - at, end=e.end - at) for e in inside]
            at += len(row.source) + len(_BREAK)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.skimming", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scores", type=Path, metavar="FOLDER", help="as in that benchmark")
    arguments = parser.parse_args()
    sets = Sets.read(arguments.folder)
    native = {name: rows for name, rows in sets.labelled.items() if rows[0] in sets.native}
    sets = replace(sets, labelled=native, named={})
    sources = {row.source for row in sets.native}
    texts = {text: syntax for text, syntax in sets.texts().items() if text not in sources}
    texts |= {text: PLAIN for rows in native.values() for text, _ in _texts(rows)}

    def row(reading: str) -> tables.Cells:
        results = dict(Trial("bert", texts, arguments.scores).at_default())
        for rows in native.values():
            results |= by_row(rows, results)
        return {"reading": reading} | tables.headlines(sets, results)

    skimmed = row("skimmed")
    with patch.object(scoring, "SKIMMED", inf):
        print(*tables.table([skimmed, row("every sentence")]), sep="\n")


if __name__ == "__main__":
    main()
