"""The findings of files that are not open. Once asked for, they are kept up to date."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.diagnostics import UNREAD, Diagnostics
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.folders import Folders, first_few
from zhtypo.lsp.models import Models
from zhtypo.lsp.progress import Progress
from zhtypo.lsp.squiggles import Correction
from zhtypo.lsp.sweep import Checked, Finished, Stamps, SweepFailed
from zhtypo.system.paths import stamp_of

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    files: int
    findings: int
    cancelled: bool


class Listing:
    """Any change brings a sweep of everything, as one file is evidence for the others.

    The cache makes that cheap, and only the results that differ are sent on.
    """

    def __init__(
        self,
        editor: Editor,
        folders: Folders,
        models: Models,
        diagnostics: Diagnostics,
        buffers: Mapping[str, Buffer],
    ) -> None:
        self._editor = editor
        self._folders = folders
        self._models = models
        self._diagnostics = diagnostics
        self._buffers = buffers
        self._files: dict[Path, Checked] = {}
        #: How often each file calls for each correction.
        self._tally: dict[Correction, dict[Path, int]] = {}
        #: The open files that the last sweep would have checked.
        self._skipped: frozenset[Path] = frozenset()
        self._stamps: Stamps = {}
        self._changed: set[Path] = set()
        #: Until a sweep has been let finish, only the files that it got to are followed.
        self._complete = False
        self._stale = False
        self._turn = asyncio.Lock()
        self._asked: asyncio.Task[bool] | None = None
        self._following: asyncio.Task[None] | None = None

    @property
    def is_complete(self) -> bool:
        return self._complete

    async def check(self) -> Outcome:
        """Takes the place of a check that is still running. Raises SweepFailed."""
        self._stop()
        work = self._folders.with_progress("检查整个文件夹", self._check)
        self._asked = asked = asyncio.create_task(work)
        try:
            await asyncio.wait([asked])
        finally:
            asked.cancel()
        cancelled = asked.cancelled() or not asked.result()
        opened = self._opened()
        closed = [each for path, each in self._files.items() if path not in opened]
        inside = opened & (self._files.keys() | self._skipped)
        findings = sum(each.code != UNREAD for file in closed for each in file.diagnostics)
        findings += sum(
            len(each.squiggles) for each in self._buffers.values() if each.path in inside
        )
        return Outcome(len(closed) + len(inside), findings, cancelled)

    def count(self, correction: Correction, folder: Path) -> int:
        """How often the files in `folder` that are not open call for it."""
        opened = self._opened()
        return sum(
            count
            for path, count in self._tally.get(correction, {}).items()
            if path not in opened and path.is_relative_to(folder)
        )

    def opened(self, buffer: Buffer) -> None:
        if buffer.path:
            self._diagnostics.hand_over(buffer.path.as_uri(), buffer)

    def closed(self, path: Path | None) -> None:
        if path and path not in self._opened():
            file = self._files.get(path)
            if file and file.stamp == stamp_of(path):
                self._show(file)
            elif file or path in self._skipped:
                self._changed.add(path)
                self.refresh()

    def refresh(self) -> None:
        """Sweeps again, if there is a listing."""
        self._stale = True
        idle = self._following is None or self._following.done()
        if idle and (self._complete or self._files):
            self._following = self._editor.spawn(self._follow())

    async def look_at_disk(self) -> None:
        stamps = self._stamps
        changes = await asyncio.to_thread(_changes, stamps.copy()) if stamps else {}
        if changes and stamps is self._stamps:
            stamps.update(changes)
            self._changed.update(changes)
            for path in (path for path, stamp in changes.items() if stamp is None):
                self._drop(path)
            self.refresh()

    async def settle(self) -> None:
        """Returns when the listing is that of the disk."""
        await self.look_at_disk()
        while busy := [each for each in (self._asked, self._following) if each and not each.done()]:
            await asyncio.wait(busy)

    def close(self) -> None:
        self._stop()
        self._complete, self._stamps = False, {}
        for path in list(self._files):
            self._drop(path)

    def _stop(self) -> None:
        for task in filter(None, (self._asked, self._following)):
            task.cancel()
        self._asked = self._following = None

    async def _check(self, progress: Progress) -> None:
        async with self._turn:
            finished = await self._sweep(None, progress)
            self._complete = True
        for problem in finished.problems:
            log.warning("%s", problem)
        if problems := finished.problems:
            told = first_few(problems, "；")
            self._editor.show(f"有 {len(problems)} 个文件或设置有问题，详见日志：{told}")
        if self._stale:
            self.refresh()

    async def _follow(self) -> None:
        while self._stale:
            async with self._turn:
                try:
                    await self._sweep(None if self._complete else frozenset(self._files), None)
                except SweepFailed as error:
                    self._editor.show(str(error))

    async def _sweep(self, only: frozenset[Path] | None, progress: Progress | None) -> Finished:
        self._stale, first, self._changed = False, frozenset(self._changed), set()
        order = await self._folders.order()
        order = replace(order, skipped=frozenset(self._opened()), first=first, only=only)
        seen: set[Path] = set()

        def take(file: Checked) -> None:
            seen.add(file.path)
            self._keep(file)

        finished = await self._folders.sweep(order, take, progress)
        for path in self._files.keys() - seen:
            self._drop(path)
        self._stamps, self._skipped = finished.stamps, finished.skipped
        self._stale |= not finished.skipped <= self._opened()
        for setting in finished.models:
            await self._models.fetch_for_listing(setting)
        return finished

    def _keep(self, file: Checked) -> None:
        self._forget(file.path)
        self._files[file.path], self._stamps[file.path] = file, file.stamp
        for correction, _ in file.fixes:
            counts = self._tally.setdefault(correction, {})
            counts[file.path] = counts.get(file.path, 0) + 1
        if file.path not in self._opened():
            self._show(file)

    def _drop(self, path: Path) -> None:
        if self._forget(path):
            self._diagnostics.list_file(path.as_uri(), [])

    def _forget(self, path: Path) -> bool:
        file = self._files.pop(path, None)
        for correction, _ in file.fixes if file else ():
            self._tally[correction].pop(path, None)
        return file is not None

    def _show(self, file: Checked) -> None:
        self._diagnostics.list_file(file.path.as_uri(), file.diagnostics)

    def _opened(self) -> set[Path]:
        return {each.path for each in self._buffers.values() if each.path}


def _changes(stamps: Stamps) -> Stamps:
    return {path: now for path, stamp in stamps.items() if (now := stamp_of(path)) != stamp}
