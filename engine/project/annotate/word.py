"""Decides how each finding is marked in a Word file: a change, a comment, or both."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from zhtypo.project.annotate.comments import Comments
from zhtypo.project.annotate.notes import Note, legible
from zhtypo.project.annotate.runs import Point, Runs, Splice
from zhtypo.prose.office.docx import Piece, WordFile
from zhtypo.prose.office.package import Element, local, parent_of
from zhtypo.text.edits import Edit

_PARTS = {
    "header": "页眉",
    "footer": "页脚",
    "footnote": "脚注",
    "endnote": "尾注",
    "textbox": "文本框",
}
#: Characters quoted on either side, where a comment cannot stand on the text that it is about.
_CONTEXT = 12
_QUOTATION = re.compile(r"\A(\w+中：).*?(【.*】).*")


def mark(data: bytes, notes: Sequence[Note], undone: bool) -> bytes:
    return _Marker(WordFile(data, undone)).mark(notes) or data


class _Marker:
    def __init__(self, file: WordFile) -> None:
        self._file = file
        self._starts = [piece.start for piece in file.pieces]
        self._comments = Comments(file)
        self._runs = Runs(file.w, [*file.roots.values(), self._comments.root])
        own = self._comments.own()
        self._commented = {tuple(file.comment_ends.get(id_, ())) for id_ in own}
        self._said = Counter(map(_gist, own.values()))
        self._open = [
            it for it in file.pieces if it.setting.takes_comments and not it.setting.is_ours
        ]

    def mark(self, notes: Sequence[Note]) -> bytes | None:
        """None if there is nothing to add."""
        file = self._file
        changed: dict[str, Element] = {}
        splices: list[Splice] = []
        comments: list[tuple[Point, Point, str]] = []
        for note in notes:
            if file.text.text[note.start : note.end] != note.text:
                raise ValueError(f"the finding at {note.start} is not of this file's text")
            if not note.is_chosen and self._is_marked(note):
                continue
            pieces = self._pieces(note.start, note.end)
            if change := self._change(note):
                splices += change
                changed |= {each.setting.file: file.roots[each.setting.file] for each in pieces}
            fits = bool(pieces) and all(each.setting.takes_comments for each in pieces)
            if change and (note.is_chosen or not fits):
                continue
            comment = self._comment_on(note, pieces) if fits else self._comment_near(note, pieces)
            if comment:
                comments.append(comment)
        if comments:
            changed |= {file.main: file.roots[file.main], **self._comments.parts()}
        ranges = [(self._runs.new_id(), *each) for each in comments]
        for id_, _, _, text in ranges:
            self._comments.add(id_, text, self._runs.stamp)
        self._runs.apply(splices, [each[:3] for each in ranges])
        return file.package.saved(changed) if changed else None

    def _pieces(self, start: int, end: int) -> list[Piece]:
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
        return [each for each in self._file.pieces[max(first, 0) : last] if each.end > start]

    def _is_marked(self, note: Note) -> bool:
        changes = self._file.own_changes
        appends = any(edit.start == note.end for edit in _edits(note))
        return (
            (note.start, note.end) in self._commented
            or bisect_left(changes, note.start) < bisect_left(changes, note.end + appends)
            or any(each.setting.is_ours for each in self._pieces(note.start, note.end))
        )

    def _change(self, note: Note) -> list[Splice]:
        """Nothing, unless all of it can be made."""
        splices = []
        for start, end, new in _edits(note):
            if start == end:
                # It takes the formatting of the character before, if that is of the same word.
                beside = start - (start > note.start)
                pieces = self._pieces(beside, beside + 1)
            else:
                pieces = self._pieces(start, end)
            spans = [(max(start, each.start), min(end, each.end)) for each in pieces]
            is_whole = bool(pieces) and sum(right - left for left, right in spans) == end - start
            if not (is_whole and all(map(_can_change, pieces)) and _can_write(new)):
                return []
            for piece, (left, right) in zip(pieces, spans, strict=True):
                text = new[left - start : None if right == end else right - start]
                splices.append(Splice(piece.node, left - piece.start, right - piece.start, text))
        return splices

    def _comment_on(self, note: Note, pieces: Sequence[Piece]) -> tuple[Point, Point, str] | None:
        first, last = _point(pieces[0], note.start), _point(pieces[-1], note.end)
        is_wider = any(each.setting.whole is not None for each in (pieces[0], pieces[-1]))
        return None if is_wider and self._was_said(note.comment) else (first, last, note.comment)

    def _comment_near(self, note: Note, pieces: Sequence[Piece]) -> tuple[Point, Point, str] | None:
        """At the note's mark or the box's anchor, or else as near as a comment can go."""
        text, part = self._file.text.text, self._file.text.place(note.start).part or ""
        before = text[max(0, note.start - _CONTEXT) : note.start].rpartition("\n")[2]
        after = text[note.end : note.end + _CONTEXT].partition("\n")[0]
        where = legible(f"{_PARTS.get(part, '内容控件')}中：{before}【{note.text}】{after}")
        comment = f"{where}\n{note.comment}"
        if self._was_said(comment):
            return None
        anchor = pieces[0].setting.mark if pieces else None
        if anchor is not None:
            return Point(anchor), Point(anchor), comment
        if not self._open:
            anchor = self._runs.empty_run(self._file.roots[self._file.main])
            return Point(anchor), Point(anchor), comment
        index = bisect_left(self._open, note.start, key=lambda each: each.start)
        piece = self._open[0 if part in _PARTS else min(index, len(self._open) - 1)]
        return _point(piece, piece.start), _point(piece, piece.end), comment

    def _was_said(self, comment: str) -> bool:
        self._said[_gist(comment)] -= 1
        return self._said[_gist(comment)] >= 0


def _gist(comment: str) -> str:
    """Without the words quoted around the finding, which may have been changed since."""
    return _QUOTATION.sub(r"\1\2", comment)


def _point(piece: Piece, offset: int) -> Point:
    if piece.setting.whole is not None:
        return Point(piece.setting.whole)
    if local(piece.node) != "t":
        return Point(piece.node)
    return Point(piece.node, min(max(offset - piece.start, 0), len(piece.text)))


def _can_change(piece: Piece) -> bool:
    if not piece.setting.takes_changes or local(piece.node) != "t":
        return False
    # Insertions do not nest, and only one that holds the run itself can be split.
    holder = parent_of(parent_of(piece.node))
    above = next((each for each in holder.iterancestors("{*}ins", "{*}txbxContent")), None)
    return above is None or local(above) != "ins"


def _can_write(text: str) -> bool:
    return legible(text) == text and "\n" not in text and "\t" not in text


def _edits(note: Note) -> Iterator[Edit]:
    """The characters that differ, at offsets into the file's text."""
    if note.replacement is None:
        return
    head = _shared(note.text, note.replacement)
    old, new = note.text[head:], note.replacement[head:]
    tail = _shared(old[::-1], new[::-1])
    old, new, start = old[: len(old) - tail], new[: len(new) - tail], note.start + head
    if len(old) == len(new) == 2:
        # A swap reads better whole than as one character moved.
        yield Edit(start, start + 2, new)
        return
    for verb, left, right, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if verb != "equal":
            yield Edit(start + left, start + right, new[first:last])


def _shared(one: str, other: str) -> int:
    """The length of their common start."""
    size = min(len(one), len(other))
    return next((index for index in range(size) if one[index] != other[index]), size)
