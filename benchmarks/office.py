"""Measures the reading and annotating of real Word files and PDF. docs/office.md has the results.

    python -m benchmarks.office FOLDER

It needs LibreOffice. A PDF beside a Word file of the same name is taken for its export.
"""

import argparse
import io
import random
import subprocess
import tempfile
import time
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path

from lxml import etree
from pypinyin import lazy_pinyin

from benchmarks.tables import Cells, table
from zhtypo import Checker, Finding
from zhtypo.project.annotate import annotate
from zhtypo.prose.office import read_office
from zhtypo.text.han import HAN, OBJECT, count_han

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STORIES = "document", "footnotes", "endnotes", "header", "footer"
_HAN_FOR_EACH_TYPO = 300
#: Added to each note, header, footer, table and text box, since most have few words of their own.
_PLANTED = "我们因", "该按时完成这项工作。"
_Element = etree._Element
_Findings = Counter[tuple[str, str, tuple[str, ...]]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="ngram")
    parser.add_argument("--only", choices=("parts", "pdf", "time"))
    arguments = parser.parse_args()
    checker = Checker(model=arguments.model)
    files = {each: each.read_bytes() for each in sorted(arguments.folder.glob("*.do[ct]x"))}
    for name, measure in {"parts": _parts, "pdf": _exports, "time": _times}.items():
        if arguments.only in (None, name):
            print(*table(list(measure(checker, files))), sep="\n")


def _parts(checker: Checker, files: Mapping[Path, bytes]) -> Iterator[Cells]:
    for path, original in files.items():
        data = _rewritten(_rewritten(original, _misspell), _plant_everywhere)
        word = _found(checker, data, path.name)
        plain = _counted(checker.check(_plain_text(data)))
        yield {
            "file": path.name,
            "as text": plain.total(),
            "missing in Word": (plain - word).total(),
            "extra in Word": (word - plain).total(),
        }


def _exports(checker: Checker, files: Mapping[Path, bytes]) -> Iterator[Cells]:
    planted = {path.stem: _rewritten(data, _misspell) for path, data in files.items()}
    pairs = [
        (f"{path.stem}, as published", data, path.with_suffix(".pdf").read_bytes())
        for path, data in files.items()
        if path.with_suffix(".pdf").exists()
    ]
    pairs += ((name, planted[name], pdf) for name, pdf in _exported(planted).items())
    for name, data, pdf in pairs:
        # A PDF has no spacing of its own to report.
        word = _found(checker, data, "a.docx", spacing=False)
        found = _found(checker, pdf, "a.pdf")
        yield {
            "file": name,
            "Han": count_han(read_office(data, "a.docx").text),
            "in Word": word.total(),
            "also in the PDF": (word & found).total(),
            "extra in the PDF": (found - word).total(),
        }


def _times(checker: Checker, files: Mapping[Path, bytes]) -> Iterator[Cells]:
    largest = max(files.values(), key=lambda data: len(read_office(data, "a.docx").text))
    planted = _rewritten(largest, _misspell)
    checker.check("".join(_PLANTED))
    for name, data in {"as it is": largest, "with typos": planted}.items():
        for times in (1, 10):
            yield {"file": name, **_timed(checker, _rewritten(data, _repeat(times)))}


def _timed(checker: Checker, data: bytes) -> Cells:
    start = time.process_time()
    text = read_office(data, "a.docx")
    read = time.process_time()
    findings = checker.check(text.text, text.syntax)
    checked = time.process_time()
    annotate(data, "a.docx", findings)
    done = time.process_time()
    return {
        "Han": count_han(text.text),
        "findings": len(findings),
        "read, s": f"{read - start:.2f}",
        "check, s": f"{checked - read:.2f}",
        "annotate, s": f"{done - checked:.2f}",
        "all / check": f"{(done - start) / (checked - read):.2f}",
    }


def _found(checker: Checker, data: bytes, name: str, spacing: bool = True) -> _Findings:
    text = read_office(data, name)
    findings = checker.check(text.text, text.syntax)
    return _counted([each for each in findings if spacing or not _is_spacing(each)])


