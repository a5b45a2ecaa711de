"""A progress bar in the editor."""

import asyncio
import uuid

from lsprotocol import types

from zhtypo.lsp.editor import Editor


class Progress:
    """Appears at the first report, and can be used again after `end`."""

    def __init__(self, editor: Editor, title: str, *, cancellable: bool = False) -> None:
        self._editor = editor
        self._title = title
        self._cancellable = cancellable
        self._state: tuple[int, str | None] | None = None
        self._changed = asyncio.Event()
        self.token: str | None = None

    def report(self, percent: int, message: str | None = None) -> None:
        if not self._editor.shows_progress or self._state == (percent, message):
            return
        self._state = (percent, message)
        self._changed.set()
        if self.token is None:
            self.token = f"zhtypo/{uuid.uuid4()}"
            self._editor.spawn(self._show(self.token))

    def end(self) -> None:
        self._state = None
        self._changed.set()

    async def _show(self, token: str) -> None:
        def send(value: object) -> None:
            self._editor.notify(types.PROGRESS, types.ProgressParams(token, value))

        creation = types.WorkDoneProgressCreateParams(token)
        await self._editor.request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, creation)
        send(types.WorkDoneProgressBegin(self._title, cancellable=self._cancellable, percentage=0))
        while self._state is not None:
            percent, message = self._state
            send(types.WorkDoneProgressReport(message=message, percentage=percent))
            self._changed.clear()
            await self._changed.wait()
        send(types.WorkDoneProgressEnd())
        self.token = None
