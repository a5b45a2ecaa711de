"""Word files: their text, and the XML that holds each character of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from zhtypo.prose.office.package import Element, Package, local
from zhtypo.prose.office.text import (
    AUTHOR,
    NUMBERED_END,
    PARAGRAPH_END,
    Builder,
    OfficeText,
    Place,
    short_heading,
)
from zhtypo.system.language import tr
from zhtypo.text.han import OBJECT

_CHARACTERS = {
    **dict.fromkeys(("tab", "ptab"), "\t"),
    **dict.fromkeys(("br", "cr"), "\n"),
    **dict.fromkeys(("sym", "object"), OBJECT),
    "noBreakHyphen": "-",
}
_LINE_ENDS = str.maketrans("\r\n", "  ")
_OFF = ("0", "false", "off")
#: Laws and official papers seldom give their headings a style.
_TYPED_HEADING = re.compile(
    r"\s*(?:第\w{1,5}[编編章节節]\s|[一二三四五六七八九十]+、)[^。；：\t]{1,30}"
)
#: Content controls that hold plain text alone, and those whose text is not the writer's to change.
_PLAIN_CONTROLS = {"text", "comboBox", "dropDownList", "date"}
_KEPT_CONTROLS = {"dataBinding", "showingPlcHdr"}


@dataclass(frozen=True, slots=True)
class Setting:
    """What the elements around some text allow there."""

    #: The name of the package's part, and what a person calls it.
    file: str
    part: str
    takes_changes: bool = True
    takes_comments: bool = True
    #: An element that a comment must go around, as it cannot go inside.
    whole: Element | None = None
    #: The run of the body that stands for this text: a note's mark, or a text box's anchor.
    mark: Element | None = None
    #: Whether it lies in a tracked change of ours.
    is_ours: bool = False


@dataclass(frozen=True, slots=True)
class Piece:
    start: int
    text: str
    #: A `w:t`, or what a tab, a break or OBJECT stands for.
    node: Element
    setting: Setting

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(slots=True)
class _Paragraph:
    length: int = 0
    pieces: list[tuple[str, Element, Setting]] = field(default_factory=list)
    boxes: list[tuple[Element, Setting]] = field(default_factory=list)
    #: Offsets into the paragraph of our marks, with a comment's id.
    marks: list[tuple[int, str | None]] = field(default_factory=list)

    def add(self, text: str, node: Element, setting: Setting) -> None:
        self.pieces.append((text, node, setting))
        self.length += len(text)


def read(data: bytes) -> OfficeText:
    return WordFile(data).text


class WordFile:
    """Read as if every tracked change were accepted, or with `undone`, all but ours."""

    def __init__(self, data: bytes, undone: bool = False) -> None:
        self.package = Package(data)
        self.main, root = self.package.main("document")
        #: The XML of each part that was read.
        self.roots = {self.main: root}
        self.pieces: list[Piece] = []
        #: The offsets of our tracked changes, and of the ends of each comment by its id.
        self.own_changes: list[int] = []
        self.comment_ends: dict[str, list[int]] = {}
        #: The prefix of Word's names in lxml.
        self.w = str(root.tag).removesuffix("document")
        self.relations = self.package.relations(self.main)
        self._undone = undone
        self._out = Builder()
        self._open = _Paragraph()
        #: For each field that is open: whether its result has begun.
        self._fields: list[bool] = []
        self._notes: dict[tuple[str, str | None], tuple[int, Element | None]] = {}
        self._headings = self._heading_styles()
        self._heading: str | None = None
        self._count = 0
        self._story(root, Setting(self.main, "body"))
        for kind in ("footnote", "endnote"):
            for file, root in self._parts(f"{kind}s"):
                self._read_notes(root, Setting(file, kind, takes_comments=False))
        for kind in ("header", "footer"):
            for file, root in self._parts(kind):
                self._heading, self._count = None, 0
                self._story(root, Setting(file, kind, takes_comments=False))
        self.text = self._out.finish("docx")

    def _parts(self, kind: str) -> Iterator[tuple[str, Element]]:
        for each in self.relations:
            if each.kind == kind and each.part in self.package and each.part not in self.roots:
                self.roots[each.part] = self.package.xml(each.part)
                yield each.part, self.roots[each.part]

    def _read_notes(self, root: Element, setting: Setting) -> None:
        notes = {note.get(self.w + "id"): note for note in root}
        for (kind, id_), (number, mark) in list(self._notes.items()):
            if kind == setting.part and id_ in notes:
                self._heading, self._count = None, number
                self._story(notes[id_], replace(setting, mark=mark))

    def _story(self, root: Element, setting: Setting) -> None:
        """A text of its own, which no field or paragraph runs into or out of."""
        outer, self._fields = self._fields, []
        self._blocks(root, setting)
        self._end_paragraph(False)
        self._fields = outer

    def _blocks(self, parent: Element, setting: Setting) -> None:
        for child in parent:
            match local(child):
                case "p":
                    self._inline(child, setting)
                    if child.find(f"{self.w}pPr/{self.w}rPr/{self.w}del") is None:
                        number = self._value(child, "pPr", "numPr", "numId")
                        self._end_paragraph(self._is_heading(child), number not in ("", "0"))
                case "tbl" if setting.part == "body":
                    self._end_paragraph(False)
                    self._blocks(child, replace(setting, part="table"))
                case "tc":
                    self._blocks(child, setting)
                    self._end_paragraph(False)
                case "tr" if child.find(f"{self.w}trPr/{self.w}del") is not None:
                    pass
                case "sdt":
                    # LibreOffice garbles a tracked change in a control that holds paragraphs.
                    is_plain = bool(self._control(child) & _PLAIN_CONTROLS)
                    takes = setting.takes_comments and not is_plain
                    self._blocks(child, replace(setting, takes_changes=False, takes_comments=takes))
                case "altChunk":
                    self._out.notice(
                        tr("has imported content that is not checked; open it in Word and save it")
                    )
                case "AlternateContent":
                    for choice in child[:1]:
                        self._blocks(choice, replace(setting, takes_changes=False))
                case "del" | "moveFrom" | "sectPr" | "tcPr" | "trPr" | "tblPr" | "sdtPr":
                    pass
                case _:
                    self._blocks(child, setting)

    def _inline(self, parent: Element, setting: Setting) -> None:
        for child in parent:
            match name := local(child):
                case "r":
                    self._run(child, child, setting)
                case "pPr" | "sdtPr" | "moveFrom":
                    pass
                case "ins" | "del":
                    is_ours = child.get(self.w + "author") == AUTHOR
                    if is_ours and not self._is_replacement(child):
                        self._open.marks.append((self._open.length, None))
                    if (name == "ins") != (is_ours and self._undone):
                        self._inline(child, replace(setting, is_ours=True) if is_ours else setting)
                case "commentRangeStart" | "commentRangeEnd":
                    self._open.marks.append((self._open.length, child.get(self.w + "id", "")))
                case "oMath" | "oMathPara":
                    self._add(OBJECT, child, setting)
                case "fldSimple":
                    self._inline(child, _closed(setting, child))
                case "moveTo":
                    self._inline(child, replace(setting, takes_changes=False))
                case "sdt":
                    kinds = self._control(child)
                    inner = _closed(setting, child) if kinds & _PLAIN_CONTROLS else setting
                    takes = inner.takes_changes and not kinds & _KEPT_CONTROLS
                    self._inline(child, replace(inner, takes_changes=takes))
                case "AlternateContent":
                    for choice in child[:1]:
                        self._inline(choice, _closed(setting, child))
                case _:
                    self._inline(child, setting)

    def _is_replacement(self, change: Element) -> bool:
        before = change.getprevious()
        return before is not None and before.get(self.w + "author") == AUTHOR

    def _run(self, run: Element, content: Element, setting: Setting) -> None:
        is_hidden = False
        for child in content:
            match name := local(child):
                case "rPr":
                    vanish = child.find(self.w + "vanish")
                    is_hidden = vanish is not None and vanish.get(self.w + "val") not in _OFF
                case "fldChar":
                    self._field(child.get(self.w + "fldCharType"))
                case _ if is_hidden:
                    pass
                case "t" | "delText":
                    if child.text and (name == "t" or setting.is_ours):
                        self._add(child.text.translate(_LINE_ENDS), child, setting)
                case "instrText":
                    # An EQ field draws a formula or a ruby, and has no result.
                    if (child.text or "").lstrip()[:3].upper() == "EQ ":
                        self._open.add(OBJECT, child, setting)
                case "footnoteReference" | "endnoteReference":
                    self._note(name.removesuffix("Reference"), child, _mark(setting, run))
                case "ruby":
                    for base in child.iterfind(self.w + "rubyBase"):
                        self._inline(base, _closed(setting, run))
                case "drawing" | "pict":
                    self._drawing(run, child, setting)
                case "AlternateContent":
                    for choice in child[:1]:
                        if choice.find(self.w + "drawing") is None:
                            self._add(OBJECT, child, setting)  # Word writes an emoji so.
                        else:
                            self._run(run, choice, setting)
                case _ if name in _CHARACTERS:
                    self._add(_CHARACTERS[name], child, setting)

    def _add(self, text: str, node: Element, setting: Setting) -> None:
        if not self._fields:
            self._open.add(text, node, setting)
        elif all(self._fields):
            # Word writes a field's result anew when it updates the field.
            self._open.add(text, node, replace(setting, takes_changes=False))

    def _field(self, event: str | None) -> None:
        if event == "begin":
            self._fields.append(False)
        elif event == "separate":
            self._fields[-1:] = [True]
        else:
            del self._fields[-1:]

    def _note(self, kind: str, reference: Element, mark: Element | None) -> None:
        count = next((n for (each, _), (n, _) in reversed(self._notes.items()) if each == kind), 0)
        self._notes.setdefault((kind, reference.get(self.w + "id")), (count + 1, mark))

    def _drawing(self, run: Element, drawing: Element, setting: Setting) -> None:
        floats = any(
            local(each) == "anchor" or "absolute" in each.get("style", "")
            for each in drawing.iterfind("*")
        )
        if not floats:
            self._add(OBJECT, drawing, setting)
        part = "textbox" if setting.part in ("body", "table") else setting.part
        mark = _mark(setting, run)
        inner = Setting(setting.file, part, takes_comments=False, mark=mark)
        self._open.boxes += ((box, inner) for box in _boxes_in(drawing))

    def _control(self, control: Element) -> set[str]:
        kinds = {local(each) for each in control.iterfind(f"{self.w}sdtPr/*")}
        lock = control.find(f"{self.w}sdtPr/{self.w}lock")
        is_locked = lock is not None and "contentlocked" in lock.get(self.w + "val", "").lower()
        return kinds | {"dataBinding"} if is_locked else kinds

    def _end_paragraph(self, is_heading: bool, is_numbered: bool = False) -> None:
        paragraph, self._open, out = self._open, _Paragraph(), self._out
        # Or a field that is never closed would hide the rest of the file.
        self._fields = [True] * len(self._fields)
        text = "".join(piece[0] for piece in paragraph.pieces)
        has_text = bool(text.replace(OBJECT, "").strip())
        for offset, comment in paragraph.marks:
            ends = (
                self.own_changes if comment is None else self.comment_ends.setdefault(comment, [])
            )
            ends.append(out.length + offset if has_text else out.length - 1)
        if has_text:
            part, start = paragraph.pieces[0][2].part, out.length
            if part == "body" and (is_heading or _TYPED_HEADING.fullmatch(text)):
                self._heading, self._count = short_heading(text), 0
            elif part not in ("footnote", "endnote", "textbox"):
                self._count += 1
            place = Place(part=part, heading=self._heading, paragraph=self._count or None)
            out.add(text + (NUMBERED_END if is_numbered else PARAGRAPH_END), place)
            for piece, node, setting in paragraph.pieces:
                self.pieces.append(Piece(start, piece, node, setting))
                start += len(piece)
        for box, setting in paragraph.boxes:
            self._story(box, setting)

    def _is_heading(self, paragraph: Element) -> bool:
        level = self._value(paragraph, "pPr", "outlineLvl")
        return level != "9" if level else self._value(paragraph, "pPr", "pStyle") in self._headings

    def _heading_styles(self) -> set[str]:
        headings = set()
        for _, root in self._parts("styles"):
            styles = {each.get(self.w + "styleId", ""): each for each in root.iterfind("{*}style")}
            for id_, first in styles.items():
                style: Element | None = first
                for _ in range(10):  # A damaged file's styles may be based on each other.
                    if style is None:
                        break
                    level = self._value(style, "pPr", "outlineLvl")
                    if level or re.fullmatch(r"(?i)heading \d", self._value(style, "name")):
                        headings |= {id_} if level != "9" else set()
                        break
                    style = styles.get(self._value(style, "basedOn"))
        return headings

    def _value(self, element: Element, *path: str) -> str:
        found = element.find("/".join(self.w + name for name in path))
        return "" if found is None else found.get(self.w + "val", "")


def _closed(setting: Setting, element: Element) -> Setting:
    """The setting inside an element that takes neither a change nor a comment's marks."""
    whole = element if setting.whole is None else setting.whole
    return replace(setting, takes_changes=False, whole=whole)


def _mark(setting: Setting, run: Element) -> Element | None:
    if not setting.takes_comments:
        return setting.mark
    return run if setting.whole is None else setting.whole


def _boxes_in(element: Element) -> Iterator[Element]:
    for child in element:
        if (name := local(child)) == "txbxContent":
            yield child
        elif name != "Fallback":
            yield from _boxes_in(child)
