from itertools import pairwise

import pytest

from tests.prose.office.files import convert, docx, needs_libreoffice, note, note_mark, p, pdf, r
from zhtypo.prose import read_document
from zhtypo.prose.office import read_office
from zhtypo.system.problems import FileProblem

TEXT = (
    "河边的老磨坊已经停用多年，村里人商量着把它改成一间小图书室，好让孩子们放学以后有个去处，"
    "木匠答应修好门窗，教师捐出了自己的藏书，其余的人轮流来打扫和看管，到秋天总算开了门。"
)
OTHER = "第二年又添了两排书架，来看书的人也多了起来。"


def set_in_lines(text, top=700, left=72, width=20, size=12, indent=2):
    starts = [0, *range(width - indent, len(text), width), len(text)]
    return [
        (left + (0 if row else indent * size), top - 20 * row, size, text[start:end])
        for row, (start, end) in enumerate(pairwise(starts))
    ]


def moved(lines, across=0, up=0):
    return [(x + across, y + up, size, text) for x, y, size, text in lines]


def paragraphs(data):
    read = read_office(data, "a.pdf")
    return [run.text for run in read_document(read.text, read.syntax).paragraphs]


@pytest.mark.parametrize("rotate", [False, True])
def test_lines_are_joined_and_paragraphs_are_not(rotate):
    page = [(150, 740, 16, "磨坊"), *set_in_lines(TEXT), *set_in_lines(OTHER, 600)]
    assert paragraphs(pdf(page, rotate=rotate)) == ["磨坊", TEXT, OTHER]


def test_a_sentence_runs_past_footnotes_and_running_heads_to_the_next_page():
    def margins(number):
        return [(280, 40, 9, f"- {number} -"), (250, 800, 9, f"村志第{number}页")]

    lines = set_in_lines(TEXT, 200)
    first = [*margins(1), *lines[:3], (72, 80, 9, "据村志记载。")]
    data = pdf(first, [*margins(2), *moved(lines[3:], up=600)])
    assert paragraphs(data) == [TEXT, "据村志记载。"]
    read = read_office(data, "a.pdf")
    places = [read.place(read.text.index(word)) for word in ("河边", "秋天", "记载")]
    assert [each.fields for each in places] == [{"page": 1}, {"page": 2}, {"page": 1}]


def test_a_sentence_runs_into_the_next_column():
    lines = set_in_lines(TEXT, width=18)
    assert paragraphs(pdf([*lines[:3], *moved(lines[3:], 240, 60)])) == [TEXT]


def test_items_and_cells_stay_apart():
    items = ["修好门窗", "捐出自己的藏书", "轮流打扫"]
    page = [(72, 700 - 20 * row, 12, item) for row, item in enumerate(items)]
    page += [(72, 500, 12, "姓名"), (200, 500, 12, "职务")]
    assert paragraphs(pdf(page)) == [*items, "姓名", "职务"]


def test_two_lines_of_a_cell():
    page = [(72, 700, 12, "村里人商量着把磨坊改成"), (72, 684, 12, "图书室。")]
    assert paragraphs(pdf(page)) == ["村里人商量着把磨坊改成图书室。"]


def test_letter_spacing_is_no_space():
    page = [(72, 700, 12, "第一章里写着磨坊的来历"), (72, 670, 12, "和用途。")]
    assert paragraphs(pdf(page, spacing=12)) == ["第一章里写着磨坊的来历和用途。"]


def test_a_watermark_does_not_come_between_pages():
    mark = [(200, 400, 12, "请勿外传。")]
    lines = set_in_lines(TEXT, 200)
    pages = [(72, 700, 12, "序言")], lines[:3], moved(lines[3:], up=600)
    read = paragraphs(pdf(*([*mark, *page] for page in pages)))
    assert read == ["请勿外传。", "序言", TEXT]


def test_a_blank_to_fill_in_is_no_end_of_a_line():
    assert paragraphs(pdf([(72, 700, 12, "属于（"), (300, 700, 12, "）组")])) == ["属于（ ）组"]


def test_only_a_typed_space_is_one():
    page = [(72, 700, 12, "共有"), (99, 700, 12, "30"), (126, 700, 12, "本书。")]
    page += [(72, 600, 12, "第一章"), (120, 600, 12, "总则")]
    assert paragraphs(pdf(page)) == ["共有30本书。", "第一章 总则"]


def test_a_footnote_mark_does_not_break_its_sentence():
    page = [(72, 700, 12, "这座磨坊"), (120, 705, 7, "1"), (127, 700, 12, "建于清代。")]
    assert paragraphs(pdf(page)) == ["这座磨坊建于清代。"]


@pytest.mark.parametrize(
    ("drawn", "meant"),
    [("⽤⼾看⻅⻓⻔，这𠮷", "用户看见长门，这𠮷"), ("這個⽤⼾", "這個用戶")],
)
def test_radicals_are_read_as_their_characters(drawn, meant):
    assert paragraphs(pdf([(72, 700, 12, drawn)])) == [meant]


def test_scans_are_told_of():
    read = read_office(pdf(None, None, set_in_lines(TEXT), [], None), "a.pdf")
    assert [each.message.rpartition(": ")[2] for each in read.notices] == ["1-2, 5"]
    with pytest.raises(FileProblem, match=r"no text.*OCR"):
        read_office(pdf(None, None), "a.pdf")


@needs_libreoffice
def test_what_libreoffice_exports(tmp_path):
    texts = [f"{TEXT[index:-1]}，共{index + 2}天，用Excel记账，{TEXT * 2}" for index in range(24)]
    indent = '<w:ind w:firstLine="480"/>'
    body = [p(text, properties=indent) for text in texts]
    body[3] = p(
        texts[3][:9],
        r(note_mark("footnote"), '<w:vertAlign w:val="superscript"/>'),
        texts[3][9:],
        properties=indent,
    )
    data = docx(*body, header=p("村志"), footnotes=note("footnote", r(OTHER, '<w:sz w:val="16"/>')))
    exported = convert(tmp_path, "pdf", {"a.docx": data})["a.docx"]
    assert read_office(exported, "a.pdf").places[-1].page > 1
    assert [each for each in paragraphs(exported) if OTHER not in each] == texts
