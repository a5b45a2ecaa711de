"""The findings of files that are not open. Once asked for, they are kept up to date."""

import asyncio
import logging
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic

from zhtypo.lsp.buffer import Buffer, OpenFiles
from zhtypo.lsp.diagnostics import UNREAD, Diagnostics
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.folders import Folders, Report, first_few
from zhtypo.lsp.models import Models
from zhtypo.lsp.squiggles import Correction
from zhtypo.lsp.sweep import Checked, Finished, Planned, Stamps, SweepFailed
from zhtypo.system.paths import stamp_of

log = logging.getLogger(__name__)

#: Seconds for which a sweep that nobody asked for runs without a progress bar.
_UNNOTICED = 5.0
#: Seconds by which the other files follow a save of an open one.
_LONGEST_DELAY = 60.0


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
        opened: OpenFiles,
    ) -> None:
        self._editor = editor
        self._folders = folders
        self._models = models
        self._diagnostics = diagnostics
        self._opened = opened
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
        #: The seconds that the last sweep for a change took.
        self._cost = 0.0
        self._later: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()
        self._asked: asyncio.Task[bool] | None = None
        self._following: asyncio.Task[None] | None = None

    @property
    def is_complete(self) -> bool:
        return self._complete

    async def check(self) -> Outcome:
        """Takes the place of a check that is still running. Raises SweepFailed."""
        interrupts = self._following is not None and not self._following.done()
        self._stop()
        work = self._folders.with_progress("检查整个文件夹", self._check)
        self._asked = asked = asyncio.create_task(work)
        try:
            await asyncio.wait([asked])
        finally:
            cut_short = asked.cancel() or asked.cancelled()
            if interrupts and self._asked is asked and (cut_short or not asked.result()):
                self.refresh()
        cancelled = asked.cancelled() or not asked.result()
        opened = self._opened
        closed = [each for path, each in self._files.items() if path not in opened]
        inside = opened.keys() & (self._files.keys() | self._skipped)
        findings = sum(each.code != UNREAD for file in closed for each in file.diagnostics)
        findings += sum(len(each.squiggles) for path in inside for each in opened[path])
        return Outcome(len(closed) + len(inside), findings, cancelled)

    def count(self, correction: Correction, folder: Path) -> int:
        """How often the files in `folder` that are not open call for it."""
        return sum(
            count
            for path, count in self._tally.get(correction, {}).items()
            if path not in self._opened and path.is_relative_to(folder)
        )

    def opened(self, buffer: Buffer) -> None:
        # On Windows the two paths may differ in case.
        if buffer.path and (file := self._files.get(buffer.path)):
            self._diagnostics.hand_over(file.path.as_uri(), buffer)

    def closed(self, path: Path | None) -> None:
        if path and path not in self._opened:
            file = self._files.get(path)
            if file and file.stamp == stamp_of(path):
                self._show(file)
            elif file or path in self._skipped:
                self._changed.add(path)
                self.refresh()

    def refresh(self) -> None:
        """Sweeps again, if there is a listing."""
        if self._later:
            self._later.cancel()
        self._stale, self._later = True, None
        idle = self._following is None or self._following.done()
        if idle and (self._complete or self._files or self._skipped):
            self._following = self._editor.spawn(self._follow())

    async def look_at_disk(self) -> None:
        stamps = self._stamps
        changes = await asyncio.to_thread(_changes, stamps.copy()) if stamps else {}
        if changes and stamps is self._stamps:
            stamps.update(changes)
            self._changed.update(changes)
            for path in (path for path, stamp in changes.items() if stamp is None):
                self._drop(path)
            if not changes.keys() <= self._opened.keys():
                self.refresh()
            elif not self._later:
                # Only the evidence has changed, and an editor may save every second.
                delay = min(10 * self._cost, _LONGEST_DELAY)
                self._later = asyncio.get_running_loop().call_later(delay, self.refresh)

    async def settle(self) -> None:
        """Returns when the listing is that of the disk."""
        # A sweep that is running may have looked before the last change.
        await self._idle()
        await self.look_at_disk()
        if self._later:
            self.refresh()
        await self._idle()

    async def _idle(self) -> None:
        while busy := [each for each in (self._asked, self._following) if each and not each.done()]:
            await asyncio.wait(busy)

    def close(self) -> None:
        self._stop()
        self._complete, self._stamps, self._skipped = False, {}, frozenset()
        for path in list(self._files):
            self._drop(path)

    def _stop(self) -> None:
        for task in filter(None, (self._asked, self._following)):
            task.cancel()
        self._asked = self._following = None

    async def _check(self, report: Report) -> None:
        async with self._turn:
            finished = await self._sweep(None, report)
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
                only = None if self._complete else self._skipped.union(self._files)
                work, started = partial(self._sweep, only), monotonic()
                try:
                    await self._folders.with_progress("更新文件夹的检查结果", work, _UNNOTICED)
                except SweepFailed as error:
                    self._editor.show(str(error))
                self._cost = monotonic() - started

    async def _sweep(self, only: frozenset[Path] | None, report: Report) -> Finished:
        self._stale, first, self._changed = False, frozenset(self._changed), set()
        order = await self._folders.order()
        order = replace(order, skipped=frozenset(self._opened), first=first, only=only)
        unseen = set(self._files)

        def take(news: Planned | Checked) -> None:
            if isinstance(news, Checked):
                unseen.discard(news.path)
                self._keep(news)
                return
            self._stamps, self._skipped = news.stamps, news.skipped
            # One of them may have been closed since the order was given.
            self._stale |= not news.skipped <= self._opened.keys()

        finished = await self._folders.sweep(order, take, report)
        for path in unseen:
            self._drop(path)
        for setting in finished.models:
            await self._models.fetch_for_listing(setting)
        return finished

    def _keep(self, file: Checked) -> None:
        self._forget(file.path)
        self._files[file.path] = file
        for correction, _ in file.fixes:
            counts = self._tally.setdefault(correction, {})
            counts[file.path] = counts.get(file.path, 0) + 1
        if file.path not in self._opened:
            self._show(file)

    def _drop(self, path: Path) -> None:
        if file := self._forget(path):
            self._diagnostics.list_file(file.path.as_uri(), [])

    def _forget(self, path: Path) -> Checked | None:
        file = self._files.pop(path, None)
        for correction, _ in file.fixes if file else ():
            self._tally[correction].pop(path, None)
        return file

    def _show(self, file: Checked) -> None:
        self._diagnostics.list_file(file.path.as_uri(), file.diagnostics)


def _changes(stamps: Stamps) -> Stamps:
    return {path: now for path, stamp in stamps.items() if (now := stamp_of(path)) != stamp}
