"""A copy of a Word file or a PDF with the findings marked in it. Importing loads no library."""

from collections.abc import Mapping, Sequence

from zhtypo.findings import Finding
from zhtypo.project.annotate.notes import notes_for
from zhtypo.prose.office import OfficeText, is_office, opening, read_office
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem


def annotate(
    data: bytes,
    name: str,
    findings: Sequence[Finding],
    *,
    chosen: Mapping[int, str] | None = None,
    unmarked: bool = False,
) -> bytes:
    """`findings` lie in the text of `read_office`, or with `unmarked`, of `read_unmarked`.

    With `chosen`, which maps a finding's start to its replacement, only those are marked: in Word
    as tracked changes, with a comment only where a change cannot be made. A finding that is marked
    already is passed over, and with nothing to add the result is `data`. Raises FileProblem.
    """
    notes = notes_for(findings, chosen)
    with opening(data, name) as format:
        _require(format, name)
        if format == "pdf":
            from zhtypo.project.annotate import pdf

            return pdf.mark(data, notes)
        from zhtypo.project.annotate import word

        return word.mark(data, notes, unmarked)


def read_unmarked(data: bytes, name: str) -> OfficeText:
    """The text without our own pending changes, so that a copy has the findings of its original."""
    if not is_office(name):
        _require("text", name)
    with opening(data, name) as format:
        _require(format, name)
        if format == "docx":
            from zhtypo.prose.office.docx import WordFile

            return WordFile(data, undone=True).text
    return read_office(data, name)


def _require(format: str, name: str) -> None:
    if format not in ("docx", "pdf"):
        raise FileProblem(name, tr("only Word files and PDF can be annotated; use zhtypo check"))
