"""What a document is told of its project's other files."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from zhtypo.findings import Related
from zhtypo.prose import Document

if TYPE_CHECKING:
    from zhtypo.tables.resembling import Near

#: `count` is exact up to the first, and looks at no more uses than the second, to bound its time.
MANY, MOST_COMPARED = 64, 1024
#: How many of a spelling's uses are shown, and with how many characters on each side.
CONTEXTS, REACH = 12, 6
#: What is taken for a name this often, in a document or in the other files, is looked into.
RECURRING = 2


class Uses(NamedTuple):
    """Of a spelling."""

    total: int = 0
    #: Some of them, spread evenly, as the text before and the text after.
    contexts: Sequence[tuple[str, str]] = ()


class OtherFiles(Protocol):
    """The prose of the project without the document itself, as written, in either script.

    It never changes, and is safe to share between threads.
    """

    def count(self, text: str) -> int:
        """In how many different surroundings `text` stands, `rounded`. Copies count once."""

    def size(self) -> int:
        """The number of characters, `rounded` to one bit."""

    def uses(self, text: str) -> Uses:
        """Every use counts here."""

    def names_near(self, text: str) -> Sequence["Near"]:
        """Where `text` nearly spells what recurs in them and may be a name.

        If it is the `prose`, also what recurs in that.
        """

    @property
    def prose(self) -> str:
        """The document's own sentences, by `lines_of`, as they were when the project was read."""

    def place(self, text: str) -> Related | None:
        """Where it is first used. This reads a file, so it is only for what is reported."""


def rounded(count: int, bits: int = 2) -> int:
    """Past MANY, to its highest `bits`. Or else every edit would outdate the cached results."""
    dropped = 0 if count < MANY else count.bit_length() - bits
    return count >> dropped << dropped


def lines_of(sentences: Sequence[str]) -> str:
    return "\n".join([*sentences, ""])


def spread(total: int, most: int) -> list[int]:
    """Up to `most` indices, evenly through `range(total)`."""
    count = min(total, most)
    return [at * total // count for at in range(count)]


def first_place(document: Document, text: str, path: str = "") -> Related | None:
    """In the prose, or else, as the editor may not have read it all, anywhere in the source."""
    source, runs = document.source, () if document.unread else document.sentences
    offsets = (run.offsets[run.text.index(text)] for run in runs if text in run.text)
    if (offset := next(offsets, source.find(text))) < 0:
        return None
    breaks = source.count("\n", 0, offset) + source.count("\r", 0, offset)
    start = max(source.rfind("\n", 0, offset), source.rfind("\r", 0, offset))
    return Related(path, breaks - source.count("\r\n", 0, offset) + 1, offset - start, text)
