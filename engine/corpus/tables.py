"""CSV and TSV. The `csv` module tells no offsets, and would write each row in its own style."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from zhtypo.corpus.corrector import Error
from zhtypo.corpus.records import EDITS, BadRecord, Field, Lines, Record, appended, spliced_escaped
from zhtypo.corpus.source import MAX_RECORD, Source, is_cut, is_undecoded
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem

#: Lines in which the header is looked for, as a sheet may have a title above it.
_HEADER_WITHIN = 10
_QUOTED = re.compile(r'(?:[^"]++|"")*+')
_CHARACTER = re.compile(r'""|.', re.DOTALL)


class Table(Lines):
    """The header is the first row that has all of `names`, with one of `delimiters` between.

    Without a header, names are column numbers from 1. Raises FileProblem.
    """

    def __init__(
        self,
        source: Source,
        with_edits: bool,
        names: Sequence[str],
        delimiters: str,
        has_header: bool,
    ) -> None:
        super().__init__(source, with_edits)
        self._delimiter = delimiters[0]
        #: What is above the first record, and how many cells each has.
        self._top: list[Record] = []
        self._width: int | None = None
        if has_header:
            header = self._header(names, delimiters)
            self._width = len(header)
            self._columns = {index: name for index, name in enumerate(header) if name in names}
        elif all(name.isdecimal() and int(name) for name in names):
            self._columns = dict(sorted((int(name) - 1, name) for name in names))
        else:
            raise FileProblem(source.name, tr("with --no-header, --field is a number from 1"))

    def __iter__(self) -> Iterator[Record]:
        yield from self._top
        yield from super().__iter__()

    def _header(self, names: Sequence[str], delimiters: str) -> list[str]:
        source = self._source
        lines = source.peek(_HEADER_WITHIN)
        for number in range(1, len(lines) + 1):
            first = source.take()
            for self._delimiter in delimiters:
                with suppress(BadRecord):
                    more, cells = self._row(first)
                    header = _spelled_as(names, [cell.text.strip() for cell in cells])
                    if set(names) <= set(header):
                        if self._with_edits and EDITS in header:
                            raise FileProblem(source.name, tr("has {name} already", name=EDITS))
                        text = "".join([first, *more])
                        new = appended(text, self._delimiter + EDITS) if self._with_edits else None
                        self._top.append(Record(text, number, replacement=new))
                        return header
                    source.give_back(more)
            self._top.append(Record(first, number))
        if not lines:
            return list(names)
        if is_undecoded("".join(lines)):
            raise FileProblem(source.name, source.undecoded_reason())
        message = tr(
            "no header has {names}; the first line is {line}. Name columns with --field,"
            " or number them with --no-header",
            names=", ".join(names),
            line=lines[0].strip()[:200],
        )
        raise FileProblem(source.name, message)

    def _read(self, text: str, line: int) -> Record:
        if not text.strip(" \r\n"):
            return Record(text, line)
        try:
            more, cells = self._row(text)
            if not self._fits(cells):
                self._source.give_back(more)
                raise BadRecord(tr("has {count} columns, which does not fit", count=len(cells)))
        except BadRecord:
            # Most TSV files have no quoting, so there a quote may be only a character.
            if self._delimiter != "\t" or not self._fits(cells := self._row(text, False)[1]):
                raise
            more = []
        fields = [replace(cells[index], name=name) for index, name in self._columns.items()]
        return Record("".join([text, *more]), line, fields)

    def _fits(self, cells: Sequence[Field]) -> bool:
        return len(cells) == self._width if self._width else len(cells) > max(self._columns)

    def _row(self, text: str, has_quoting: bool = True) -> tuple[list[str], list[Field]]:
        """The further lines that it took, and the cells. Raises BadRecord, having taken none."""
        more: list[str] = []
        cells, at, stop = [], 0, len(text.rstrip("\r\n"))
        while at <= stop:
            if not (has_quoting and text.startswith('"', at)):
                end = found if (found := text.find(self._delimiter, at, stop)) >= 0 else stop
                cells.append(Field("", text[at:end], at, end))
                at = end + 1
                continue
            end = _quoted_end(text, at + 1)
            while end == len(text) < MAX_RECORD and (line := self._source.take()):
                more.append(line)
                if is_cut(line):
                    break
                text += line
                end = _quoted_end(text, end)
                stop = len(text) - len(line) + len(line.rstrip("\r\n"))
            if end == len(text) or (end + 1 < stop and text[end + 1] != self._delimiter):
                self._source.give_back(more)
                raise BadRecord(tr("has a quote that is not closed, or not doubled"))
            cells.append(Field("", text[at + 1 : end].replace('""', '"'), at + 1, end, True))
            at = end + 2
        return more, cells

    def _rewritten(self, record: Record, field: Field, errors: Sequence[Error]) -> str:
        if field.is_quoted:
            escaped = [(old, new.replace('"', '""'), at) for old, new, at in errors]
            return spliced_escaped(record.text[field.start : field.end], _CHARACTER, escaped)
        text = super()._rewritten(record, field, errors)
        opens_quote = text.startswith('"') and not field.text.startswith('"')
        return _quoted(text) if opens_quote or self._delimiter in text else text

    def _with(self, text: str, edits: str) -> str:
        cell = edits if self._delimiter == "\t" else _quoted(edits)
        return appended(text, self._delimiter + cell)


def _spelled_as(names: Sequence[str], header: Sequence[str]) -> list[str]:
    """Case is ignored for a name that no column has exactly."""
    missing = {name.casefold(): name for name in names if name not in header}
    return [each if each in names else missing.get(each.casefold(), each) for each in header]


def _quoted_end(text: str, at: int) -> int:
    return match.end() if (match := _QUOTED.match(text, at)) else at


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
