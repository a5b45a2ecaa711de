"""Reads a folder of labelled text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.metrics import Flag
from benchmarks.planted import Planted, plant
from training.misspellings import misspellings
from training.named import Named, read_named
from zhtypo.prose import MARKDOWN, PLAIN, Syntax, read_document
from zhtypo.text.han import count_han

#: The project's own sets, which are measured along with the folder's.
_OWN = Path(__file__).parent / "data"
#: How the names begin of the sets whose typos native writers really made.
_NATIVE = ("cscd", "docs-typos")


@dataclass(frozen=True, slots=True)
class Row:
    source: str
    target: str
    #: The set's own name for the typo or the text, if it has one.
    kind: str = ""


@dataclass(frozen=True)
class Sets:
    labelled: dict[str, list[Row]]
    named: dict[str, list[Named]]
    #: Proofread Markdown, by file name.
    documents: dict[str, str]
    #: The typos that are left in the documents, as (file, word, fix).
    known_typos: list[list[str]]

    @classmethod
    def read(cls, folder: Path) -> "Sets":
        names = folder / "names.tsv"
        paths = [*sorted(set(folder.glob("*.tsv")) - {names}), _OWN / "short-text.tsv"]
        return cls(
            {path.stem: [Row(*row[:3]) for row in _read_rows(path)] for path in paths},
            {p.stem: read_named(p) for p in (names, _OWN / "names-elsewhere.tsv") if p.exists()},
            {path.name: _read(path) for path in sorted(folder.glob("documents/*.md"))},
            _read_rows(_OWN / "document-typos.tsv"),
        )

    @property
    def native(self) -> list[Row]:
        sets = (rows for name, rows in self.labelled.items() if name.startswith(_NATIVE))
        return [row for rows in sets for row in rows]

    @cached_property
    def han(self) -> dict[str, int]:
        """In each document's prose, and so not in its code blocks."""
        return {name: count_han("".join(_sentences(text))) for name, text in self.documents.items()}

    @cached_property
    def planted(self) -> list[Planted]:
        """The documents' prose, with the native sets' misspellings put in."""
        typed_for = misspellings((row.source, row.target) for row in self.native)
        return [plant(_sentences(text), typed_for) for text in self.documents.values()]

    def texts(self) -> dict[str, Syntax]:
        """Everything that is to be checked, each text on its own."""
        rows = (row.source for rows in self.labelled.values() for row in rows)
        named = (each.text for group in self.named.values() for each in group)
        plain = [*rows, *named, *(each.text for each in self.planted)]
        return dict.fromkeys(plain, PLAIN) | dict.fromkeys(self.documents.values(), MARKDOWN)

    def known_fixes(self, name: str, findings: Sequence[Flag]) -> dict[Flag, str]:
        """Those of a document's findings that are listed as real typos, each with its fix."""
        unclaimed = [(word, fix) for file, word, fix in self.known_typos if file == name]
        fixes = {}
        for finding in sorted(findings, key=lambda each: -each.confidence):
            if typo := next((each for each in unclaimed if each[0] == finding.text), None):
                unclaimed.remove(typo)
                fixes[finding] = typo[1]
        return fixes


def _read_rows(path: Path) -> list[list[str]]:
    """Lines that start with # and have no tab are comments."""
    lines = (line.split("\t") for line in _read(path).split("\n") if line.strip())
    rows = [row for row in lines if len(row) > 1 or not row[0].startswith("#")]
    if bad := next((row for row in rows if len(row) < 2), None):
        raise SystemExit(f"{path}: no tab in {bad[0]!r}")
    return rows


def _sentences(markdown: str) -> list[str]:
    return [each.text for each in read_document(markdown, MARKDOWN).sentences]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")
