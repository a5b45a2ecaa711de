"""Runs sweeps of the editor's folders, with a progress bar that can cancel them."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import aclosing
from time import monotonic
from typing import Any

from lsprotocol import types

from zhtypo.lsp.editor import Editor
from zhtypo.lsp.models import Models
from zhtypo.lsp.progress import Progress
from zhtypo.lsp.sweep import Advanced, Checked, Finished, Order, Planned, sweep
from zhtypo.lsp.workspace import Workspace

#: Takes the percentage that is done, and words for it.
Report = Callable[[int, str | None], None]


class Folders:
    def __init__(self, editor: Editor, workspace: Workspace, models: Models) -> None:
        self._editor = editor
        self._workspace = workspace
        self._models = models
        self._cancellable: dict[Progress, asyncio.Task[Any]] = {}

    async def order(self) -> Order:
        """For every file of every folder."""
        folders = await self._workspace.settings_by_folder()
        editor = self._editor
        return Order(folders, editor.encoding, editor.shows_related, self._models.may_use_bert)

    async def sweep(
        self, order: Order, take: Callable[[Planned | Checked], None], report: Report
    ) -> Finished:
        """Raises SweepFailed."""
        async with aclosing(sweep(order)) as stream:
            async for news in stream:
                match news:
                    case Planned() | Checked():
                        take(news)
                    case Advanced(done, total) if total:
                        report(int(100 * done / total), f"{int(done)} / {total} 个文件")
                    case Finished():
                        finished = news
        for remark in finished.remarks:
            self._editor.tell_once(remark)
        return finished

    async def with_progress(
        self, title: str, work: Callable[[Report], Coroutine[Any, Any, object]], after: float = 0
    ) -> bool:
        """False if the writer cancelled it at the bar, which appears `after` some seconds."""
        progress = Progress(self._editor, f"zhtypo：{title}", cancellable=True)
        due = monotonic() + after

        def report(percent: int, message: str | None) -> None:
            if monotonic() >= due and progress in self._cancellable:
                progress.report(percent, message)

        task = self._cancellable[progress] = asyncio.create_task(work(report))
        report(0, None)
        try:
            await asyncio.wait([task])
        finally:
            del self._cancellable[progress]
            task.cancel()
            progress.end()
        if not task.cancelled():
            task.result()
        return not task.cancelled()

    def cancel(self, params: types.WorkDoneProgressCancelParams) -> None:
        for progress, task in self._cancellable.items():
            if progress.token == params.token:
                task.cancel()

    def stop(self) -> None:
        for task in self._cancellable.values():
            task.cancel()


def first_few(things: Sequence[object], separator: str = "、") -> str:
    """For a message, which has no room for a long list."""
    return separator.join(map(str, things[:3])) + (" 等" if len(things) > 3 else "")
