"""JSON Lines. A record is never serialised again: only the corrected characters are replaced."""

import json
import re
from collections.abc import Sequence

from zhtypo.corpus.corrector import Error
from zhtypo.corpus.records import EDITS, BadRecord, Field, Lines, Record, spliced_escaped
from zhtypo.corpus.source import Source
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem

#: Numbers are never used, and Python refuses a long one.
_DECODER = json.JSONDecoder(parse_int=len)
#: What lies between tokens. The record is known to be valid by the time that this is used.
_GAP = re.compile(r"[ \t\r\n,:]*")
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)


class JsonLines(Lines):
    """A name may be a path such as `messages.content`, which goes through any lists on its way."""

    def __init__(self, source: Source, with_edits: bool, names: Sequence[str]) -> None:
        super().__init__(source, with_edits)
        if re.match(r"\s*\[\s*\{", "".join(source.peek(2))):
            raise FileProblem(source.name, tr("is a JSON array; `jq -c '.[]'` makes it JSONL"))
        self._names, self._unseen = set(names), set(names)
        self._above = {name[: dot.start()] for name in names for dot in re.finditer(r"\.", name)}

    def unseen(self) -> list[str]:
        return sorted(self._unseen)

    def _read(self, text: str, line: int) -> Record:
        if text.isspace():
            return Record(text, line)
        # Files that were joined have a byte order mark at each seam.
        start = len(text) - len(text.lstrip("\ufeff \t"))
        found: list[Field | None] = []
        try:
            value = _DECODER.decode(text[start:])
            if not isinstance(value, dict):
                raise BadRecord(tr("is not a JSON object"))
            self._walk(text, start, "", "", found)
        except (ValueError, RecursionError):
            raise BadRecord(tr("is not valid JSON on one line")) from None
        if not found:
            raise BadRecord(tr("has no text in {names}", names=", ".join(sorted(self._names))))
        if self._with_edits and EDITS in value:
            raise BadRecord(tr("has {name} already", name=EDITS))
        return Record(text, line, [each for each in found if each])

    def _walk(self, text: str, at: int, path: str, place: str, found: list[Field | None]) -> int:
        """Returns the value's end. `place` is `path` with indices. None is found for a null."""
        if is_named := path in self._names:
            self._unseen.discard(path)
        if text[at] == "{" and (not place or path in self._above):
            while text[at := _after_gap(text, at + (text[at] == "{"))] != "}":
                key, at = _DECODER.raw_decode(text, at)
                inner = f"{path}.{key}" if place else key
                there = f"{place}.{key}" if place else key or '""'
                at = self._walk(text, _after_gap(text, at), inner, there, found)
            return at + 1
        if text[at] == "[" and (is_named or path in self._above):
            at, index = at + 1, 0
            while text[at := _after_gap(text, at)] != "]":
                at, index = self._walk(text, at, path, f"{place}[{index}]", found), index + 1
            if not index:
                found.append(None)
            return at + 1
        value, end = _DECODER.raw_decode(text, at)
        if is_named and not isinstance(value, dict):
            found.append(Field(place, value, at + 1, end - 1) if isinstance(value, str) else None)
        return end

    def _rewritten(self, record: Record, field: Field, errors: Sequence[Error]) -> str:
        written = record.text[field.start : field.end]
        is_ascii = written.isascii()
        escaped = [(old, json.dumps(new, ensure_ascii=is_ascii)[1:-1], i) for old, new, i in errors]
        return spliced_escaped(written, _CHARACTER, escaped)

    def _with(self, text: str, edits: str) -> str:
        end = text.rindex("}")
        return f'{text[:end]}, "{EDITS}": {edits}{text[end:]}'


def _after_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at
