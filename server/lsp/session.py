"""The open documents, and what they share."""

from collections.abc import Sequence

from lsprotocol import types

from server.lsp import uris
from server.lsp.diagnostics import Diagnostics
from server.lsp.editor import Editor
from server.lsp.lanes import Lanes
from server.lsp.models import Models
from server.lsp.review import Review, Services
from server.lsp.workspace import Workspace


class Session:
    def __init__(self, editor: Editor, params: types.InitializeParams) -> None:
        lanes = Lanes()
        self.editor = editor
        self.workspace = Workspace(editor, lanes, params)
        self.models = Models(editor, lanes, self.recheck)
        self.diagnostics = Diagnostics(editor)
        self.reviews: dict[str, Review] = {}
        self._services = Services(
            editor, lanes, self.workspace, self.models, self.diagnostics.publish
        )

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        if not uris.is_view(item.uri):
            self.reviews[item.uri] = Review(item, self._services)

    def edit(
        self,
        target: types.VersionedTextDocumentIdentifier,
        changes: Sequence[types.TextDocumentContentChangeEvent],
    ) -> None:
        if review := self.reviews.get(target.uri):
            review.edit(changes, target.version)
            self.diagnostics.publish(review)

    def close(self, uri: str) -> None:
        if review := self.reviews.pop(uri, None):
            review.close()
            self.diagnostics.clear(uri)
            self.workspace.forget(uri)

    def recheck(self) -> None:
        for review in self.reviews.values():
            review.restart()

    def reload(self) -> None:
        self.workspace.reload()
        self.recheck()

    async def reload_if_stale(self) -> None:
        if await self.workspace.is_stale():
            self.reload()

    def shut_down(self) -> None:
        for uri in list(self.reviews):
            self.close(uri)
        self.models.close()