def _is_spacing(finding: Finding) -> bool:
    bare = "".join(finding.text.split())
    return any("".join(each.split()) == bare for each in finding.suggestions[:1])


def _counted(findings: Sequence[Finding]) -> _Findings:
    return Counter((each.rule, each.anchor.text, each.replacements[:1]) for each in findings)


def _stories(archive: zipfile.ZipFile) -> list[str]:
    names = sorted(archive.namelist())
    return [name for kind in _STORIES for name in names if name.startswith(f"word/{kind}")]


def _plain_text(data: bytes) -> str:
    """Taken out by other means than the reader under test."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    marks = {"tab": "\t", "br": "\n", "oMath": OBJECT, "object": OBJECT, "inline": OBJECT}
    paragraphs: dict[_Element, str] = defaultdict(str)
    for name in _stories(archive):
        root = etree.fromstring(archive.read(name))
        etree.strip_elements(root, "{*}Fallback", _W + "pPr", _W + "del")
        for node in root.iter(_W + "t", *(f"{{*}}{mark}" for mark in marks)):
            text = marks.get(etree.QName(node).localname, node.text or "")
            paragraphs[next(node.iterancestors(_W + "p"))] += text
    return "\n\n".join(paragraphs.values())


def _rewritten(data: bytes, change: Callable[[_Element], None]) -> bytes:
    source = zipfile.ZipFile(io.BytesIO(data))
    stories = _stories(source)
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            content = source.read(name)
            if name in stories:
                change(root := etree.fromstring(content))
                content = etree.tostring(root, encoding="UTF-8", xml_declaration=True)
            copy.writestr(name, content)
    return result.getvalue()


def _misspell(root: _Element) -> None:
    """Swaps characters for others of the same sound, and starts a new run at each."""
    nodes = [each for each in root.iter(_W + "t") if each.text]
    chance = random.Random(len(nodes))
    alike = defaultdict(list)
    for char in sorted(set(HAN.findall("".join(root.itertext())))):
        alike[lazy_pinyin(char)[0]].append(char)
    for node in nodes:
        run = next(node.iterancestors(_W + "r"))
        for match in reversed(list(HAN.finditer(node.text or ""))):
            if not chance.randrange(_HAN_FOR_EACH_TYPO) and len(run.findall(_W + "t")) == 1:
                text, typed = node.text or "", chance.choice(alike[lazy_pinyin(match[0])[0]])
                run.addnext(_run(typed + text[match.end() :], run))
                node.text = text[: match.start()]


def _plant_everywhere(root: _Element) -> None:
    holders = (_W + name for name in ("hdr", "ftr", "tbl", "txbxContent", "footnote", "endnote"))
    for holder in root.iter(*holders):
        paragraphs = holder.findall(f".//{_W}p")
        if paragraphs and not holder.get(_W + "type"):
            paragraphs[-1].addnext(added := holder.makeelement(_W + "p"))
            added.extend(_run(text, holder) for text in _PLANTED)


def _run(text: str, like: _Element) -> _Element:
    run = like.makeelement(_W + "r")
    run.extend(map(deepcopy, like.findall(_W + "rPr")))
    space = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
    etree.SubElement(run, _W + "t", space).text = text
    return run


def _repeat(times: int) -> Callable[[_Element], None]:
    def change(root: _Element) -> None:
        for body in root.iterfind(_W + "body"):
            body[:0] = [deepcopy(each) for _ in range(times - 1) for each in body[:-1]]

    return change


def _exported(files: Mapping[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for stem, data in files.items():
            (folder / f"{stem}.docx").write_bytes(data)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf"]
        names = (f"{stem}.docx" for stem in files)
        subprocess.run([*command, *names], cwd=folder, check=True, capture_output=True)
        return {stem: (folder / f"{stem}.pdf").read_bytes() for stem in files}


if __name__ == "__main__":
    main()
