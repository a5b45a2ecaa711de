"""What each open document knows of its project's other files, saved or not.

A check never reads the index. It takes the last view, which is renewed here, off to the side.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from time import monotonic, thread_time

from zhtypo.lsp.buffer import Buffer, OpenFiles, Outlook
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.project.index import Index, Indexes
from zhtypo.project.index.questions import Recorder
from zhtypo.project.index.view import View
from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem

log = logging.getLogger(__name__)

#: Seconds of quiet after which an edit counts for the other documents.
REST = 1.0
#: The most of a processor's time that goes on looking for changed files, while the writer is at
#: work and while not. A small project is looked at on every occasion.
BUSY, IDLE = 0.05, 0.005


class Evidence:
    """`on_change` is called with each buffer whose view is renewed."""

    def __init__(
        self,
        editor: Editor,
        scheduler: Scheduler,
        files: OpenFiles,
        on_change: Callable[[Buffer], None],
    ) -> None:
        loop = asyncio.get_running_loop()

        def say(message: str) -> None:
            loop.call_soon_threadsafe(editor.tell_once, message)

        self.indexes = Indexes(True, say)
        self._new_watch = partial(_Watch, editor, scheduler, files, on_change)
        self._watches: dict[Index, _Watch] = {}

    def follow(self, buffer: Buffer, index: Index | None) -> None:
        """Keeps its outlook up to date until it is closed, or is given another index."""
        for each, watch in list(self._watches.items()):
            if each is not index:
                watch.outlooks.pop(buffer, None)
                if not watch.outlooks:
                    self._watches.pop(each).close()
        if index and index not in self._watches:
            self._watches[index] = self._new_watch(index)
        buffer.outlook = self._watches[index].outlook(buffer) if index else None

    def opened(self, buffer: Buffer) -> None:
        for watch in self._watches.values():
            watch.touch(buffer)

    def edited(self, buffer: Buffer) -> None:
        for watch in self._watches.values():
            watch.touch(buffer)
            watch.update_after_rest()

    def closed(self, buffer: Buffer) -> None:
        self.follow(buffer, None)
        for watch in self._watches.values():
            watch.touch(buffer)
            watch.update()
            # It may have been saved since the last look.
            if buffer.path in watch.texts:
                watch.look_at_disk(None)

    def look_at_disk(self, share: float | None) -> None:
        """Unless that would take more than this share of the time."""
        for watch in self._watches.values():
            watch.look_at_disk(share)

    def close(self) -> None:
        while self._watches:
            self._watches.popitem()[1].close()

    async def settle(self, buffers: Collection[Buffer]) -> None:
        """Returns when their views have every edit so far."""
        for watch in list(self._watches.values()):
            if not watch.outlooks.keys().isdisjoint(buffers):
                await watch.settle()


class _Watch:
    """Keeps one index, and the outlooks on it, up to date."""

    def __init__(
        self,
        editor: Editor,
        scheduler: Scheduler,
        files: OpenFiles,
        on_change: Callable[[Buffer], None],
        index: Index,
    ) -> None:
        self._editor, self._scheduler, self._files = editor, scheduler, files
        self._on_change, self._index = on_change, index
        self.outlooks: dict[Buffer, Outlook] = {}
        #: Those of them that have had no view yet.
        self._new: list[Buffer] = []
        #: What the index has been given, and the files for which that may be out of date.
        self.texts: dict[Path, str] = {}
        self._touched = set(files)
        self._due = self._closed = False
        self._disk_due = True
        #: When the last look at the disk ended, and the processor's seconds that it took.
        self._looked = self._cost = 0.0
        self._rest: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def outlook(self, buffer: Buffer) -> Outlook:
        if buffer not in self.outlooks:
            self.outlooks[buffer] = Outlook()
            self._new.append(buffer)
            self.update()
        return self.outlooks[buffer]

    def touch(self, buffer: Buffer) -> None:
        if buffer.path:
            self._touched.add(buffer.path)

    def update(self) -> None:
        if self._rest:
            self._rest.cancel()
        self._rest, self._due = None, True
        if not self._task or self._task.done():
            self._task = self._editor.spawn(self._run())

    def update_after_rest(self) -> None:
        if self._rest:
            self._rest.cancel()
        self._rest = asyncio.get_running_loop().call_later(REST, self._rested)

    def look_at_disk(self, share: float | None) -> None:
        """One that can wait does so while the writer types."""
        if share is None or (not self._rest and share * (monotonic() - self._looked) > self._cost):
            self._disk_due = True
            self.update()

    async def settle(self) -> None:
        if self._rest:
            self.update()
        if self._task:
            await asyncio.wait([self._task])

    def close(self) -> None:
        self._closed = True
        if self._rest:
            self._rest.cancel()
        for path in self.texts:
            self._index.drop_text(path)

    def _rested(self) -> None:
        self.update()
        self.look_at_disk(BUSY)

    async def _run(self) -> None:
        while self._due and not self._closed:
            self._due = False
            try:
                await self._renew()
            except Exception:
                log.exception("Cannot read the index of %s", self._index.scope.root)
                for outlook in self.outlooks.values():
                    outlook.ready.set()

    async def _renew(self) -> None:
        """The work is in proportion to what has changed, not to how many files are open."""
        look, self._disk_due = self._disk_due, False
        on_disk = look and await asyncio.to_thread(self._refresh, next(iter(self.outlooks)).path)
        if on_disk:
            self._touched.update(self._files)
        due, self._new = self._new, []
        edited = await self._pass_texts()
        if on_disk or edited:
            due += [each for each in self.outlooks if on_disk or edited != {each.path}]
        paths = {each.path for each in due if each.path}
        # In order, as a large project keeps only a few neighbourhoods in memory.
        views = await asyncio.to_thread(lambda: {each: self._view(each) for each in sorted(paths)})
        for buffer in due:
            if buffer.path and not self._closed and (outlook := self.outlooks.get(buffer)):
                outlook.view = views[buffer.path]
                outlook.ready.set()
                self._on_change(buffer)

    async def _pass_texts(self) -> set[Path]:
        """Returns the files whose text has changed."""
        touched, self._touched = self._touched, set()
        now = {
            path: each.snapshot.text for path in touched if (each := self._files.buffer_of(path))
        }
        now = await asyncio.to_thread(lambda: {p: t for p, t in now.items() if self._counts(p, t)})
        if self._closed:
            return set()
        changed = {each for each in touched if now.get(each) is not self.texts.get(each)}
        for path in changed:
            if path in now:
                self.texts[path] = now[path]
                self._index.set_text(path, now[path])
            else:
                del self.texts[path]
                self._index.drop_text(path)
        return changed

    def _counts(self, path: Path, text: str) -> bool:
        """Whether a buffer stands for its file. Merely opening one must not renew every view."""
        if not self._index.scope.would_have(path):
            return False
        try:
            return path in self.texts or textfile.read(path).text != text
        except FileProblem:
            return True

    def _refresh(self, near: Path | None) -> bool:
        def cancelled() -> bool:
            self._scheduler.give_way()
            return self._closed

        started = thread_time()
        changed = self._index.refresh(near, cancelled)
        # Reading files is no part of what a look costs.
        self._looked, self._cost = monotonic(), self._cost if changed else thread_time() - started
        return changed

    def _view(self, path: Path) -> View | None:
        self._scheduler.give_way()
        view = None if self._closed else self._index.view(path)
        if view:
            # What a view works out on first use must not fall to a keystroke.
            Recorder(view).questions()
            view.count("的")
        return view
