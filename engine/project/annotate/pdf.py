"""A highlight with a note on each finding in a PDF."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO

import pypdfium2 as pdfium
from pypdfium2 import raw

from zhtypo.project.annotate.notes import Note
from zhtypo.prose.office.pdf import PdfFile, opened
from zhtypo.prose.office.text import AUTHOR

#: Left, bottom, right and top.
_Box = tuple[float, float, float, float]
_YELLOW = 255, 214, 0, 255


def mark(data: bytes, notes: Sequence[Note]) -> bytes:
    with opened(data) as document:
        file = PdfFile(document)
        # A finding that runs over a page's end has a highlight on each page.
        pages: dict[int, dict[Note, list[Sequence[int]]]] = defaultdict(lambda: defaultdict(list))
        for note in notes:
            for number, glyphs in file.glyphs(note.start, note.end):
                pages[number][note].append(glyphs)
        added = 0
        for number, marks in pages.items():
            with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                known = set(_own(page))
                for note, lines in marks.items():
                    boxes = [
                        _around([text.get_charbox(each, loose=True) for each in line])
                        for line in lines
                    ]
                    name = f"{AUTHOR}-{lines[0][0]}-{lines[-1][-1]}"
                    if name not in known:
                        _highlight(page, boxes, {"NM": name, "T": AUTHOR, "Contents": note.comment})
                        added += 1
        if not added:
            return data
        document.save(copy := BytesIO())
        return copy.getvalue()


def _around(boxes: Sequence[_Box]) -> _Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _highlight(page: pdfium.PdfPage, boxes: Sequence[_Box], strings: dict[str, str]) -> None:
    with _closing(raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)) as annotation:
        raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *_YELLOW)
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
        for left, bottom, right, top in boxes:
            corners = raw.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
            raw.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
        left, bottom, right, top = _around(boxes)
        raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(left, top, right, bottom))
        for key, value in strings.items():
            wide = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le"))
            raw.FPDFAnnot_SetStringValue(
                annotation, key.encode(), ctypes.cast(wide, raw.FPDF_WIDESTRING)
            )


def _own(page: pdfium.PdfPage) -> Iterator[str]:
    """The names of a page's annotations. Ours say which characters they are on."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            with _closing(annotation):
                name = (raw.FPDF_WCHAR * 64)()
                raw.FPDFAnnot_GetStringValue(annotation, b"NM", name, ctypes.sizeof(name))
                yield bytes(name).decode("utf-16-le", "replace").rstrip("\0")


@contextmanager
def _closing(annotation: object) -> Iterator[object]:
    if not annotation:
        raise pdfium.PdfiumError("no annotation could be made")
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)
