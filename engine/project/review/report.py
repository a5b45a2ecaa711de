"""The view as one read-only file, which needs no server and no network."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape

from zhtypo.findings import Finding
from zhtypo.project.review import FOLDER, LABELS, entry, page, policy

#: Each after those that it imports, so that they can be joined into one module.
_SCRIPTS = ("dom.js", "marks.js", "sheet.js", "cards.js", "view.js", "report.js")
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)
_TOOLS = '<select id="files" aria-label="文件"></select><span class="name">校对报告</span>'
_COLUMNS = ("位置", "类别", "原文", "建议", "说明")
#: Characters on each side of a finding in the table.
_MARGIN = 14


@dataclass(frozen=True, slots=True)
class Reviewed:
    name: str
    text: str
    #: In order, each with where a person would look for it.
    findings: Sequence[tuple[Finding, str]]
    is_office: bool = False


def report(files: Sequence[Reviewed], errors: Sequence[str] = ()) -> str:
    """It is all ASCII, which survives a shell that re-encodes what it redirects."""
    style = (FOLDER / "view.css").read_text("ascii")
    script = "".join(_IMPORT.sub("", (FOLDER / name).read_text("utf-8")) for name in _SCRIPTS)
    script = re.sub(r"[^\0-\x7f]", lambda match: json.dumps(match[0])[1:-1], script)
    allowed = policy([f"style-src {_hash(style)}", f"script-src {_hash(script)}"])
    data = json.dumps({"files": list(map(_data, files)), "errors": errors}, separators=(",", ":"))
    data = data.replace("<", "\\u003c")
    html = page(
        title=escape(f"{files[0].name} - 校对报告" if len(files) == 1 else "校对报告"),
        mode="report static",
        head=f'<meta http-equiv="Content-Security-Policy" content="{allowed}">\n'
        f"<style>{style}</style>",
        tools=_TOOLS,
        rest=f'<div id="table">{"".join(_tables(files, errors))}</div>\n'
        f'<script id="data" type="application/json">{data}</script>\n'
        f'<script type="module">{script}</script>',
    )
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _data(file: Reviewed) -> dict[str, object]:
    findings = [entry(finding, place) for finding, place in file.findings]
    return {"name": file.name, "text": file.text, "office": file.is_office, "findings": findings}


def _tables(files: Sequence[Reviewed], errors: Sequence[str]) -> Iterator[str]:
    yield from (f"<p>{escape(error)}</p>\n" for error in errors)
    if not (errors or any(file.findings for file in files)):
        yield "<p>没有发现问题</p>"
    for file in files:
        head = "".join(f"<th>{each}" for each in _COLUMNS)
        yield f"<h2>{escape(file.name)}</h2><table><thead><tr>{head}<tbody>\n"
        yield from (_row(file.text, finding, place) for finding, place in file.findings)
        yield "</table>"


def _row(text: str, finding: Finding, place: str) -> str:
    before = re.split(r"[\r\n]", text[max(finding.start - _MARGIN, 0) : finding.start])[-1]
    after = re.split(r"[\r\n]", text[finding.end : finding.end + _MARGIN])[0]
    cells = (
        escape(place),
        LABELS[finding.kind],
        f'{escape(before)}<mark class="spelling">{escape(finding.text)}</mark>{escape(after)}',
        escape(" / ".join(each or "（删去）" for each in finding.replacements)),
        escape(finding.message),
    )
    return "<tr>" + "".join(f"<td>{each}" for each in cells) + "\n"
