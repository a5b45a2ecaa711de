"""Keeps a project's entries in step with its files and with the editor's buffers."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from threading import Lock, RLock

from zhtypo.project.cache import key_of
from zhtypo.project.index.entry import Entry, entry_of
from zhtypo.project.index.listing import MOST_BYTES, MOST_FILES, Listing
from zhtypo.project.index.store import Store
from zhtypo.project.index.view import Snapshot, View
from zhtypo.project.project import Project
from zhtypo.project.scope import Scope
from zhtypo.system.language import tr
from zhtypo.system.streaming import batches
from zhtypo.system.workers import Workers

Cancelled = Callable[[], bool]

#: Rough seconds a byte, for sharing out work.
_COST = 1e-6
#: Bytes read in one call: enough to hide the cost of a message, and few enough to share evenly.
_CHUNK = 100_000
#: What a file counts for beside its bytes.
_FILE = 300
#: Files read between saves, so that an interrupted run keeps most of its work.
_SAVED_TOGETHER = 500
#: Of a project too large to be held whole, the samples that are kept in memory.
_SAMPLES = 3


def _never() -> bool:
    return False


class Indexes:
    """Each project's one Index. It may outlive any `Projects`. Thread-safe.

    Without `cached`, nothing is kept on disk. `say` is told that a project is sampled, or that the
    cache has failed. With `workers`, which suit one thread only, files are read side by side.
    """

    def __init__(
        self, cached: bool, say: Callable[[str], None], workers: Workers | None = None
    ) -> None:
        self._arguments = cached, say, workers or Workers(1)
        self._indexes: dict[Scope, Index] = {}

    def of(self, project: Project, path: Path | None) -> "Index | None":
        """None if the file is in no project, or `project_evidence` is off. It reads nothing."""
        if path is None or (scope := project.scope_of(path)) is None:
            return None
        return self._indexes.get(scope) or self._indexes.setdefault(
            scope, Index(scope, *self._arguments)
        )


class Index:
    """Thread-safe. Only `refresh`, and a `view` that is not ready, wait for the disk."""

    def __init__(
        self, scope: Scope, cached: bool, say: Callable[[str], None], workers: Workers
    ) -> None:
        self.scope = scope
        self._cached, self._say, self._workers = cached, say, workers
        self._prefix = os.path.join(scope.root, "")  # noqa: PTH118 - For the final separator.
        #: The first is held while the disk is read, and the second while the rest is used.
        self._reading, self._lock = RLock(), Lock()
        self._listing: Listing | None = None
        #: What is on disk, for some of the listing's samples, the latest last.
        self._samples: dict[int, dict[str, Entry]] = {}
        #: The text of each buffer, and its entry once that is needed.
        self._texts: dict[str, str] = {}
        self._unsaved: dict[str, Entry] = {}
        #: For a sample: its last snapshot, and the buffers that have changed since.
        self._snapshots: dict[int, tuple[Snapshot, set[str]]] = {}

    def refresh(self, near: Path | None = None, cancelled: Cancelled = _never) -> bool:
        """Reads the files that have changed, and says whether any has. `near` is then ready.

        If it is cancelled, views stay as they were, and the cache keeps what was read.
        """
        with self._reading:
            listing = Listing.of(self.scope, cancelled)
            if cancelled():
                return False
            before = self._listing
            changed = before is None or listing.files != before.files
            number = listing.sample_of(self._name(near or self.scope.root))
            if not changed and number in self._samples:
                return False
            if not self._load(listing if changed or not before else before, number, cancelled):
                return False
            if listing.is_sampled and not (before and before.is_sampled):
                message = tr(
                    "{root} has over {size} MB or {files} files of prose, so each file is compared"
                    " only with those nearest to it",
                    root=self.scope.root,
                    size=MOST_BYTES // 1_000_000,
                    files=MOST_FILES,
                )
                self._say(message)
            return changed

    def set_text(self, path: Path, text: str) -> None:
        """A buffer's text stands for its file. It is cheap: it is read when another file looks."""
        name = self._name(path)
        with self._lock:
            if self._texts.get(name) != text:
                self._texts[name] = text
                self._outdate(name)

    def drop_text(self, path: Path) -> None:
        """The file on disk counts again, as of the last `refresh`."""
        name = self._name(path)
        with self._lock:
            if self._texts.pop(name, None) is not None:
                self._outdate(name)

    def is_ready(self, path: Path) -> bool:
        """Whether `view` will answer from memory."""
        with self._lock:
            listing = self._listing
            return listing is not None and listing.sample_of(self._name(path)) in self._samples

    def view(self, path: Path) -> View | None:
        """The other files, for `Checker.decide`. None if they have no prose.

        Two views with the same `snapshot` say the same. A file's own edits do not renew it.
        """
        while (listing := self._listing) is None:
            self.refresh(path)
        if (name := self._name(path)) not in listing.files:
            name = listing.alias_of(path) or name
        while (snapshot := self._snapshot(name)) is None:
            with self._reading:
                listing = self._listing or listing
                self._load(listing, listing.sample_of(name), _never)
        view = View(snapshot, name)
        return view if view.size() else None

    def _name(self, path: Path) -> str:
        return str(path).removeprefix(self._prefix)

    def _outdate(self, name: str) -> None:
        self._unsaved.pop(name, None)
        for _, changed in self._snapshots.values():
            changed.add(name)

    def _snapshot(self, name: str) -> Snapshot | None:
        """None if the sample is not loaded."""
        with self._lock:
            listing = self._listing
            if not listing or (number := listing.sample_of(name)) not in self._samples:
                return None
            if (last := self._snapshots.get(number)) and last[1] <= {name}:
                return last[0]
            saved, texts, unsaved = self._samples[number], dict(self._texts), dict(self._unsaved)
        # Without the lock, as `set_text` must not wait for a buffer to be read.
        entries = dict(saved)
        for each, text in texts.items():
            path = self.scope.root / each
            # A file that is on disk and not listed is ignored.
            if each in saved or (
                listing.is_near(each, number)
                and self.scope.would_have(path)
                and not os.path.lexists(path)
            ):
                entries[each] = unsaved[each] = unsaved.get(each) or entry_of(
                    path, key_of(text).hex(), text
                )
        snapshot = Snapshot(self.scope.root, dict(sorted(entries.items())), texts)
        with self._lock:
            names = texts.keys() | self._texts.keys()
            changed = {each for each in names if texts.get(each) is not self._texts.get(each)}
            self._unsaved.update((each, unsaved[each]) for each in unsaved.keys() - changed)
            if self._samples.get(number) is saved:
                self._snapshots[number] = snapshot, changed
        return snapshot

    def _load(self, listing: Listing, number: int, cancelled: Cancelled) -> bool:
        """Makes `listing` the current one, with that sample loaded. False if it is cancelled."""
        names, is_new = listing.sample(number), listing is not self._listing
        known = {name: entry for each in self._samples.values() for name, entry in each.items()}

        def stale() -> list[str]:
            return [n for n in names if n not in known or known[n].stamp != listing.files[n][0]]

        with closing(Store(self.scope.root, self._cached, self._say)) as store:
            if missing := stale():
                known |= store.between(missing[0], missing[-1])
                known |= self._read(listing, stale(), store, cancelled)
            if cancelled():
                return False
            if is_new and (listing.files or store.exists()):
                store.keep_only(listing.files)
            self._cached = store.enabled
        with self._lock:
            if is_new:
                self._listing, self._samples, self._snapshots = listing, {}, {}
            self._samples[number] = {name: known[name] for name in names}
            for old in list(self._samples)[:-_SAMPLES]:
                del self._samples[old]
                self._snapshots.pop(old, None)
        return True

    def _read(
        self, listing: Listing, names: Sequence[str], store: Store, cancelled: Cancelled
    ) -> Mapping[str, Entry]:
        def size(name: str) -> int:
            return listing.files[name][1] + _FILE

        workers = self._workers
        calls = [
            workers.submit_each(
                entry_of,
                [(self.scope.root / name, listing.files[name][0]) for name in some],
                sum(map(size, some)) * _COST,
            )
            # Alone, it takes one file at a time, and so stops as soon as it is cancelled.
            for some in batches(names, size, _CHUNK if workers.jobs > 1 else 0)
        ]
        entries: dict[str, Entry] = {}
        unsaved: dict[str, Entry] = {}
        results = chain.from_iterable(map(workers.result, calls))
        for name, result in zip(names, results, strict=True):
            # A file that its reader fails on is reported when it is itself checked.
            failed = Entry(listing.files[name][0], b"", "")
            entries[name] = unsaved[name] = failed if isinstance(result, Exception) else result
            if len(unsaved) == _SAVED_TOGETHER:
                store.put(unsaved)
                unsaved = {}
            if cancelled():
                break
        store.put(unsaved)
        return entries
