"""The open documents, and what they share."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from zhtypo.findings import Anchor
from zhtypo.lsp import ignores, uris
from zhtypo.lsp.buffer import Buffer, OpenFiles
from zhtypo.lsp.check import Check
from zhtypo.lsp.comments import Comments
from zhtypo.lsp.diagnostics import Diagnostics
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.evidence import Evidence
from zhtypo.lsp.folders import Folders
from zhtypo.lsp.listing import Listing
from zhtypo.lsp.models import Models
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.lsp.services import Services
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.lsp.workspace import Workspace
from zhtypo.project.baseline import Baseline


class Session:
    def __init__(self, editor: Editor, params: types.InitializeParams) -> None:
        scheduler = Scheduler()
        self.editor = editor
        self.workspace = Workspace(editor, scheduler, params)
        self.models = Models(editor, scheduler, self.recheck)
        self.diagnostics = Diagnostics(editor)
        self.comments = Comments(editor, scheduler)
        self.buffers: dict[str, Buffer] = {}
        self._files = files = OpenFiles()
        #: The URIs of each notebook's cells, in order.
        self.notebooks: dict[str, list[str]] = {}
        self._checks: dict[str, Check] = {}
        self.folders = Folders(editor, self.workspace, self.models)
        self.listing = Listing(editor, self.folders, self.models, self.diagnostics, files)
        self.evidence = Evidence(editor, scheduler, files, self._reconsider)
        shared = self.workspace, self.models, self.evidence, files
        self._services = Services(editor, scheduler, *shared, self._publish)
        #: Editors change a document's language by closing it and opening it again.
        self._last_closed: Buffer | None = None

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        if not uris.is_view(item.uri):
            self.buffers[item.uri] = buffer = Buffer(item, self.editor)
            self._files.add(buffer)
            self.evidence.opened(buffer)
            self._checks[item.uri] = Check(buffer, self._services)
            self.listing.opened(buffer)
            last = self._last_closed
            if last and (last.uri, last.snapshot.text) == (item.uri, item.text):
                buffer.ignored = last.ignored

    def edit(
        self,
        target: types.VersionedTextDocumentIdentifier,
        changes: Sequence[types.TextDocumentContentChangeEvent],
    ) -> None:
        if buffer := self.buffers.get(target.uri):
            buffer.edit(changes, target.version)
            self._checks[target.uri].display.edited()
            self._checks[target.uri].restart(edited=True)
            self.evidence.edited(buffer)
            self._publish(buffer)

    def look_at(self, buffer: Buffer, where: types.Range) -> None:
        """LSP does not say what is on screen, but editors ask for actions where the cursor is."""
        buffer.focus, _ = buffer.snapshot.span(where)
        self._checks[buffer.uri].display.moved()

    def saved(self, uri: str) -> None:
        for buffer in self.whole_file(uri):
            self._checks[buffer.uri].display.saved()

    def close(self, uri: str) -> None:
        if buffer := self.buffers.pop(uri, None):
            self._files.remove(buffer)
            self._checks.pop(uri).close()
            self.diagnostics.clear(uri)
            self.workspace.forget(uri)
            self._last_closed = buffer if buffer.ignored else None
            self.evidence.closed(buffer)
            self.listing.closed(buffer.path)

    def whole_file(self, uri: str) -> list[Buffer]:
        """For a notebook or one of its cells, every cell. For another document, itself."""
        cells = self.notebooks.get(uri) or next(
            (cells for cells in self.notebooks.values() if uri in cells), [uri]
        )
        return [self.buffers[each] for each in cells if each in self.buffers]

    def buffers_in(self, folder: Path) -> list[Buffer]:
        buffers = self.buffers.values()
        return [each for each in buffers if each.path and each.path.is_relative_to(folder)]

    def entry_for(self, buffer: Buffer, squiggle: Squiggle) -> Anchor:
        parts = [(each.found, each.ignored) for each in self.whole_file(buffer.uri)]
        return ignores.entry_for(squiggle, parts, *_baseline_of(buffer))

    async def finish_now(self, buffers: Sequence[Buffer]) -> None:
        """Cuts short the pause after typing, and returns when all are checked at once."""
        for buffer in buffers:
            self._checks[buffer.uri].display.stop_typing()
        await self.evidence.settle(buffers)
        while busy := [each for each in buffers if not each.checked.is_set()]:
            await asyncio.gather(*(self._checks[each.uri].finish_now() for each in busy))

    def recheck(self) -> None:
        for check in self._checks.values():
            check.restart()
        self.listing.refresh()

    def reload(self) -> None:
        self.workspace.reload()
        self.recheck()

    async def look_at_disk(self, share: float | None) -> None:
        """`share` bounds the time that goes on the projects' indexes."""
        self.evidence.look_at_disk(share)
        if await self.workspace.is_stale():
            self.reload()
        await self.listing.look_at_disk()

    def shut_down(self) -> None:
        self.listing.close()
        self.folders.stop()
        for uri in list(self.buffers):
            self.close(uri)
        self.models.close()

    def _reconsider(self, buffer: Buffer) -> None:
        if self.buffers.get(buffer.uri) is buffer:
            self._checks[buffer.uri].reconsider()

    def _publish(self, buffer: Buffer) -> None:
        if self.buffers.get(buffer.uri) is not buffer:
            return
        if buffer.project is None:  # It has found nothing yet.
            self.diagnostics.publish(buffer)
            return
        # The baseline counts a notebook's findings across its cells.
        buffers = self.whole_file(buffer.uri)
        shown = ignores.visible(
            [(each.found, each.ignored) for each in buffers], *_baseline_of(buffer)
        )
        for each, squiggles in zip(buffers, shown, strict=True):
            changed, each.squiggles = each.squiggles != squiggles, squiggles
            if changed or each is buffer:
                self.diagnostics.publish(each)


def _baseline_of(buffer: Buffer) -> tuple[Baseline, str]:
    if buffer.project and buffer.path:
        return buffer.project.baseline, buffer.project.name_of(buffer.path)
    return Baseline(), ""
