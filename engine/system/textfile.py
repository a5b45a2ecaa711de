"""Reads text files as users save them, and writes them back with no other byte changed."""

import codecs
import os
import re
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem, reason_for

#: The largest file that is read, in bytes.
MAX_SIZE = 10_000_000
LINE_END = re.compile(r"\r\n|\r|\n")

_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "gb18030",
    "cp950",
    "big5hkscs",
)
_DOUBLE_BYTE = _ENCODINGS[-3:]
#: Where bytes read as both GBK and Big5, the guess needs this many Chinese characters and this lead
#: over the other. With less, chardet was wrong for up to one short comment in eight.
_LEAST_TO_TELL, _LEAD = 8, 2
#: `read` sets aside as many bytes as it is asked for, which costs more than reading a small file.
_SMALL_SIZE = 1 << 16
_BOM = "\ufeff"


class BinaryFile(FileProblem):
    pass


@dataclass(frozen=True, slots=True)
class TextFile:
    data: bytes
    #: Without the byte order mark, and with line ends as they are.
    text: str
    #: A codec that neither adds nor drops a byte order mark.
    encoding: str
    bom: str

    def encode(self, text: str, where: object) -> bytes:
        """`text` as this file would hold it."""
        try:
            if (self.bom + self.text).encode(self.encoding) == self.data:
                return (self.bom + text).encode(self.encoding)
        except UnicodeError:
            pass
        raise FileProblem(
            where,
            tr(
                "left alone, as it cannot be written back exactly in {encoding}",
                encoding=self.encoding,
            ),
        )


def decode(data: bytes, where: object, encoding: str | None = None) -> TextFile:
    detected, is_clear = _detect(data)
    if detected is None and not (encoding or "").startswith(("utf-16", "utf-32")):
        raise BinaryFile(where, tr("is not a text file"))
    if len(data) >= MAX_SIZE:
        limit = f"{MAX_SIZE // 1_000_000} MB"
        raise FileProblem(where, tr("is over the limit of {limit}", limit=limit))
    if not (encoding or is_clear):
        raise FileProblem(
            where,
            tr("may be GBK or Big5, and is too short to tell; save it as UTF-8, or see --encoding"),
        )
    codec = codecs.lookup(encoding or detected or "").name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if data.startswith(_BOM.encode(f"{codec}-be")) else "-le"
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        expected = encoding or tr("UTF-8, UTF-16, GBK or Big5")
        raise FileProblem(
            where,
            tr(
                "is not {encoding} text (at byte {offset}); convert it, or see --encoding",
                encoding=expected,
                offset=error.start,
            ),
        ) from error
    bom = _BOM if text.startswith(_BOM) else ""
    return TextFile(data, text[len(bom) :], codec, bom)


def read(path: Path, encoding: str | None = None) -> TextFile:
    return decode(read_bytes(path, MAX_SIZE), path, encoding)


def read_bytes(path: Path, most: int) -> bytes:
    with _blaming(path, tr("cannot be read")):
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise FileProblem(path, tr("is not a regular file"))
        with path.open("rb") as file:
            data = file.read(_SMALL_SIZE)
            if len(data) == _SMALL_SIZE:
                data += file.read(most - _SMALL_SIZE)
        return data


def rewrite(path: Path, old: TextFile | None, text: str) -> None:
    """Atomically replaces what was read as `old`, or creates the file if that is None."""
    data = text.encode() if old is None else old.encode(text, path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".zhtypo-{os.urandom(6).hex()}.tmp")
    with _blaming(path, tr("cannot be written")):
        try:
            with draft.open("xb") as file:
                if old is not None:
                    _take_attributes(target, draft, path)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if (target.read_bytes() if target.exists() else None) != (old and old.data):
                raise FileProblem(path, tr("left alone, as it changed meanwhile"))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def update(path: Path, change: Callable[[str], str]) -> None:
    """Rewrites a list or a baseline, taking turns with other zhtypo processes. Creates it too."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    with _blaming(path, tr("cannot be written")):
        path.parent.mkdir(parents=True, exist_ok=True)
        # One lock for all, in our own folder: it is held briefly, and leaves projects clean.
        with FileLock(user_cache_path("zhtypo", ensure_exists=True) / "lists.lock", timeout=10):
            old = read(path) if path.exists() else None
            before = old.text if old else ""
            if (after := change(before)) != before:
                rewrite(path, old, after)


def with_lines(text: str, lines: list[str]) -> str:
    """`text` with `lines` added at its end, in its own line ends."""
    end = match[0] if (match := LINE_END.search(text)) else "\n"
    if lines and text and not text.endswith(("\r", "\n")):
        text += end
    return text + "".join(line + end for line in lines)


def _detect(data: bytes) -> tuple[str | None, bool]:
    """The encoding, which is None if it is not text, and whether it is beyond doubt."""
    # Nearly every file is plainly UTF-8, and chardet is slow to say so.
    if len(data) < MAX_SIZE and b"\0" not in data and not data.startswith(b"%PDF"):
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8", True
    import chardet

    best, *others = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
        max_bytes=MAX_SIZE,
    )
    name = best["encoding"]
    if name not in _DOUBLE_BYTE:
        return name, True
    is_gbk, text = name == "gb18030", data.decode(name, "replace")
    rivals = ("cp950", "big5hkscs") if is_gbk else ("gb18030",)
    rival = max((each["confidence"] for each in others if each["encoding"] in rivals), default=0)
    leads, count = best["confidence"] >= _LEAD * rival, len(data) - len(text)
    # Little Big5 text happens to read as everyday Simplified characters alone.
    if is_gbk and text.encode("gb2312", "ignore") == data:
        return name, leads or count >= _LEAST_TO_TELL // 2
    return name, not rival or (leads and count >= _LEAST_TO_TELL)


def _take_attributes(target: Path, draft: Path, where: Path) -> None:
    status = target.stat()
    if not status.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise FileProblem(where, tr("left alone, as it is read-only"))
    if status.st_nlink > 1:
        raise FileProblem(where, tr("left alone, as replacing it would break a hard link"))
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(draft, status.st_uid, status.st_gid)
    shutil.copystat(target, draft)
    os.utime(draft)


@contextmanager
def _blaming(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError: a NUL or a lone surrogate in the name.
        raise FileProblem(
            path, tr("{failure}: {reason}", failure=failure, reason=reason_for(error))
        ) from error
