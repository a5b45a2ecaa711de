"""The comment that turns checking off for one line."""

import asyncio
from contextlib import suppress
from functools import partial

from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.prose.directives import Insertion, disable_line_edit

#: Seconds for which the menu of a long document waits to learn whether a line takes a comment.
_MENU_PATIENCE = 1.0
#: Characters of markup that can be read again unnoticed.
_QUICK_TO_READ = 50_000


class Comments:
    """Placing one takes reading the whole text again, so the last answer is kept."""

    def __init__(self, editor: Editor, scheduler: Scheduler) -> None:
        self._editor = editor
        self._scheduler = scheduler
        self._last: tuple[Snapshot, int, asyncio.Task[Insertion | None]] | None = None

    async def place(self, buffer: Buffer, offset: int) -> Insertion | None:
        """None where a comment would be text."""
        snapshot, last = buffer.snapshot, self._last
        if last is None or last[0] is not snapshot or last[1] != offset:
            job = partial(disable_line_edit, snapshot.text, offset, buffer.syntax)
            work = self._scheduler.run(job, urgent=not buffer.is_long, length=len(snapshot.text))
            last = self._last = snapshot, offset, self._editor.spawn(work)
        return await asyncio.shield(last[2])

    async def can_offer(self, buffer: Buffer, offset: int) -> bool:
        if not buffer.syntax.has_comments:
            return False
        # Nearly every line of markup takes one, and the command makes sure before it writes.
        if buffer.syntax.format != "code" and len(buffer.snapshot.text) > _QUICK_TO_READ:
            return True
        with suppress(TimeoutError):
            async with asyncio.timeout(_MENU_PATIENCE if buffer.is_long else None):
                return await self.place(buffer, offset) is not None
        return False
