"""From a page's glyphs to its lines, by where they stand. PDFium's own line ends are ignored."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from zhtypo.text.han import OBJECT

#: In ems: the gap that parts two cells or columns, and the least that is a space beside Chinese.
#: Word and TeX leave a quarter of an em between Chinese and Latin, where nothing was typed.
_CELL_GAP, _SPACE_GAP = 2.5, 0.42
_UNREADABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd-\uffff]")
_LABEL = re.compile(r"\d+(?:\.\d+)+|第\w{1,9}[编章节節条條]|[•·●■◆]")
_WITH_ROOM = re.compile(r"[\s，、。；：！？]")
_NOTE_MARK = re.compile(r"[\d①-⑳*†]")


class Glyph(NamedTuple):
    char: str
    number: int
    #: Whether PDFium put a space before it.
    is_spaced: bool
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class Line:
    """Measured in points, on the page turned so that its text runs to the right."""

    page: int
    text: str
    #: PDFium's index of each character.
    glyphs: Sequence[int]
    left: float
    right: float
    middle: float
    #: The width of its Chinese characters, or with none its height, and the page's letter spacing.
    em: float
    is_chinese: bool


def lines_of(text: pdfium.PdfTextPage, page: int) -> list[Line]:
    rows: list[list[Glyph]] = []
    glyphs, last = _upright(list(_glyphs(text))), None
    spacing = _stretch(glyphs, 0)
    for glyph in glyphs:
        if glyph.char.isspace():
            if last is not None and _follows(last, glyph, spacing):
                rows[-1].append(glyph)
            continue
        if last is None or not _follows(last, glyph, spacing):
            rows.append([])
        rows[-1].append(last := glyph)
    return [_line(row, page, spacing) for row in rows]


def _glyphs(text: pdfium.PdfTextPage) -> Iterator[Glyph]:
    handle, box, is_spaced = text.raw, raw.FS_RECTF(), False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (10, 13, 32) and raw.FPDFText_IsGenerated(handle, index):
            is_spaced = True
            continue
        if 0xDC00 <= code < 0xE000:
            continue
        if 0xD800 <= code < 0xDC00:
            low = raw.FPDFText_GetUnicode(handle, index + 1)
            code = 0x10000 + (code - 0xD800 << 10) + (low & 0x3FF)
        # 2 is PDFium's mark for a hyphen at the end of a line.
        char = "-" if code == 2 else " " if code in (9, 10, 13) else chr(min(code, 0x10FFFF))
        if _UNREADABLE.match(char) or raw.FPDFText_HasUnicodeMapError(handle, index):
            char = OBJECT
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        yield Glyph(char, index, is_spaced, box.left, box.bottom, box.right, box.top)
        is_spaced = False


def _upright(glyphs: list[Glyph]) -> list[Glyph]:
    """Turns a page that lies on its side, or whose text is set in columns from the top."""
    steps = Counter(
        (0 if across > 0 else 2) if abs(across) >= abs(down) else (1 if down > 0 else 3)
        for one, next_ in pairwise(glyphs[:400])
        for across, down in [(next_.left - one.left, one.top - next_.top)]
    )
    turns = steps.most_common(1)[0][0] if steps else 0
    for _ in range(turns):
        glyphs = [Glyph(*g[:3], -g.top, g.left, -g.bottom, g.right) for g in glyphs]
    return list(map(_squared, glyphs)) if turns == 1 else glyphs


def _squared(glyph: Glyph) -> Glyph:
    """Down a column, a box may hold only the ink, and 一 or ， would seem to have spaces by it."""
    lack = (glyph.top - glyph.bottom) - (glyph.right - glyph.left)
    if glyph.char < "\u2e80" or lack <= 0:
        return glyph
    return glyph._replace(left=glyph.left - lack / 2, right=glyph.right + lack / 2)


def _stretch(glyphs: Sequence[Glyph], usual: float) -> float:
    """The room between Chinese characters. A few may be a title that is spaced out with spaces."""
    gaps = [
        glyph.left - last.right
        for last, glyph in pairwise(glyphs)
        if _is_chinese(last) and _is_chinese(glyph)
    ]
    return max(median_low(gaps), 0) if len(gaps) > 4 else usual


def _is_chinese(glyph: Glyph) -> bool:
    return "\u2e80" <= glyph.char <= "\u9fff"


def _follows(last: Glyph, glyph: Glyph, spacing: float) -> bool:
    heights = last.top - last.bottom, glyph.top - glyph.bottom
    overlap = min(last.top, glyph.top) - max(last.bottom, glyph.bottom)
    em, gap = max(heights) + spacing, glyph.left - last.right
    is_blank = last.char in "（(《“" or glyph.char in "）)》”"
    return (
        overlap >= 0.3 * min(heights) and gap >= -1.5 * em and (gap <= _CELL_GAP * em or is_blank)
    )


def _line(row: list[Glyph], page: int, spacing: float) -> Line:
    while row[-1].char.isspace():
        row.pop()
    chinese = list(filter(_is_chinese, row))
    sizes = [each.right - each.left for each in chinese] or [each.top - each.bottom for each in row]
    em = median_low(sizes) or 1.0
    middle = median_low(each.top + each.bottom for each in chinese or row) / 2
    stretch = _stretch(row, spacing)
    chars, numbers = [row[0].char], array("i", [row[0].number])
    for last, glyph in pairwise(row):
        gap = glyph.left - last.right - stretch
        if glyph.bottom > middle - 0.25 * em and chars[-1] >= "\u2e80" and _is_note_mark(glyph, em):
            continue
        if glyph.is_spaced or gap > _SPACE_GAP * em:
            is_latin = last.char.isascii() and glyph.char.isascii()
            is_label = len(chars) < 12 and _LABEL.fullmatch("".join(chars)) and gap > 0.2 * em
            is_space = is_latin or is_label or gap > _SPACE_GAP * em
            if is_space and not _WITH_ROOM.search(last.char + glyph.char):
                chars.append(" ")
                numbers.append(glyph.number)
        chars.append(glyph.char)
        numbers.append(glyph.number)
    text = "".join(chars)
    return Line(
        page, text, numbers, row[0].left, row[-1].right, middle, em + spacing, bool(chinese)
    )


def _is_note_mark(glyph: Glyph, em: float) -> bool:
    return bool(_NOTE_MARK.match(glyph.char)) and glyph.top - glyph.bottom < 0.95 * em
