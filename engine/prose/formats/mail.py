"""Saved mail: the subject, and the text and HTML parts in any transfer encoding.

The standard library reads the headers. It keeps no offsets, so the parts are cut out here.
"""

import binascii
import codecs
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from email.parser import HeaderParser
from functools import partial

from zhtypo.prose.passage import Passage, Role, read_embedded
from zhtypo.prose.quoting import Quoting
from zhtypo.prose.run import Run, Use
from zhtypo.prose.syntax import PLAIN, for_language

_HEADERS = re.compile(r"(?:From .*\n)?(?:[!-9;-~]++:.*\n?(?:[ \t].*\n?)*+)*+")
_SUBJECT = re.compile(r"^Subject:(.*(?:\n[ \t].*)*)", re.MULTILINE | re.IGNORECASE)
_WORD = r"=\?([\w-]+)(?:\*[\w-]+)?\?([BbQq])\?([^?\s]*)\?="
#: Words in one charset and encoding are one text: a character may straddle two.
_WORDS = re.compile(rf"{_WORD}(?:\s*=\?\1\?\2\?[^?\s]*\?=)*")
_QUOTED_BYTE = re.compile(r"=[ \t]*\n|=([0-9A-Fa-f]{2})|([\s\S])")
_DIGITS = re.compile("[A-Za-z0-9+/]+")
_UNSEEN = re.compile("[\r\0\ufeff]")
#: Mail that names these often has characters that only the larger set has.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "us-ascii": "utf-8"}
_DEEPEST = 20

#: A byte and its range in the source.
_Byte = tuple[int, int, int]


def read(source: str) -> list[Passage]:
    return list(_message(Run.of(source), 0))


def _message(message: Run, depth: int) -> Iterator[Passage]:
    head = next(_HEADERS.finditer(message.text))[0]
    headers, body = HeaderParser().parsestr(head), message.slice(len(head))
    if subject := _SUBJECT.search(head):
        yield from _subject(message.slice(*subject.span(1)))
    kind, boundary = headers.get_content_type(), headers.get_boundary()
    encoding = str(headers.get("Content-Transfer-Encoding", "")).strip().lower()
    if depth > _DEEPEST:
        yield Passage(Role.UNDECODED, body)
    elif kind.startswith("multipart/") and boundary:
        border = re.compile(rf"^--{re.escape(boundary)}(?:--)?[ \t]*$\n?", re.MULTILINE)
        for part in body.split(border):
            yield from _message(part, depth + 1)
    elif kind == "message/rfc822":
        yield from _message(body.strip(), depth + 1)
    elif kind.startswith(("text/", "multipart/")):
        text: Run | None = body
        if encoding == "base64" or (encoding == "quoted-printable" and body.text.isascii()):
            text = _decode([body], encoding[0], headers.get_content_charset("utf-8"))
        if text is None:
            yield Passage(Role.UNDECODED, body.strip())
        else:
            syntax = for_language("html") if kind == "text/html" else PLAIN
            yield from read_embedded(syntax.reader(), text)


def _subject(subject: Run) -> Iterator[Passage]:
    for plain in subject.split(_WORDS):
        yield Passage(Role.PARAGRAPH, plain)
    for words in _WORDS.finditer(subject.text):
        each = re.compile(_WORD).finditer(subject.text, *words.span())
        parts = [subject.slice(*word.span(3)) for word in each]
        if (text := _decode(parts, words[2].lower(), words[1].lower())) is None:
            yield Passage(Role.UNDECODED, subject.slice(*words.span()))
        else:
            yield Passage(Role.PARAGRAPH, text)


def _decode(parts: Iterable[Run], encoding: str, charset: str) -> Run | None:
    """The text of parts in the encoding `b` or `q`. Signatures and line lengths depend on it."""
    charset = _SUPERSETS.get(charset, charset)
    split, recode = (_base64, _recode_base64) if encoding == "b" else (_quoted, _recode_quoted)
    chars, offsets, ends, first = [], [], [], None
    try:
        "".encode(charset)  # Refuses the codecs that are not for text.
        decoder = codecs.getincrementaldecoder(charset)()
        for byte, start, end in (byte for part in parts for byte in split(part)):
            first = start if first is None else first
            if char := decoder.decode(bytes([byte])):
                chars.append(char[-1])
                offsets.append(first)
                ends.append(end)
                first = None
    except (LookupError, ValueError):
        return None
    quoting = Quoting(recode=partial(recode, charset))
    return Run("".join(chars), offsets, Use.FIXED, (quoting,), ends).sub(_UNSEEN, "")


def _quoted(part: Run) -> Iterator[_Byte]:
    for match in _QUOTED_BYTE.finditer(part.text):
        if match.lastindex:
            yield int(match[1], 16) if match[1] else ord(match[2]), *part.locate(*match.span())


def _base64(part: Run) -> Iterator[_Byte]:
    digits = Run.join([part.slice(*match.span()) for match in _DIGITS.finditer(part.text)])
    for index, byte in enumerate(binascii.a2b_base64(digits.text + "==")):
        first = index * 4 // 3
        yield byte, *digits.locate(first, first + 2)


def _recode_quoted(charset: str, source: str, old: str, new: str) -> str | None:
    data = new.encode(charset, "replace")
    if data.decode(charset) != new or "?=" in source:
        return None
    return "".join(f"={byte:02X}" for byte in data) + "".join(re.findall(r"=[\r\n]+", source))


def _recode_base64(charset: str, source: str, old: str, new: str) -> str | None:
    """The digits at either end are shared with other characters, and those after must not shift."""
    before, after = old.encode(charset, "replace"), new.encode(charset, "replace")
    digits = "".join(source.split())
    if (
        (len(after) - len(before)) % 3
        or after.decode(charset) != new
        or not _DIGITS.fullmatch(digits)
    ):
        return None
    for lead in range(3):
        data = b64decode("A" * lead + digits + "A" * (-(lead + len(digits)) % 4))
        if data[lead:].startswith(before):
            data = data[:lead] + after + data[lead + len(before) :]
            size = len(digits) + (len(after) - len(before)) // 3 * 4
            digits = b64encode(data).decode()[lead : lead + size]
            for gap in re.finditer(r"\s+", source):
                digits = digits[: gap.start()] + gap[0] + digits[gap.start() :]
            return digits
    return None
