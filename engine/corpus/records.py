"""Records, the places in them that hold text, and the simplest format: a text on each line."""

import json
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zhtypo.corpus.corrector import Error, spliced
from zhtypo.corpus.source import MAX_RECORD, Source, is_cut, is_undecoded
from zhtypo.system.language import tr

#: The key or column that `--edits` adds.
EDITS = "zhtypo_edits"


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    text: str
    #: Its range in the record, as it is written there, within any quotes.
    start: int
    end: int
    is_quoted: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    #: As it was read, with its line end.
    text: str
    #: Of its first line, from 1.
    line: int
    #: None for what is only copied: a header, an empty line or a bad record.
    fields: Sequence[Field] | None = None
    #: Why it is bad.
    fault: str = ""
    #: What a header becomes.
    replacement: str | None = None


class BadRecord(Exception):
    """The message says why."""


class Lines:
    """Each line is a text. The other formats override how a record is read and written."""

    def __init__(self, source: Source, with_edits: bool) -> None:
        self._source, self._with_edits = source, with_edits

    def __iter__(self) -> Iterator[Record]:
        source = self._source
        while True:
            line = source.line + 1
            if not (text := source.take()):
                return
            if is_cut(text):
                fault = tr("is longer than {limit:,} characters", limit=MAX_RECORD)
                yield Record(text, line, fault=fault)
                while is_cut(text) and (text := source.take()):
                    yield Record(text, line)
                continue
            try:
                record = self._read(text, line)
            except BadRecord as error:
                record = Record(text, line, fault=str(error))
            if is_undecoded(record.text):
                record = Record(record.text, line, fault=source.undecoded_reason())
            yield record

    def written(self, record: Record, errors: Sequence[Sequence[Error]]) -> str:
        """`errors` go with the record's fields."""
        if record.fields is None:
            return record.replacement or record.text
        changed = [pair for pair in zip(record.fields, errors, strict=True) if pair[1]]
        text = spliced(
            record.text,
            ((each.start, each.end, self._rewritten(record, each, own)) for each, own in changed),
        )
        if not self._with_edits:
            return text
        edits = [
            {"field": field.name, "wrong": wrong, "right": right, "position": position}
            for field, own in changed
            for wrong, right, position in own
        ]
        return self._with(text, json.dumps(edits, ensure_ascii=record.text.isascii()))

    def unseen(self) -> list[str]:
        """The named fields that no record has had so far, which may be misspelled."""
        return []

    def _read(self, text: str, line: int) -> Record:
        """Takes more lines if the record has them. Raises BadRecord, having taken none."""
        body = text.rstrip("\r\n")
        return Record(text, line, [Field("text", body, 0, len(body))] if body else None)

    def _rewritten(self, record: Record, field: Field, errors: Sequence[Error]) -> str:
        return spliced(field.text, ((at, at + len(old), new) for old, new, at in errors))

    def _with(self, text: str, edits: str) -> str:
        return appended(text, f"\t{edits}")


def appended(line: str, addition: str) -> str:
    """The addition goes before the line end."""
    body = line.rstrip("\r\n")
    return body + addition + line[len(body) :]


def spliced_escaped(written: str, character: re.Pattern[str], errors: Sequence[Error]) -> str:
    """Changes text that has escapes, and leaves the other escapes as they are written.

    `character` matches what stands for one character. The corrections are escaped already.
    """
    offsets = array("q", (match.start() for match in character.finditer(written)))
    offsets.append(len(written))
    return spliced(written, ((offsets[at], offsets[at + len(old)], new) for old, new, at in errors))
