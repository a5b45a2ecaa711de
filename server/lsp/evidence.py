"""What each open document knows of its project's other files, saved or not.

A check never reads the index. It takes the last view, which is renewed here, off to the side.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import monotonic, thread_time

from zhtypo.lsp import uris
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.project.index import Index, Indexes
from zhtypo.project.index.questions import Recorder
from zhtypo.project.index.view import View

log = logging.getLogger(__name__)

#: Seconds of quiet after which an edit counts for the other documents.
REST = 1.0
#: The most of a processor's time that goes on looking for changed files, while the writer is at
#: work and while not. A small project is looked at on every occasion.
BUSY, IDLE = 0.05, 0.005


@dataclass(slots=True)
class Outlook:
    """One document's."""

    #: None if no other file has prose, and until `ready`.
    view: View | None = None
    ready: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.ready.wait()


class Evidence:
    """`on_change` is called with each buffer whose view is renewed."""

    def __init__(
        self,
        editor: Editor,
        scheduler: Scheduler,
        buffers: Mapping[str, Buffer],
        on_change: Callable[[Buffer], None],
    ) -> None:
        loop = asyncio.get_running_loop()

        def say(message: str) -> None:
            loop.call_soon_threadsafe(editor.tell_once, message)

        self.indexes = Indexes(True, say)
        self._new_watch = partial(_Watch, editor, scheduler, buffers, on_change)
        self._watches: dict[Index, _Watch] = {}

    def outlook(self, buffer: Buffer, index: Index | None) -> Outlook | None:
        """It is kept up to date until the buffer is closed, or is given another index."""
        for each, watch in list(self._watches.items()):
            if each is not index:
                watch.outlooks.pop(buffer, None)
                if not watch.outlooks:
                    self._watches.pop(each).close()
        if index is None:
            return None
        if index not in self._watches:
            self._watches[index] = self._new_watch(index)
        watch = self._watches[index]
        if buffer not in watch.outlooks:
            watch.outlooks[buffer] = Outlook()
            watch.update()
        return watch.outlooks[buffer]

    def edited(self) -> None:
        for watch in self._watches.values():
            watch.update_after_rest()

    def closed(self, buffer: Buffer) -> None:
        self.outlook(buffer, None)
        for watch in self._watches.values():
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
        buffers: Mapping[str, Buffer],
        on_change: Callable[[Buffer], None],
        index: Index,
    ) -> None:
        self._editor, self._scheduler, self._buffers = editor, scheduler, buffers
        self._on_change, self._index = on_change, index
        self.outlooks: dict[Buffer, Outlook] = {}
        #: What the index has been given.
        self.texts: dict[Path, str] = {}
        #: For each file that has been open, whether the index takes it. It takes no source code.
        self._belongs: dict[Path, bool] = {}
        self._due = self._closed = False
        self._disk_due = True
        #: When the last look at the disk ended, and the processor's seconds that it took.
        self._looked = self._cost = 0.0
        self._rest: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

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
        paths = (each.path for each in self._buffers.values())
        if new := [path for path in paths if path and path not in self._belongs]:
            would_have = self._index.scope.would_have
            self._belongs |= await asyncio.to_thread(lambda: {e: would_have(e) for e in new})
        if self._closed:
            return
        edited, on_disk = self._pass_texts(), False
        if self._disk_due:
            self._disk_due = False
            on_disk = await asyncio.to_thread(self._refresh, next(iter(self.outlooks)).path)
        for buffer, outlook in sorted(self.outlooks.items(), key=lambda one: one[1].ready.is_set()):
            path = buffer.path
            if path and (on_disk or edited - {path} or not outlook.ready.is_set()):
                view = await asyncio.to_thread(self._view, path)
                if self._closed:
                    return
                outlook.view = view
                outlook.ready.set()
                self._on_change(buffer)

    def _pass_texts(self) -> set[Path]:
        """Returns the files whose text has changed."""
        old = self.texts
        self.texts = {
            each.path: each.snapshot.text
            for each in self._buffers.values()
            if each.path and self._belongs.get(each.path) and not uris.is_cell(each.uri)
        }
        for path in old.keys() - self.texts.keys():
            self._index.drop_text(path)
        for path, text in self.texts.items():
            self._index.set_text(path, text)
        return {each for each in old | self.texts if old.get(each) is not self.texts.get(each)}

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
