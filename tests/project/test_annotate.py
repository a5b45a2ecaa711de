import ctypes
import random
import re
from dataclasses import replace

import pypdfium2 as pdfium
import pytest
from lxml import etree

from tests.prose.office.files import (
    BOLD,
    W,
    control,
    convert,
    deleted,
    docx,
    equation,
    field,
    inserted,
    link,
    needs_libreoffice,
    needs_pandoc,
    note,
    note_mark,
    p,
    pandoc,
    pdf,
    r,
    simple_field,
    table,
    text_box,
    unzipped,
)
from zhtypo.findings import Anchor, Finding, Kind, Severity
from zhtypo.project.annotate import annotate, read_unmarked
from zhtypo.prose.office import read_office
from zhtypo.system.problems import FileProblem

w = f"{{{W}}}"
FIXES = {
    "因该": ("应该", "理应"),
    "的的": ("的",),
    "计算几": ("计算机",),
    "图馆": ("图书馆",),
    "（": (),
}
THEIRS = f'<w:comment w:id="0" w:author="甲">{p("旧批注")}</w:comment>'
RANGE = '<w:commentRangeStart w:id="0"/>{}<w:commentRangeEnd w:id="0"/>'
REFORMATTED = f'{BOLD}<w:rPrChange w:id="5" w:author="甲"><w:rPr/></w:rPrChange>'


def in_note(kind, text):
    return docx(p("正文", r(note_mark(kind))), **{f"{kind}s": note(kind, text)})


#: A file, how many comments of ours it gets, and its text once every change is accepted.
CASES = {
    "plain": (docx(p("我们因该去图馆借新的的书")), 3, "我们应该去图书馆借新的书"),
    "runs": (
        docx(p("我们因", r("该用计", BOLD), "算", r("几", REFORMATTED))),
        2,
        "我们应该用计算机",
    ),
    "table": (docx(table(p("因该"), p(link("去图馆"))), p()), 2, "应该 去图书馆"),
    "no suggestion": (docx(p("甲（乙")), 1, "甲（乙"),
    "mark in the run": (
        docx(
            p(r(f"<w:t>因</w:t>{note_mark('footnote')}<w:t>该 a</w:t><w:tab/>"), equation("x")),
            footnotes=note("footnote", "注"),
        ),
        1,
        "应该 a \ufffc 注",
    ),
    "their insertion": (
        docx(p("我", inserted("们因该去"), deleted("吧"), "了")),
        1,
        "我们应该去了",
    ),
    "their comment": (
        docx(p(RANGE.format(r("因该")), r('<w:commentReference w:id="0"/>')), comments=THEIRS),
        1,
        "应该",
    ),
    "field": (docx(p("见", field("REF here", "因该去"))), 1, "见因该去"),
    "simple field": (docx(p("见", simple_field("因该去图馆"))), 2, "见因该去图馆"),
    "control": (docx(p("甲", control("因该去"))), 1, "甲应该去"),
    "block control": (docx(control(p("因该去")), p("乙")), 1, "因该去 乙"),
    "plain control": (docx(p("甲", control("因该", properties="<w:text/>"))), 1, "甲因该"),
    "bound control": (docx(p("甲", control("因该", properties="<w:dataBinding/>"))), 1, "甲因该"),
    "plain block": (docx(control(p("因该"), properties="<w:text/>"), p("乙")), 1, "因该 乙"),
    "margins": (docx(p("正文"), header=p("因该"), footer=p("图馆")), 0, "正文 应该 图书馆"),
    "stuck header": (docx(p(), header=p("甲（", field("TITLE", "因该"))), 2, "甲（因该"),
    "footnote": (in_note("footnote", "因该"), 0, "正文 应该"),
    "stuck endnote": (in_note("endnote", "甲（"), 1, "正文 甲（"),
    "text box": (
        docx(p("正文", text_box(p("因该去图馆（"), p("因", "该去图", "馆（")))),
        1,
        "正文 应该去图书馆（",
    ),
}
each_case = pytest.mark.parametrize("case", CASES)


def finding(text, start, end, *suggestions):
    return Finding(
        *(start, end, text[start:end], suggestions, Kind.SOUND, 0.9, "sound", "理由<&>"),
        *(Severity.WARNING, False, suggestions, Anchor(text[start:end]), True),
    )


def findings_in(text):
    return [finding(text, *it.span(), *FIXES[it[0]]) for it in re.finditer("|".join(FIXES), text)]


def marked(data, name="a.docx", **options):
    return annotate(data, name, findings_in(read_office(data, name).text), **options)


