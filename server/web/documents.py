"""What the page does with a file or a text. Each request brings it anew, and none is kept.

A name says which format a file is in. It is never a path to open.
"""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from zhtypo.checker import Checker
from zhtypo.findings import Finding
from zhtypo.project.annotate import annotate
from zhtypo.project.review import entry
from zhtypo.project.review.report import Reviewed, report
from zhtypo.prose import syntax_for
from zhtypo.prose.office import OfficeText, is_office, read_office
from zhtypo.rules import all_rules
from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem
from zhtypo.web.checking import Checks

#: The formats that can be given back with changes marked in them.
_MARKABLE = ("docx", "pdf")
#: PDFium may not be called from two threads at once.
_office_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Document:
    """The page edits `text`. An Office file's own text is read from its bytes each time."""

    #: Empty for a text that was pasted or typed.
    name: str = ""
    text: str = ""
    interim: bool = False
    #: Those to mark in an Office file, each with the user's choice as its first suggestion.
    findings: list[Finding] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    data: bytes


def open_file(document: Document, data: bytes) -> dict[str, object]:
    """Raises FileProblem, as do the others."""
    if office := _office(document, data):
        return {"text": office.text, "format": office.syntax.name}
    return {"text": textfile.decode(data, document.name).text, "format": "text"}


def check(
    checks: Checks, checker: Checker, document: Document, data: bytes
) -> Iterator[dict[str, object]]:
    office = _office(document, data)
    if len(document.text) >= textfile.MAX_SIZE:
        raise FileProblem(document.name or "文字", f"超过 {textfile.MAX_SIZE:,} 字的上限")
    text = office.text if office else document.text
    syntax = office.syntax if office else syntax_for(document.name)
    for step in checks.run(checker, text, syntax, interim=document.interim):
        event: dict[str, object] = {"progress": step.progress}
        if step.findings is not None:
            event["findings"] = [
                entry(each, office and office.place(each.start))
                | {"waits": all_rules()[each.rule].waits_for_typing}
                for each in step.findings
            ]
        if step.is_last:
            event["model"] = checker.model
            event["notices"] = [
                *(each.message for each in (office.notices if office else ())),
                *(f"{_line_of(text, each.offset)}：{each.message}" for each in step.notices),
            ]
        yield event


def download(document: Document, data: bytes) -> Download:
    """The text in its file's own encoding, a marked copy, or failing those a report."""
    path = PureWindowsPath(document.name or "文稿.txt")
    name = f"{path.stem}.校对{path.suffix}"
    office = _office(document, data)
    if not office:
        # With no BOM, older Windows programs would read a new file as GBK.
        original = data if document.name else "\ufeff".encode()
        return Download(name, _encoded(document.text, original, path.name))
    findings = sorted(document.findings, key=lambda each: each.start)
    if any(not 0 <= f.start < f.end or office.text[f.start : f.end] != f.text for f in findings):
        raise FileProblem(path.name, "与校对结果不符，请重新打开")
    if office.syntax.name in _MARKABLE:
        fixes = {each.start: each.suggestions[0] for each in findings if each.suggestions}
        chosen = fixes if office.syntax.name == "docx" else None
        with _office_lock:
            return Download(name, annotate(data, path.name, findings, chosen=chosen))
    placed = [(each, str(office.place(each.start))) for each in findings]
    html = report([Reviewed(path.name, office.text, placed, is_office=True)])
    return Download(f"{path.stem}.校对.html", html.encode())


def _encoded(text: str, original: bytes, name: str) -> bytes:
    file = textfile.decode(original, name)
    try:
        text.encode(file.encoding)
    except UnicodeEncodeError as error:
        where, character = _line_of(text, error.start), text[error.start]
        why = f"此文件的编码（{file.encoding}）没有{where}的“{character}”。请改掉它，或复制全文"
        raise FileProblem(name, why) from error
    return file.encode(text, name)


def _office(document: Document, data: bytes) -> OfficeText | None:
    if not is_office(document.name):
        return None
    with _office_lock:
        return read_office(data, document.name)


def _line_of(text: str, offset: int) -> str:
    return f"第 {len(textfile.LINE_END.findall(text, 0, offset)) + 1} 行"
