import os
from pathlib import Path

import pytest

from tests.prose.office.files import docx, p, pdf
from zhtypo.__main__ import main
from zhtypo.prose.office import read_office

DRAFT = docx(p("请先登录你的帐", "号。"))


@pytest.fixture
def annotate(write, capsys):
    def annotate(*arguments):
        return main(["annotate", *arguments]), capsys.readouterr().err

    write("稿.docx", DRAFT)
    return annotate


def text_of(name):
    return read_office(Path(name).read_bytes(), name).text.strip()


def test_it_writes_a_copy_beside_each_file(annotate, write):
    scan = write("sub/a.pdf", pdf([(72, 700, 12, "请先登录你的帐号。")], None))
    status, said = annotate("稿.docx", "sub/a.pdf")
    assert status == 0
    assert "wrote 稿.校对.docx; findings: 1" in said
    assert "sub/a.pdf: pages with no text" in said
    assert text_of("稿.校对.docx") == "请先登录你的账号。"
    assert Path("稿.docx").read_bytes() == DRAFT
    assert b"/Highlight" in scan.with_name("a.校对.pdf").read_bytes()


def test_the_copy_of_a_copy_is_the_same(annotate):
    annotate("稿.docx")
    assert "marked already" in annotate("稿.校对.docx", "-o", "again.docx")[1]
    assert Path("again.docx").read_bytes() == Path("稿.校对.docx").read_bytes()


def test_it_overwrites_only_when_asked(annotate, write):
    copy = write("稿.校对.docx", b"my edits")
    assert annotate("稿.docx") == (
        2,
        "zhtypo: 稿.校对.docx: is already there; --force overwrites it\n",
    )
    assert copy.read_bytes() == b"my edits"
    write("~$稿.docx", b"lock")
    assert annotate("*.docx", "--force")[0] == 0
    assert sorted(each.name for each in Path().glob("*校对*")) == [copy.name]
    assert text_of(copy.name) == "请先登录你的账号。"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["稿.docx", "-o", "./稿.docx", "--force"], "never changed"),
        (["稿.docx", "-o", "out.pdf"], "must end in .docx"),
        (["稿.docx", "old.doc", "-o", "out.docx"], "must be a folder"),
        (["稿.docx", "-o", "old.doc/out.docx"], "cannot be written"),
        (["old.doc"], "save it as .docx"),
        (["a.md"], "only Word files and PDF"),
        (["gone.docx"], "gone.docx: cannot be read"),
        (["."], "is not a file"),
    ],
)
def test_a_refusal_leaves_nothing_behind(annotate, write, arguments, problem):
    write("old.doc", b"old")
    write("a.md", "帐号")
    before = {each: each.read_bytes() for each in Path().iterdir()}
    status, said = annotate(*arguments)
    assert status == 2
    assert problem in said
    assert {each: each.read_bytes() for each in Path().iterdir()} == before


def test_a_folder_takes_several_copies_but_not_two_of_one_name(annotate, write):
    write("sub/稿.docx", docx(p("别的")))
    write("乙.docx", DRAFT)
    status, said = annotate("稿.docx", "sub/稿.docx", "乙.docx", "-o", "out/", "--force")
    assert status == 2
    assert "two files" in said
    assert text_of("out/稿.校对.docx") == text_of("out/乙.校对.docx") == "请先登录你的账号。"


def test_what_the_baseline_accepts_is_not_marked(annotate):
    main(["check", "稿.docx", "--write-baseline"])
    annotate("稿.docx")
    annotate("稿.校对.docx", "-o", "again.docx")
    assert Path("again.docx").read_bytes() == DRAFT
    annotate("稿.docx", "--no-baseline", "-o", "all.docx")
    assert "账号" in text_of("all.docx")


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
def test_a_private_file_has_a_private_copy_that_can_be_edited(annotate):
    Path("稿.docx").chmod(0o400)
    annotate("稿.docx")
    assert Path("稿.校对.docx").stat().st_mode & 0o777 == 0o600
