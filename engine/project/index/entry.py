"""What the index keeps of one file."""

from pathlib import Path
from typing import NamedTuple

from zhtypo.prose import Document, read_document, syntax_for
from zhtypo.rules.others import RECURRING, lines_of
from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem


class Entry(NamedTuple):
    #: Tells this version of the file from others.
    stamp: str
    #: Its sentences, each ended by a line break, in UTF-16.
    prose: bytes
    #: What may be names, with spaces between. One that recurs is there again.
    names: str


def document_of(path: Path, text: str | None) -> Document:
    """`text` is None for what is on disk. A file that cannot be read says nothing."""
    try:
        source = textfile.read(path).text if text is None else text
    except FileProblem:
        source = ""
    return read_document(source, syntax_for(str(path)))


def entry_of(path: Path, stamp: str, text: str | None = None) -> Entry:
    if not (sentences := document_of(path, text).texts):
        return Entry(stamp, b"", "")
    from zhtypo.tables.concordance import utf16
    from zhtypo.tables.possible_names import possible_names

    counts = possible_names(sentences)
    names = " ".join(name for name, n in counts.items() for _ in range(min(n, RECURRING)))
    return Entry(stamp, utf16(lines_of(sentences)), names)
