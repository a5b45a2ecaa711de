"""What the index keeps of one file."""

from pathlib import Path
from typing import NamedTuple

from zhtypo.prose import Document, read_document, syntax_for
from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem


class Entry(NamedTuple):
    #: Tells this version of the file from others.
    stamp: str
    #: Its sentences, each ended by a line break, as `encoded` gives them.
    prose: bytes
    #: Each use of what may be a name, followed by a space.
    names: str


def encoded(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def document_of(path: Path, text: str | None) -> Document:
    """`text` is None for what is on disk. A file that cannot be read says nothing."""
    try:
        source = textfile.read(path).text if text is None else text
    except FileProblem:
        source = ""
    return read_document(source, syntax_for(str(path)))


def entry_of(path: Path, stamp: str, text: str | None = None) -> Entry:
    sentences = document_of(path, text).texts
    return Entry(stamp, encoded("".join(f"{each}\n" for each in sentences)), "")
