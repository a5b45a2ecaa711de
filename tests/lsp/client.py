"""An editor for tests, on pytest-lsp. It talks to a real server over stdio."""

import asyncio
import sys
from pathlib import Path
from typing import Any

import attrs
from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features
from pytest_lsp.protocol import LanguageClientProtocol

from tests.lsp.spec import Text
from zhtypo.lsp.uris import local_path

SERVER = [sys.executable, "-P", "-m", "zhtypo", "server", "--stdio"]
PATIENT = [sys.executable, "-P", str(Path(__file__).with_name("patient_server.py"))]
#: Findings come from lists alone, so that no test of plumbing rests on a model's scores.
TYPOS = {"按装": "安装", "布署": "部署"}
OPTIONS = {"model": "ngram", "delay": 0, "select": ["term"], "replacements": TYPOS}
#: For the tests that are about a model's findings.
BY_MODEL = {"select": None, "replacements": None}
#: Only a test that is failing waits this long.
TIMEOUT = 300
_CONVERTER = default_converter()


def capabilities(
    *,
    encoding="utf-16",
    pull=False,
    refresh=True,
    settings=True,
    literals=True,
    pushed=None,
    related=False,
):
    pushed = refresh if pushed is None else pushed
    raw = {
        "general": {"positionEncodings": [encoding]},
        "window": {"workDoneProgress": True},
        "workspace": {
            "applyEdit": True,
            "configuration": settings,
            "workspaceEdit": {"documentChanges": True},
            "diagnostics": {"refreshSupport": pull and refresh},
        },
        "textDocument": {"publishDiagnostics": {"versionSupport": True}} if pushed else {},
    }
    if related:
        raw["textDocument"]["publishDiagnostics"]["relatedInformation"] = True
    if literals:
        kinds = {"codeActionKind": {"valueSet": ["quickfix", "source"]}}
        raw["textDocument"]["codeAction"] = {"codeActionLiteralSupport": kinds}
    if pull:
        raw["textDocument"]["diagnostic"] = {}
    return _CONVERTER.structure(raw, types.ClientCapabilities)


async def until(condition):
    async with asyncio.timeout(TIMEOUT):
        while not condition():
            await asyncio.sleep(0.005)


def checklist(count):
    return "".join(f"第{n}项检查已经完成。\n" for n in range(count))


def at(line, start, end=None):
    return types.Range(types.Position(line, start), types.Position(line, end or start))


@attrs.define
class _Actions:
    id: str
    result: list[Any]
    jsonrpc: str


def _action(raw):
    shape = types.Command if isinstance(raw.get("command"), str) else types.CodeAction
    return _CONVERTER.structure(raw, shape)


class _Protocol(LanguageClientProtocol):
    def get_result_type(self, method):
        # lsprotocol takes any code action that has a command for a bare command.
        is_action = method == types.TEXT_DOCUMENT_CODE_ACTION
        return _Actions if is_action else super().get_result_type(method)


