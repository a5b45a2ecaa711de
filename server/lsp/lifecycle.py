"""The server's life: the answer to `initialize`, and the end when the editor goes."""

import asyncio
from contextlib import suppress
from importlib.metadata import version
from time import monotonic
from typing import BinaryIO

import psutil
from lsprotocol import types

from zhtypo.lsp.actions import FIX_ALL, FIX_NOTEBOOK, QUICK_FIX
from zhtypo.lsp.commands import COMMANDS
from zhtypo.lsp.connection import Connection
from zhtypo.lsp.diagnostics import SOURCE
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.evidence import IDLE
from zhtypo.lsp.handlers import Handlers
from zhtypo.lsp.session import Session

#: Seconds between looks at the editor's process and at the user's config files and lists.
HEARTBEAT = 2.0


async def run(source: BinaryIO, output: BinaryIO) -> int:
    connection = Connection(output)
    sessions: list[Session] = []

    def initialize(params: types.InitializeParams) -> types.InitializeResult:
        editor = Editor(connection, params)
        session = Session(editor, params)
        sessions.append(session)
        for method, handler in Handlers(session).table().items():
            connection.on(method, handler)
        editor.spawn(_watch_files(session))
        # From within a container the editor's process cannot be seen.
        if params.process_id and psutil.pid_exists(params.process_id):
            editor.spawn(_watch_editor(params.process_id, connection))
        about = types.ServerInfo(SOURCE, version("zhtypo"))
        return types.InitializeResult(_capabilities(editor), about)

    connection.on(types.INITIALIZE, initialize)
    try:
        return await connection.listen(source)
    finally:
        for session in sessions:
            session.models.close()
            session.evidence.close()


def _capabilities(editor: Editor) -> types.ServerCapabilities:
    pull = types.DiagnosticOptions(
        identifier=SOURCE, inter_file_dependencies=False, workspace_diagnostics=editor.pulls_files
    )
    actions = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL, FIX_NOTEBOOK])
    return types.ServerCapabilities(
        position_encoding=editor.encoding.value,
        text_document_sync=types.TextDocumentSyncOptions(
            open_close=True,
            change=types.TextDocumentSyncKind.Incremental,
            will_save=True,
            save=True,
        ),
        notebook_document_sync=types.NotebookDocumentSyncOptions(
            notebook_selector=[types.NotebookDocumentFilterWithNotebook(notebook="*")], save=True
        ),
        diagnostic_provider=pull if editor.pulls else None,
        code_action_provider=actions if editor.takes_literals else True,
        execute_command_provider=types.ExecuteCommandOptions(commands=list(COMMANDS)),
        workspace=types.WorkspaceOptions(
            workspace_folders=types.WorkspaceFoldersServerCapabilities(
                supported=True, change_notifications=True
            )
        ),
    )


async def _watch_files(session: Session) -> None:
    cost = 0.0
    while True:
        # A very large folder is looked at less often. A save is always followed by a look.
        await asyncio.sleep(min(max(HEARTBEAT, 30 * cost), 10 * HEARTBEAT))
        started = monotonic()
        await session.look_at_disk(IDLE)
        cost = monotonic() - started


async def _watch_editor(process_id: int, connection: Connection) -> None:
    """Its death need not close our input: another of its children may hold the pipe."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(process_id)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(HEARTBEAT)
    connection.close()
