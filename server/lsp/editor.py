"""The editor at the other end: what it can do, and asking it to."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from lsprotocol import types

from zhtypo.lsp.connection import Connection
from zhtypo.lsp.encoding import Encoding

log = logging.getLogger(__name__)


class Editor:
    def __init__(self, connection: Connection, params: types.InitializeParams) -> None:
        def has(name: str) -> Any:
            found: Any = params.capabilities
            for key in name.split("."):
                found = found and getattr(found, key)
            return found

        self.notify = connection.notify
        self.request = connection.request
        self.encoding = Encoding.choose(has("general.position_encodings"))
        self.shows_progress = bool(has("window.work_done_progress"))
        self.has_settings = bool(has("workspace.configuration"))
        self.must_subscribe = bool(has("workspace.did_change_configuration.dynamic_registration"))
        self.checks_versions = bool(has("workspace.workspace_edit.document_changes"))
        self.takes_literals = bool(has("text_document.code_action.code_action_literal_support"))
        # No capability says so, and some editors drop a command's error without a word.
        self.shows_errors = params.client_info is not None and params.client_info.name == "Neovim"
        self.refreshes = bool(has("workspace.diagnostics.refresh_support"))
        self.takes_pushes = has("text_document.publish_diagnostics") is not None
        # An editor that cannot be told to pull again would miss every later result.
        self.pulls = has("text_document.diagnostic") is not None and (
            self.refreshes or not self.takes_pushes
        )
        # Pushing is the way for unopened files where there is a choice. Few editors pull those, and
        # Neovim, which can, then stops pulling its open documents when it is told to refresh.
        self.pulls_files = self.pulls and not self.takes_pushes
        self.shows_related = bool(
            has("text_document.publish_diagnostics.related_information")
            or has("text_document.diagnostic.related_information")
        )
        self._told: set[str] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    def show(self, message: str, level: types.MessageType = types.MessageType.Warning) -> None:
        self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(level, f"zhtypo：{message}"))

    def tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.show(message, types.MessageType.Info)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        """Runs `work` beside the handlers. A failure is logged."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