def own(data, tag, part="word/document.xml"):
    root = etree.fromstring(unzipped(data).get(part, b"<none/>"))
    return [each for each in root.iter(w + tag) if each.get(w + "author") == "zhtypo"]


def comments(data):
    return ["".join(each.itertext()) for each in own(data, "comment", "word/comments.xml")]


def rejected(data):
    """Each character and each other thing in a run, with its formatting and all that holds it."""
    atoms = []
    for name, part in sorted(unzipped(data).items()):
        is_story = name.endswith(".xml") and name != "word/comments.xml"
        runs = etree.fromstring(part).iter(w + "r") if is_story else ()
        for run in runs:
            holders = [(each.tag, each.get(w + "author")) for each in run.iterancestors()]
            if (w + "ins", "zhtypo") in holders:
                continue
            holders = [each for each in holders if each[1] != "zhtypo"]
            style = [(it.tag, it.get(w + "val")) for it in run.iterfind(f"{w}rPr//*")]
            for child in run:
                is_text = child.tag in (w + "t", w + "delText")
                if child.tag not in (w + "rPr", w + "commentReference"):
                    things = (child.text or "") if is_text else [child.tag]
                    atoms += [(name, holders, style, each) for each in things]
    return atoms


@each_case
def test_each_finding_is_marked(case):
    data, count, accepted = CASES[case]
    copy = marked(data)
    assert len(comments(copy)) == count
    assert read_office(copy, "a.docx").text.split() == accepted.split()


@each_case
def test_rejecting_gives_the_original(case):
    data = CASES[case][0]
    assert rejected(marked(data)) == rejected(data)


@each_case
def test_annotating_the_copy_adds_nothing(case):
    data = CASES[case][0]
    copy = marked(data)
    text = read_unmarked(copy, "a.docx").text
    assert text == read_office(data, "a.docx").text
    assert annotate(copy, "a.docx", findings_in(text), unmarked=True) == copy
    assert marked(copy) == copy


def test_only_what_differs_changes_and_in_its_own_formatting():
    data = docx(p("去", r("图", BOLD), "馆", r("计算", "<w:i/>"), r("几", REFORMATTED)))
    copy = marked(data)
    assert ["".join(each.itertext()) for each in own(copy, "del")] == ["几"]
    assert [
        ("".join(each.itertext()), [it.tag for it in each.find(f"{w}r/{w}rPr")])
        for each in own(copy, "ins")
    ] == [("书", [w + "b"]), ("机", [w + "b"])]


def test_a_comment_gives_the_reason_and_the_suggestions():
    assert comments(marked(docx(p("因该")))) == ["理由<&>建议：“因该” → “应该”其他建议：“理应”"]
    assert comments(marked(CASES["stuck endnote"][0])) == ["尾注中：甲【（】理由<&>"]


def test_a_comment_does_not_repeat_its_message():
    said = replace(finding("因该", 0, 2, "应该"), message="疑为“应该”")
    assert comments(annotate(docx(p("因该")), "a.docx", [said])) == ["疑为“应该”"]


def test_both_copies_of_a_text_box_change():
    root = etree.fromstring(unzipped(marked(CASES["text box"][0]))["word/document.xml"])
    texts = ["".join(it.text for it in box.iter(w + "t")) for box in root.iter(w + "txbxContent")]
    assert texts == ["应该去图书馆（"] * 2


def test_other_parts_survive():
    extra = {"word/vbaProject.bin": b"\0\1\2", "word/media/图.bin": b"\xff" * 99}
    data = docx(p("因该"), header=p("页眉"), comments=THEIRS, extra=extra)
    before, after = unzipped(data), unzipped(marked(data, "a.docm"))
    assert list(before) == list(after)
    changed = [name for name in before if before[name] != after[name]]
    assert changed == ["word/document.xml", "word/comments.xml"]
    assert THEIRS.encode() in after["word/comments.xml"]


def test_chosen_changes_have_a_comment_only_if_they_cannot_be_made():
    data = docx(p("因该去图馆", simple_field("的的")))
    copy = marked(data, chosen={0: "理应", 5: "的"})
    assert read_office(copy, "a.docx").text == "理应去图馆的的\n\n"
    assert comments(copy) == ["理由<&>建议：“的的” → “的”"]


