import re

import pytest

from tests.prose.office.files import (
    BOLD,
    W,
    control,
    deleted,
    docx,
    equation,
    field,
    inserted,
    link,
    note,
    note_mark,
    p,
    r,
    simple_field,
    table,
    text_box,
    unzipped,
    zipped,
)
from zhtypo import Checker
from zhtypo.prose.office import read_office

NUMBERED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
RUBY = f"<w:ruby><w:rt>{r('yǐ')}</w:rt><w:rubyBase>{r('乙')}</w:rubyBase></w:ruby>"


def paragraphs(data, name="a.docx"):
    return re.split("\n\n+", read_office(data, name).text)[:-1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p("甲", r("乙", BOLD), link("丙"), control("丁")), ["甲乙丙丁"]),
        (p("甲", inserted("乙", deleted("错")), deleted("误"), "丙"), ["甲乙丙"]),
        (p(f"<w:moveFrom>{r('乙')}</w:moveFrom>", f"<w:moveTo>{r('甲')}</w:moveTo>"), ["甲"]),
        (p("甲", properties="<w:rPr><w:del/></w:rPr>") + p("乙") + p("丙"), ["甲乙", "丙"]),
        (p("见", field("REF 书签", "图一"), simple_field("和图二")), ["见图一和图二"]),
        (p(field("IF ", field("REF 甲", "乙")), field('XE "索引"'), "丙"), ["乙丙"]),
        (p("甲", field("EQ \\f(乙,丙)"), equation("公式"), "丁"), ["甲\ufffc\ufffc丁"]),
        (p("甲", r("隐藏", "<w:vanish/>"), r("乙", '<w:vanish w:val="0"/>')), ["甲乙"]),
        (p("甲", r('<w:fldChar w:fldCharType="begin"/>')) + p("乙"), ["甲", "乙"]),
        (p("甲", r(RUBY), "丙"), ["甲乙丙"]),
        (p(r("<w:t>甲</w:t><w:tab/><w:t>乙</w:t><w:br/><w:t>丙</w:t>")), ["甲\t乙\n丙"]),
        (p("甲", properties=f'<w:tabs><w:tab w:pos="9"/></w:tabs>{NUMBERED}'), ["甲"]),
        (p("甲", text_box(p("框") + p("内")), "乙"), ["甲乙", "框", "内"]),
        (table(p("甲"), table(p("乙")) + p()) + control(p("丙")), ["甲", "乙", "丙"]),
        (p(f"<w:smartTag>{r('甲')}</w:smartTag>", "<!-- 注 -->", "乙"), ["甲乙"]),
    ],
)
def test_what_is_prose(body, expected):
    assert paragraphs(docx(body)) == expected


def test_a_field_inside_a_code_is_not_prose():
    begin, middle, end = (
        r(f'<w:fldChar w:fldCharType="{each}"/>') for each in ("begin", "separate", "end")
    )
    assert paragraphs(docx(p(begin, field("REF a", "条件"), middle, "结果", end))) == ["结果"]


def test_each_place_is_one_that_a_person_can_find():
    styles = (
        '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="own"><w:basedOn w:val="1"/></w:style>'
        '<w:style w:styleId="loop"><w:basedOn w:val="loop"/></w:style>'
    )
    data = docx(
        p("封面", r(note_mark("footnote", 7))),
        p("绪论", properties='<w:pStyle w:val="own"/>'),
        p(),
        p("正文", r(note_mark("footnote", 3) + note_mark("endnote")), text_box(p("框内"))),
        table(p("表内")),
        p("第二章　方法"),
        p("末段", properties='<w:pStyle w:val="loop"/>'),
        styles=styles,
        footnotes=note("footnote", "次注", id_=3) + note("footnote", "首注", id_=7),
        endnotes=note("endnote", "尾注"),
        header=p("页眉"),
        footer=control(p("页脚")),
    )
    read = read_office(data, "a.docx")
    assert {each: str(read.place(read.text.index(each))) for each in paragraphs(data)} == {
        "封面": "paragraph 1",
        "绪论": "“绪论”",
        "正文": "“绪论”, paragraph 1",
        "框内": "“绪论”, paragraph 1, in a text box",
        "表内": "“绪论”, paragraph 2, in a table",
        "第二章　方法": "“第二章 方法”",
        "末段": "“第二章 方法”, paragraph 1",
        "首注": "footnote 1",
        "次注": "footnote 2",
        "尾注": "endnote 1",
        "页眉": "header",
        "页脚": "footer",
    }
    place = read.place(read.text.index("表内"))
    assert place.fields == {"part": "table", "heading": "绪论", "paragraph": 2}


def test_the_findings_are_those_of_the_same_text():
    sentence = "我们因该按时完成这项工作。"
    split = p(sentence[:3], r(sentence[3:5], BOLD), link(sentence[5:]))
    read = read_office(docx(split, table(split), header=split), "a.docx")
    checker = Checker(model="ngram")
    findings = checker.check(read.text, read.syntax)
    assert [each.text for each in findings] == ["因该"] * 3
    assert findings == checker.check(f"{sentence}\n\n" * 3)


@pytest.mark.parametrize("name", ["a.dotx", "a.DOCM", "文件夹\\a.dotm"])
def test_templates_and_files_with_macros(name):
    assert paragraphs(docx(p("甲")), name) == ["甲"]


def test_the_strict_format():
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    parts = unzipped(docx(p("甲", deleted("乙"))))
    data = zipped({name: each.replace(W.encode(), strict) for name, each in parts.items()})
    assert paragraphs(data) == ["甲"]


def test_imported_content_is_not_passed_over_in_silence():
    (notice,) = read_office(docx(p("甲"), '<w:altChunk r:id="x"/>'), "a.docx").notices
    assert "not checked" in notice.message


@pytest.mark.parametrize(("properties", "gaps"), [(NUMBERED, 0), ("", 1)])
def test_an_automatic_number_fills_a_gap_in_typed_ones(properties, gaps):
    body = p("一、总则") + p("二、范围") + p("职责", properties=properties) + p("四、附则")
    text = read_office(docx(body), "a.docx")
    assert len(Checker(model="ngram", select=["numbering"]).check(text.text, text.syntax)) == gaps
