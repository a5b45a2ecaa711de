"""Each message that the editor may send once it has been answered `initialize`."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from lsprotocol import types

from zhtypo.lsp import commands, uris
from zhtypo.lsp.evidence import BUSY
from zhtypo.lsp.menu import code_actions
from zhtypo.lsp.session import Session
from zhtypo.lsp.workspace import SECTION

CHECKED = "zhtypo/checked"


class Handlers:
    def __init__(self, session: Session) -> None:
        self._session = session
        #: The documents that a timer is saving, which is no sign that the writer has finished.
        self._autosaving: set[str] = set()
        self._looking, self._look_due = asyncio.Lock(), False

    def table(self) -> dict[str, Callable[[Any], object]]:
        session = self._session
        return {
            types.INITIALIZED: self._initialized,
            types.SHUTDOWN: lambda _: session.shut_down(),
            types.TEXT_DOCUMENT_DID_OPEN: self._did_open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._did_change,
            types.TEXT_DOCUMENT_DID_CLOSE: lambda params: session.close(params.text_document.uri),
            types.TEXT_DOCUMENT_WILL_SAVE: self._will_save,
            types.TEXT_DOCUMENT_DID_SAVE: self._did_save,
            types.TEXT_DOCUMENT_DIAGNOSTIC: self._pull,
            types.WORKSPACE_DIAGNOSTIC: self._pull_files,
            types.TEXT_DOCUMENT_CODE_ACTION: partial(code_actions, session),
            types.NOTEBOOK_DOCUMENT_DID_OPEN: self._did_open_notebook,
            types.NOTEBOOK_DOCUMENT_DID_CHANGE: self._did_change_notebook,
            types.NOTEBOOK_DOCUMENT_DID_SAVE: self._did_save_notebook,
            types.NOTEBOOK_DOCUMENT_DID_CLOSE: self._did_close_notebook,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._did_change_settings,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._did_change_folders,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._files_changed,
            types.WORKSPACE_EXECUTE_COMMAND: partial(commands.execute, session),
            types.WINDOW_WORK_DONE_PROGRESS_CANCEL: self._cancel,
            CHECKED: self._checked,
        }

    def _initialized(self, _: types.InitializedParams) -> None:
        editor = self._session.editor
        if editor.must_subscribe:
            method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
            params = types.RegistrationParams([types.Registration(SECTION, method, {})])
            editor.spawn(editor.request(types.CLIENT_REGISTER_CAPABILITY, params))

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._session.open(params.text_document)
        self._files_changed(None)

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self._session.edit(params.text_document, params.content_changes)

    def _will_save(self, params: types.WillSaveTextDocumentParams) -> None:
        timed = params.reason == types.TextDocumentSaveReason.AfterDelay
        (self._autosaving.add if timed else self._autosaving.discard)(params.text_document.uri)

    def _did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        if (uri := params.text_document.uri) not in self._autosaving:
            self._session.saved(uri)
        self._autosaving.discard(uri)
        self._files_changed(None)

    def _did_save_notebook(self, params: types.DidSaveNotebookDocumentParams) -> None:
        self._session.saved(params.notebook_document.uri)
        self._files_changed(None)

    def _did_open_notebook(self, params: types.DidOpenNotebookDocumentParams) -> None:
        notebook = params.notebook_document
        if not uris.is_view(notebook.uri):
            self._session.notebooks[notebook.uri] = [cell.document for cell in notebook.cells]
            for cell in params.cell_text_documents:
                self._session.open(cell)

    def _did_change_notebook(self, params: types.DidChangeNotebookDocumentParams) -> None:
        cells = params.change.cells
        if cells is None or uris.is_view(params.notebook_document.uri):
            return
        if cells.structure:
            splice = cells.structure.array
            order = self._session.notebooks.setdefault(params.notebook_document.uri, [])
            added = [cell.document for cell in splice.cells or ()]
            order[splice.start : splice.start + splice.delete_count] = added
            for closed in cells.structure.did_close or ():
                self._session.close(closed.uri)
            for opened in cells.structure.did_open or ():
                self._session.open(opened)
        for content in cells.text_content or ():
            self._session.edit(content.document, content.changes)

    def _did_close_notebook(self, params: types.DidCloseNotebookDocumentParams) -> None:
        self._session.notebooks.pop(params.notebook_document.uri, None)
        for cell in params.cell_text_documents:
            self._session.close(cell.uri)

    def _did_change_settings(self, params: types.DidChangeConfigurationParams) -> None:
        self._session.workspace.change_settings(params)
        self._session.reload()

    def _did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        self._session.workspace.change_folders(params.event)
        self._session.reload()

    def _files_changed(self, _: object) -> None:
        """One look serves all the news that comes before it starts."""

        async def look() -> None:
            async with self._looking:
                self._look_due = False
                await self._session.look_at_disk(BUSY)

        if not self._look_due:
            self._look_due = True
            self._session.editor.spawn(look())

    async def _pull(self, params: types.DocumentDiagnosticParams) -> object:
        session = self._session
        buffer = session.buffers.get(params.text_document.uri)
        items = await session.diagnostics.pull(buffer) if buffer and session.editor.pulls else []
        return types.RelatedFullDocumentDiagnosticReport(items=items)

    def _pull_files(self, params: types.WorkspaceDiagnosticParams) -> object:
        reports = self._session.diagnostics.pull_files(params.previous_result_ids)
        return types.WorkspaceDiagnosticReport(reports)

    def _cancel(self, params: types.WorkDoneProgressCancelParams) -> None:
        self._session.models.cancel(params)
        self._session.folders.cancel(params)

    async def _checked(self, _: object) -> object:
        """Answers when nothing is left to check, for scripts that drive the server."""
        session, buffers = self._session, self._session.buffers
        await session.look_at_disk(None)
        await session.evidence.settle(list(buffers.values()))
        await session.listing.settle()
        while busy := [each for each in buffers.values() if not each.checked.is_set()]:
            for buffer in busy:
                await buffer.checked.wait()
        await asyncio.sleep(0)  # The last diagnostics go out first.
        return {"scored": self._session.models.recent.scored}