@pytest.mark.parametrize("seed", range(60))
def test_any_edit_of_any_runs(seed):
    chance = random.Random(seed)

    def word(least):
        return "".join(chance.choices("甲乙丙 ", k=chance.randint(least, 4)))

    def runs():
        styles = chance.choices(["", BOLD, REFORMATTED.replace('w:id="5" ', "")], k=2)
        return "".join(r(word(1), style) for style in styles)

    holders = [str, link, control, inserted, lambda inside: link(inserted(inside))]
    body = p("丁", *(chance.choice(holders)(runs()) for _ in range(6)))
    body = re.sub('w:id="900"', lambda match: f'w:id="{match.start()}"', body)
    data = docx(body + p(text_box(p("丁", runs(), runs()))))
    text = read_office(data, "a.docx").text
    spans = [it.span() for it in re.finditer(f"[^丁\n]{{1,{chance.randint(1, 4)}}}", text)]
    findings = [finding(text, *span, word(0)) for span in spans if chance.random() < 0.7]
    copy = annotate(data, "a.docx", findings)
    for each in reversed(findings):
        text = text[: each.start] + each.suggestions[0] + text[each.end :]
    assert read_office(copy, "a.docx").text == text
    assert rejected(copy) == rejected(data)
    root = etree.fromstring(unzipped(copy)["word/document.xml"])
    choice, fallback = (
        "".join(it.text for it in box.iter(w + "t")) for box in root.iter(w + "txbxContent")
    )
    assert choice == fallback
    assert root.find(f".//{w}ins//{w}ins") is None
    ids = [each.get(w + "id") for each in root.iter(w + "ins", w + "del", w + "commentRangeStart")]
    assert len(ids) == len(set(ids))


@needs_pandoc
@pytest.mark.parametrize(
    "case", ["plain", "runs", "table", "their insertion", "their comment", "control", "footnote"]
)
def test_pandoc_accepts_and_rejects(case):
    def read(data, verb):
        options = "-f", "docx", "-t", "markdown", "--wrap=none", f"--track-changes={verb}"
        return pandoc(data, *options).decode()

    data, _, accepted = CASES[case]
    copy = marked(data)
    assert read(copy, "reject") == read(data, "reject")
    assert re.findall("[一-龥]", read(copy, "accept")) == re.findall("[一-龥]", accepted)


@needs_libreoffice
def test_libreoffice_sees_the_comments_and_the_changes(tmp_path):
    copies = {f"{case}.docx": marked(data) for case, (data, *_) in CASES.items()}
    opened = convert(tmp_path, "fodt", copies)
    for case, (data, count, accepted) in CASES.items():
        root = etree.fromstring(opened[f"{case}.docx"])
        by = [each.findtext("{*}creator") for each in root.iter("{*}annotation")]
        assert by.count("zhtypo") == count, case
        changers = {each.findtext("{*}creator") for each in root.iter("{*}change-info")}
        is_changed = read_office(data, "a.docx").text.split() != accepted.split()
        assert ("zhtypo" in changers) == is_changed, case


def highlights(data):
    """The page, the note and the text under each quadrilateral."""
    found, raw = [], pdfium.raw
    for number, page in enumerate(pdfium.PdfDocument(data), 1):
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            assert raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_HIGHLIGHT
            text, quad, boxes = (raw.FPDF_WCHAR * 99)(), raw.FS_QUADPOINTSF(), []
            raw.FPDFAnnot_GetStringValue(annotation, b"Contents", text, ctypes.sizeof(text))
            for each in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, each, quad)
                boxes.append((round(quad.x1), round(quad.x2), round((quad.y1 + quad.y3) / 2, -1)))
            raw.FPDFPage_CloseAnnot(annotation)
            found.append(
                (number, bytes(text).decode("utf-16-le").rstrip("\0").split("\n")[1], boxes)
            )
    return found


def test_a_pdf_gets_a_highlight_on_each_line_and_page_of_a_finding():
    first = [(70, 698, 10, "甲" * 19 + "因"), (70, 678, 10, "该" + "乙" * 18 + "图")]
    data = pdf(first, [(70, 698, 10, "馆到了。")])
    copy = marked(data, "a.pdf")
    assert highlights(copy) == [
        (1, "建议：“因该” → “应该”", [(260, 270, 700), (70, 80, 680)]),
        (1, "建议：“图馆” → “图书馆”", [(260, 270, 680)]),
        (2, "建议：“图馆” → “图书馆”", [(70, 80, 700)]),
    ]
    assert read_office(copy, "a.pdf") == read_office(data, "a.pdf")
    assert marked(copy, "a.pdf") == copy


@pytest.mark.parametrize("name", ["a.pptx", "a.md"])
def test_other_formats_are_refused(name):
    with pytest.raises(FileProblem, match="only Word files and PDF"):
        read_unmarked(b"", name)
