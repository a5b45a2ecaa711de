"""The index at one moment, and as one file sees it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zhtypo.findings import Related
from zhtypo.project.cache import key_of
from zhtypo.project.index.entry import Entry, document_of
from zhtypo.rules.others import (
    CONTEXTS,
    MOST_COMPARED,
    REACH,
    RECURRING,
    Uses,
    first_place,
    rounded,
    spread,
)

if TYPE_CHECKING:
    from zhtypo.tables.arrays import Array
    from zhtypo.tables.concordance import Concordance
    from zhtypo.tables.resembling import Near, Resembling

#: Searches whose results are kept. The slow ones are for common words, which every file asks about.
_REMEMBERED = 8192


class _Tables(NamedTuple):
    concordance: "Concordance"
    find: Callable[[str], "Array"]
    #: What recurs and may be a name, with its count in the entries.
    names: Mapping[str, int]
    resembling: "Resembling"


class Snapshot:
    """Never changes. What it works out, it works out on first use."""

    def __init__(self, root: Path, entries: Mapping[str, Entry], texts: Mapping[str, str]) -> None:
        """By name under `root`: `entries` in order, and the `texts` of those that are unsaved."""
        self.root, self.entries, self.texts = root, entries, texts
        self.files = list(entries)
        self.edges = list(accumulate((len(e.prose) // 2 for e in entries.values()), initial=0))
        self.starts = dict(zip(self.files, self.edges, strict=False))
        self.places: dict[tuple[str, str], Related | None] = {}

    @cached_property
    def digest(self) -> bytes:
        stamps = "\0".join([f"{name}\0{entry.stamp}" for name, entry in self.entries.items()])
        return key_of(str(self.root), stamps)

    @cached_property
    def tables(self) -> _Tables:
        """Built together, so that an editor can have it done before a keystroke needs any."""
        from zhtypo.tables.concordance import Concordance
        from zhtypo.tables.recurring import recurring
        from zhtypo.tables.resembling import Resembling

        entries = self.entries.values()
        names = recurring(" ".join([each.names for each in entries]), RECURRING)
        concordance = Concordance(each.prose for each in entries)
        find = lru_cache(_REMEMBERED)(concordance.find)
        return _Tables(concordance, find, names, Resembling(names, same_length=True))


class View:
    """`OtherFiles` for the file called `name`, which need not be in the snapshot."""

    def __init__(self, snapshot: Snapshot, name: str) -> None:
        self.snapshot, self.name = snapshot, name
        self.own = snapshot.entries.get(name, Entry("", b"", ""))
        self._start = snapshot.starts.get(name, 0)
        self._end = self._start + len(self.own.prose) // 2

    def count(self, text: str) -> int:
        starts = self._find(text)[:MOST_COMPARED]
        return rounded(self.snapshot.tables.concordance.surroundings(starts, text))

    def size(self) -> int:
        return rounded(self.snapshot.edges[-1] - (self._end - self._start), 1)

    def uses(self, text: str) -> Uses:
        starts, context = self._find(text), self.snapshot.tables.concordance.context
        some = (int(starts[at]) for at in spread(len(starts), CONTEXTS))
        return Uses(len(starts), [context(start, text, REACH) for start in some])

    def names_near(self, text: str) -> list["Near"]:
        found, names = self.snapshot.tables.resembling.find(text), self.snapshot.tables.names
        own = Counter(self.own.names.split() if found else ())
        is_own = text == self.prose
        return [
            each
            for each in found
            if max(names[each.name] - own[each.name], is_own * own[each.name]) >= RECURRING
        ]

    def names_near_own(self, digest: str) -> list["Near"] | None:
        """For the prose that the index has of this file, if that still has this digest."""
        return self.names_near(self.prose) if key_of(self.prose).hex() == digest else None

    @cached_property
    def prose(self) -> str:
        return self.own.prose.decode("utf-16-le", "surrogatepass")

    def place(self, text: str) -> Related | None:
        snapshot, starts = self.snapshot, self._find(text)
        if not len(starts):
            return None
        name = snapshot.files[bisect_right(snapshot.edges, starts[0]) - 1]
        if (name, text) not in snapshot.places:
            path = snapshot.root / name
            document = document_of(path, snapshot.texts.get(name))
            snapshot.places[name, text] = first_place(document, text, str(path))
        return snapshot.places[name, text]

    def _find(self, text: str) -> "Array":
        starts = self.snapshot.tables.find(text)
        if not len(starts):
            return starts
        outside: Array = starts[(starts < self._start) | (starts >= self._end)]
        return outside