class Client(LanguageClient):
    def __init__(self):
        super().__init__(protocol_cls=_Protocol, converter_factory=default_converter)
        self.published, self.statuses, self.buffers = [], [], {}
        #: Each edit that the server has asked for, and the unopened files' texts after it.
        self.edits, self.edited = [], {}
        features = {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: _published,
            types.WORKSPACE_APPLY_EDIT: _apply_edit,
            types.CLIENT_REGISTER_CAPABILITY: lambda params: None,
            "zhtypo/status": lambda ls, params: ls.statuses.append(params),
        }
        register_lsp_features(self, DEFAULT_CLIENT_FEATURES | features)

    @classmethod
    async def start(cls, *roots, options=None, can=None, command=PATIENT, **params):
        client = cls()
        await client.start_io(*map(str, command))
        folders = [types.WorkspaceFolder(root.as_uri(), root.name) for root in roots]
        result = await client.initialize_session(
            types.InitializeParams(
                capabilities=can or capabilities(),
                workspace_folders=folders or None,
                initialization_options=OPTIONS | (options or {}),
                **params,
            )
        )
        client.offers = result.capabilities
        return client

    async def end(self):
        if self._server.returncode is None:
            await asyncio.wait_for(self.shutdown_session(), TIMEOUT)
        await self.stop()

    @property
    def pid(self):
        return self._server.pid

    def open(self, where, text, language="plaintext"):
        uri = where.as_uri() if isinstance(where, Path) else where
        item = types.TextDocumentItem(uri, language, 1, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return Buffer(self, uri, text)

    def open_notebook(self, path, *texts):
        """Its cells, which are Markdown."""
        stem = path.as_uri().replace("file://", "vscode-notebook-cell:")
        items = [
            types.TextDocumentItem(f"{stem}#W{n}", "markdown", 1, text)
            for n, text in enumerate(texts)
        ]
        cells = [types.NotebookCell(types.NotebookCellKind.Markup, item.uri) for item in items]
        notebook = types.NotebookDocument(path.as_uri(), "jupyter-notebook", 1, cells)
        self.notebook_document_did_open(types.DidOpenNotebookDocumentParams(notebook, items))
        return [Buffer(self, item.uri, item.text) for item in items]

    def configure(self, **settings):
        self.set_configuration(settings, section="zhtypo")
        self.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))

    async def checked(self):
        """Waits until the server is idle. Returns how many sentences it has ever scored."""
        answer = self.protocol.send_request_async("zhtypo/checked")
        return (await asyncio.wait_for(answer, TIMEOUT)).scored

    async def progress(self):
        """The reports of the one progress bar, once it has ended."""
        await until(lambda: any(self.progress_reports.values()))
        (reports,) = self.progress_reports.values()
        await until(lambda: reports[-1].kind == "end")
        return reports

    async def command(self, name, **argument):
        params = types.ExecuteCommandParams(name, arguments=[argument])
        return await self.workspace_execute_command_async(params)

    def apply(self, edit):
        self.edits.append(edit)
        for change in edit.document_changes:
            if change.text_document.version is None:
                path = local_path(change.text_document.uri)
                text = Text(path.read_bytes().decode("utf-8-sig"), self.offers.position_encoding)
                for each in reversed(change.edits):
                    text.replace(each.range, each.new_text)
                self.edited[path.name] = text.text
                continue
            buffer = self.buffers[change.text_document.uri]
            if change.text_document.version != buffer.version:
                return False
            buffer.change(*((each.range, each.new_text) for each in reversed(change.edits)))
        return True


class Buffer:
    def __init__(self, client, uri, text):
        self.client, self.uri, self.version = client, uri, 1
        self.model = Text(text, client.offers.position_encoding)
        self.id = types.TextDocumentIdentifier(uri)
        client.buffers[uri] = self

    @property
    def text(self):
        return self.model.text

    @property
    def history(self):
        """Each publication so far, as its version and its squiggles."""
        ours = (each for each in self.client.published if each.uri == self.uri)
        return [(each.version, describe(each.diagnostics)) for each in ours]

    @property
    def showing(self):
        return describe(self.client.diagnostics.get(self.uri, ()))

    async def squiggles(self):
        """Such as `按装→安装 @0:1-3`, once the server is idle."""
        await self.client.checked()
        return self.showing

    async def pull(self):
        params = types.DocumentDiagnosticParams(self.id)
        return describe((await self.client.text_document_diagnostic_async(params)).items)

    def change(self, *edits):
        for where, text in edits:
            self.model.replace(where, text)
        self.version += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangePartial(*edit) for edit in edits],
            )
        )

    def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    async def actions(self, where, only=None):
        """By title."""
        params = types.CodeActionParams(self.id, where, types.CodeActionContext([], only=only))
        actions = list(map(_action, await self.client.text_document_code_action_async(params)))
        assert len({action.title for action in actions}) == len(actions)
        return {action.title: action for action in actions}

    async def choose(self, where, title):
        await self.client.checked()
        await self.perform((await self.actions(where))[title])

    async def perform(self, action):
        if isinstance(action, types.Command):
            await self.client.command(action.command, **action.arguments[0])
        elif action.edit:
            assert self.client.apply(action.edit)
        else:
            await self.client.command(action.command.command, **action.command.arguments[0])

    async def fix_all(self, kind="source.fixAll"):
        for action in (await self.actions(at(0, 0), [kind])).values():
            await self.perform(action)
        return self.text


def describe(diagnostics):
    def one(diagnostic):
        # A message need not quote two words.
        _, wrong, _, right, *_ = [*diagnostic.message.replace("”", "“").split("“"), "", "", ""]
        start, end = diagnostic.range.start, diagnostic.range.end
        last = f"{end.line}:" if end.line != start.line else ""
        return f"{wrong}→{right} @{start.line}:{start.character}-{last}{end.character}"

    return [one(diagnostic) for diagnostic in diagnostics if diagnostic.code != "unread"]


def _published(ls, params):
    ls.published.append(params)
    ls.diagnostics[params.uri] = params.diagnostics


def _apply_edit(ls, params):
    return types.ApplyWorkspaceEditResult(ls.apply(params.edit))
