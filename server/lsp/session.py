"""The open documents, and what they share."""

from collections.abc import Sequence

from lsprotocol import types

from engine.baseline import Anchor, Baseline
from server.lsp import ignores, uris
from server.lsp.diagnostics import Diagnostics
from server.lsp.editor import Editor
from server.lsp.lanes import Lanes
from server.lsp.models import Models
from server.lsp.review import Review, Services
from server.lsp.squiggles import Squiggle
from server.lsp.workspace import Workspace


class Session:
    def __init__(self, editor: Editor, params: types.InitializeParams) -> None:
        lanes = Lanes()
        self.editor = editor
        self.workspace = Workspace(editor, lanes, params)
        self.models = Models(editor, lanes, self.recheck)
        self.diagnostics = Diagnostics(editor)
        self.reviews: dict[str, Review] = {}
        #: The URIs of each notebook's cells, in order.
        self.notebooks: dict[str, list[str]] = {}
        self._services = Services(editor, lanes, self.workspace, self.models, self._publish)
        #: Editors change a document's language by closing it and opening it again.
        self._last_closed: Review | None = None

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        if not uris.is_view(item.uri):
            self.reviews[item.uri] = review = Review(item, self._services)
            last = self._last_closed
            if last and (last.uri, last.document.text) == (item.uri, item.text):
                review.pins = last.pins

    def edit(
        self,
        target: types.VersionedTextDocumentIdentifier,
        changes: Sequence[types.TextDocumentContentChangeEvent],
    ) -> None:
        if review := self.reviews.get(target.uri):
            review.edit(changes, target.version)
            self._publish(review)

    def close(self, uri: str) -> None:
        if review := self.reviews.pop(uri, None):
            review.close()
            self.diagnostics.clear(uri)
            self.workspace.forget(uri)
            self._last_closed = review if review.pins else None

    def whole_file(self, uri: str) -> list[Review]:
        """For a notebook or one of its cells, every cell. For another document, itself."""
        cells = self.notebooks.get(uri) or next(
            (cells for cells in self.notebooks.values() if uri in cells), [uri]
        )
        return [self.reviews[each] for each in cells if each in self.reviews]

    def entry_for(self, review: Review, squiggle: Squiggle) -> Anchor:
        parts = [(each.found, each.pins) for each in self.whole_file(review.uri)]
        return ignores.entry_for(squiggle, parts, *_baseline_of(review))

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

    def _publish(self, review: Review) -> None:
        if self.reviews.get(review.uri) is not review:
            return
        if review.project is None:  # It has found nothing yet.
            self.diagnostics.publish(review)
            return
        # The baseline counts a notebook's findings across its cells.
        reviews = self.whole_file(review.uri)
        shown = ignores.sift([(each.found, each.pins) for each in reviews], *_baseline_of(review))
        for each, squiggles in zip(reviews, shown, strict=True):
            changed, each.squiggles = each.squiggles != squiggles, squiggles
            if changed or each is review:
                self.diagnostics.publish(each)


def _baseline_of(review: Review) -> tuple[Baseline, str]:
    if review.project and review.path:
        return review.project.baseline, review.project.name_of(review.path)
    return Baseline(), ""
