"""Slides, sheets and books."""

import pytest

from tests.prose.office.files import NAMES, OOXML, needs_pandoc, pandoc, relations, zipped
from zhtypo.prose.office import read_office
from zhtypo.system.problems import FileProblem

SHEET = f'xmlns="{OOXML}/spreadsheetml/2006/main" {NAMES}'


def placed(data, name):
    read, offset, found = read_office(data, name), 0, []
    for paragraph in read.text.split("\n\n")[:-1]:
        found.append((paragraph, str(read.place(offset))))
        offset += len(paragraph) + 2
    return found


def test_slides_in_their_order_with_groups_tables_diagrams_and_notes():
    def text(*runs):
        return "<a:p>" + "".join(f"<a:r><a:t>{each}</a:t></a:r>" for each in runs) + "</a:p>"

    def part(inside):
        return f"<p:sld {NAMES}>{inside}</p:sld>"

    twice = f"<mc:Choice>{text('一次')}</mc:Choice><mc:Fallback>{text('一次')}</mc:Fallback>"
    order = '<p:sldIdLst><p:sldId id="9" r:id="b.xml"/><p:sldId id="8" r:id="a.xml"/></p:sldIdLst>'
    data = zipped(
        {
            "_rels/.rels": relations(("officeDocument", "ppt/main.xml")),
            "ppt/main.xml": f"<p:presentation {NAMES}>{order}</p:presentation>",
            "ppt/_rels/main.xml.rels": relations(("slide", "a.xml"), ("slide", "b.xml")),
            "ppt/b.xml": part(f"<p:grpSp>{text('组', '合')}</p:grpSp><a:tbl>{text('表')}</a:tbl>"),
            "ppt/a.xml": part(f"<mc:AlternateContent>{twice}</mc:AlternateContent>"),
            "ppt/_rels/a.xml.rels": relations(
                ("notesSlide", "../n.xml"), ("diagramData", "/d.xml")
            ),
            "n.xml": part(text("备注")),
            "d.xml": part(text("图示")),
        }
    )
    assert placed(data, "a.pptx") == [
        ("组合", "slide 1"),
        ("表", "slide 1, in a table"),
        ("一次", "slide 2"),
        ("图示", "slide 2"),
        ("备注", "slide 2, speaker's notes"),
    ]


def workbook(rows):
    strings = "<si><r><t>甲</t></r><r><t>乙_x000D_</t></r><rPh><t>注音</t></rPh></si>"
    sheets = '<sheets><sheet name="名单" r:id="s.xml"/></sheets>'
    return zipped(
        {
            "_rels/.rels": relations(("officeDocument", "main.xml")),
            "main.xml": f"<workbook {SHEET}>{sheets}</workbook>",
            "_rels/main.xml.rels": relations(("worksheet", "s.xml"), ("sharedStrings", "t.xml")),
            "t.xml": f"<sst {SHEET}>{strings}</sst>",
            "s.xml": f"<worksheet {SHEET}><sheetData>{rows}</sheetData></worksheet>",
        }
    )


def test_cells():
    data = workbook(
        '<row r="3"><c r="Z3" t="s"><v>0</v></c><c t="inlineStr"><is><t>丙</t></is></c></row>'
        '<row><c><v>0</v></c><c t="str"><f>Z3</f><v>甲乙</v></c><c t="s"><v>0</v></c></row>'
    )
    assert placed(data, "a.xlsx") == [("甲乙", "名单!Z3"), ("丙", "名单!AA3"), ("甲乙", "名单!C4")]
    assert read_office(data, "a.xlsx").place(0).fields == {"sheet": "名单", "cell": "Z3"}
    with pytest.raises(FileProblem, match="damaged"):
        read_office(workbook('<row><c t="s"><v>7</v></c></row>'), "a.xlsx")


def book(**more):
    page = (
        '<?xml version="1.0"?><!DOCTYPE html><html><head><title>书名</title>'
        '<script src="a"/></head><body>'
        "<p>题记</p><h2>开<em>端</em></h2><p>甲<b>乙</b>&#x4E19;</p>"
        "<pre>代码</pre></body></html>"
    )
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
            "b/c.opf": (
                '<package><manifest><item id="x" href="%E4%B8%80.xhtml" media-type="text/html"/>'
                '</manifest><spine><itemref idref="x"/></spine></package>'
            ),
            "b/一.xhtml": page,
            **{f"META-INF/{name}.xml": content for name, content in more.items()},
        }
    )


def test_a_book():
    assert placed(book(), "a.epub") == [
        ("题记", "一.xhtml, paragraph 1"),
        ("开端", "“开端”"),
        ("甲乙丙", "“开端”, paragraph 1"),
    ]


def test_a_book_is_encrypted_only_if_its_text_is():
    assert placed(book(encryption='<e><CipherReference URI="b/font.otf"/></e>'), "a.epub")
    with pytest.raises(FileProblem, match="encrypted"):
        placed(book(encryption='<e><CipherReference URI="b/一.xhtml"/></e>'), "a.epub")


@needs_pandoc
@pytest.mark.parametrize(
    ("format_", "place"),
    [("docx", "“开端”, paragraph 1"), ("epub", "“开端”, paragraph 1"), ("pptx", "slide 1")],
)
def test_what_pandoc_writes(format_, place):
    data = pandoc("# 开端\n\n甲**乙**丙\n".encode(), "-t", format_, "-o", "-")
    assert ("甲乙丙", place) in placed(data, f"a.{format_}")
