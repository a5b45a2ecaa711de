import random
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.prose.office.files import docx, p, pdf, unzipped, zipped
from zhtypo.prose.office import is_lock_file, is_office, package, read_office, text
from zhtypo.system.problems import FileProblem

COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
WORD, PDF = docx(p("甲乙")), pdf([(72, 700, 12, "甲乙")])
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/Root".encode()


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.doc", COMPOUND, "save it as .docx"),
        ("a.WPS", COMPOUND, "save it as .docx"),
        ("a.et", COMPOUND, "save it as .xlsx"),
        ("a.ppt", COMPOUND, "save it as .pptx"),
        ("renamed.docx", COMPOUND, "save it as .docx"),
        ("a.xlsx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "without the password"),
        ("a.pdf", PDF.replace(b"/Root", LOCK), "without the password"),
        ("a.docx", b"", "damaged"),
        ("a.docx", WORD[:-40], "damaged"),
        ("a.docx", docx("<w:p>"), "damaged"),
        ("a.pptx", WORD, "not what its name says"),
        ("a.epub", WORD, "not what its name says"),
        ("a.pdf", WORD, "not what its name says"),
        ("a.pdf", b"", "damaged"),
        ("a.pdf", pdf(*[[]] * 3001), "limit of 3,000 pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_says_what_to_do(name, data, advice):
    with pytest.raises(FileProblem) as raised:
        read_office(data, name)
    assert str(raised.value).startswith(f"{name}: ")
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (package, "MAX_UNPACKED", 500),
        (package, "MAX_XML", 500),
        (package, "MAX_PARTS", 2),
        (text, "MAX_CHARACTERS", 1),
    ],
)
def test_limits(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(FileProblem, match="over the limit"):
        read_office(WORD, "a.docx")


@pytest.mark.parametrize("definition", ['"展开"', 'SYSTEM "{file}"'])
def test_entities_are_never_expanded(tmp_path, definition):
    (file := tmp_path / "other.txt").write_text("text")
    parts = unzipped(docx(p("甲&e;")))
    doctype = f"<!DOCTYPE d [<!ENTITY e {definition.format(file=file.as_uri())}>]>"
    parts["word/document.xml"] = doctype.encode() + parts["word/document.xml"]
    with pytest.raises(FileProblem, match="damaged"):
        read_office(zipped(parts), "a.docx")


@pytest.mark.parametrize(("name", "data"), [("a.docx", WORD), ("a.pdf", PDF)], ids=["docx", "pdf"])
def test_damage_anywhere_is_refused_or_harmless(name, data):
    chance, read = random.Random(1), 0
    for _ in range(400):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(FileProblem):
            read += "甲" in read_office(bytes(damaged), name).text
    assert 0 < read < 400


def test_names():
    assert all(map(is_office, ["a.DOCX", "a.doc", "dir/a.pdf", "a.epub"]))
    assert not any(map(is_office, ["a.md", "graph.dot", "zh.pot", "docx"]))
    assert all(map(is_lock_file, ["dir\\~$论文.docx", ".~论文.docx", ".~lock.a.docx#"]))
    assert not any(map(is_lock_file, ["~$a.md", "a~$.docx"]))


def test_the_command_starts_without_the_libraries():
    script = (
        "import sys, zhtypo.cli.arguments, zhtypo.cli.check, zhtypo.project.annotate\n"
        "print(*sorted({'lxml', 'pypdfium2'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
