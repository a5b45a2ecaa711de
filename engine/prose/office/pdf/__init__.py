"""PDF, which has no paragraphs: glyphs are gathered into lines, and lines into paragraphs."""

import threading
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby

import pypdfium2 as pdfium

from zhtypo.prose.office import refusals
from zhtypo.prose.office.limits import MAX_CHARACTERS, MAX_PAGES
from zhtypo.prose.office.pdf.layout import paragraphs, without_running_heads, without_watermarks
from zhtypo.prose.office.pdf.lines import Line, lines_of
from zhtypo.prose.office.pdf.radicals import table_for
from zhtypo.prose.office.text import PARAGRAPH_END, Builder, OfficeText, Place
from zhtypo.system.language import tr
from zhtypo.text.han import OBJECT

#: PDFium may not be called from two threads at once, even for two files.
_PDFIUM = threading.Lock()
#: A scan may have this many characters of real text: a stamp, a watermark or a page number.
_STAMP = 30


def read(data: bytes) -> OfficeText:
    with opened(data) as document:
        return PdfFile(document).text


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    locked = pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise refusals.too_large(tr("{count} pages", count=f"{MAX_PAGES:,}"))
            yield document
    except pdfium.PdfiumError as error:
        raise (refusals.encrypted() if error.err_code in locked else refusals.damaged()) from error


class PdfFile:
    def __init__(self, document: pdfium.PdfDocument) -> None:
        self._starts: list[int] = []
        self._lines: list[Line] = []
        pages, pictured = _pages(document)
        pages = without_watermarks(without_running_heads(pages))
        texts = ["".join(line.text for line in lines) for lines in pages]
        scans = [number for number in pictured if len(texts[number - 1]) <= _STAMP]
        garbled = [n for n, text in enumerate(texts, 1) if 2 * text.count(OBJECT) > len(text)]
        unread = {*scans, *garbled}
        if not any(text for number, text in enumerate(texts, 1) if number not in unread):
            raise refusals.Refused(
                tr("has no text that can be read, as with a scan; run text recognition (OCR) on it")
            )
        out, table = Builder(), table_for("".join(texts))
        if unread:
            out.notice(
                tr(
                    "pages with no text that can be read, such as scans, are not checked: {pages}",
                    pages=_ranges(sorted(unread)),
                )
            )
        for paragraph in paragraphs(pages):
            for joint, line in paragraph:
                out.add(joint)
                self._starts.append(out.length)
                self._lines.append(line)
                out.add(line.text.translate(table), Place(page=line.page))
            out.add(PARAGRAPH_END)
        self.text = out.finish("pdf")

    def glyphs(self, start: int, end: int) -> Iterator[tuple[int, Sequence[int]]]:
        """For each line that a range touches, its page and PDFium's indexes of the characters."""
        first, last = (bisect_right(self._starts, offset) for offset in (start, end - 1))
        for index in range(max(first - 1, 0), last):
            line, base = self._lines[index], self._starts[index]
            yield line.page, line.glyphs[max(start - base, 0) : end - base] or line.glyphs[-1:]


def _pages(document: pdfium.PdfDocument) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that are mostly pictures."""
    pages, pictured, count = [], [], 0
    for number in range(1, len(document) + 1):
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            count += text.count_chars()
            if count > MAX_CHARACTERS:
                raise refusals.too_large(tr("{count} characters", count=f"{MAX_CHARACTERS:,}"))
            pages.append(lines_of(text, number))
            if text.count_chars() < 10 * _STAMP and _is_pictured(page):
                pictured.append(number)
    return pages, pictured


def _is_pictured(page: pdfium.PdfPage) -> bool:
    width, height = page.get_size()
    boxes = (each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(2 * area > width * height)


def _ranges(numbers: Sequence[int]) -> str:
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return tr(", ").join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
