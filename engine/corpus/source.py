"""A corpus as lines of text that encode back to the bytes that they came from."""

import codecs
import gzip
import io
import re
import zlib
from collections import deque
from collections.abc import Sequence
from typing import Any, BinaryIO

from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem

#: Characters in a record. A longer one is passed through in pieces, so that memory stays bounded.
MAX_RECORD = 10_000_000

_GZIP = b"\x1f\x8b"
#: UTF-32's begins with UTF-16's, so it comes first.
_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "gb18030")
#: These codecs would write a byte order mark before each record.
_UNMARKED = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_UNDECODED = re.compile("[\ud800-\udfff]")


class Source:
    """Its lines keep their ends. A byte order mark outranks `encoding`. Raises FileProblem."""

    def __init__(self, stream: BinaryIO, name: str, encoding: str | None = None) -> None:
        self.name = name
        #: How many lines have been taken.
        self.line = 0
        self._ahead: deque[str] = deque()
        try:
            if (head := stream.read(4)).startswith(_GZIP):
                stream = _rejoined(b"", gzip.GzipFile(fileobj=_rejoined(head, stream)))
                head = stream.read(4)
        except (OSError, EOFError, zlib.error) as error:
            raise self._unreadable(error) from error
        marked = next((each for each in _MARKED if head.startswith("\ufeff".encode(each))), None)
        encoding = codecs.lookup(marked or encoding or "utf-8").name
        self.encoding = _UNMARKED.get(encoding, encoding)
        #: The byte order mark, which is in no line.
        self.mark = "\ufeff".encode(marked) if marked else b""
        is_wide = self.encoding.startswith(("utf-16", "utf-32"))
        self._errors = "surrogatepass" if is_wide else "surrogateescape"
        stream = _rejoined(head[len(self.mark) :], stream)
        self._text = io.TextIOWrapper(stream, self.encoding, self._errors, newline="")
        if is_undecoded(first := "".join(self.peek(10))) and "\0" in first:
            raise FileProblem(name, tr("is not text or gzipped text; unpack or export it first"))

    def take(self) -> str:
        """The next line, or nothing at the end."""
        try:
            line = self._ahead.popleft() if self._ahead else self._text.readline(MAX_RECORD)
        except (OSError, EOFError, zlib.error, UnicodeError) as error:
            raise self._unreadable(error) from error
        self.line += _is_counted(line)
        return line

    def give_back(self, lines: Sequence[str]) -> None:
        self._ahead.extendleft(reversed(lines))
        self.line -= sum(map(_is_counted, lines))

    def peek(self, count: int) -> list[str]:
        lines = [line for _ in range(count) if (line := self.take())]
        self.give_back(lines)
        return lines

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding, self._errors)

    def can_hold(self, text: str) -> bool:
        return text.encode(self.encoding, "replace").decode(self.encoding) == text

    def undecoded_reason(self) -> str:
        return tr(
            "is not {encoding}; name the encoding, such as --encoding gbk", encoding=self.encoding
        )

    def _unreadable(self, error: Exception) -> FileProblem:
        reason = tr("cannot be read past line {line}: {error}", line=self.line, error=error)
        return FileProblem(self.name, reason)


def is_undecoded(text: str) -> bool:
    return not text.isascii() and _UNDECODED.search(text) is not None


def is_cut(line: str) -> bool:
    """Whether it is only a piece of a line."""
    return len(line) == MAX_RECORD and not line.endswith(("\n", "\r"))


def _is_counted(line: str) -> bool:
    return bool(line) and not is_cut(line)


def _rejoined(head: bytes, rest: Any) -> BinaryIO:
    return io.BufferedReader(_Rejoined(head, rest), 1 << 16)


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._head = self._head or self._rest.read1(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)
