"""An open document: its text, and what is on show in it. Only the event loop touches one."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lsprotocol import types

from zhtypo.lsp import uris
from zhtypo.lsp.change import Change
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.ignores import Ignored
from zhtypo.lsp.outline import WINDOW
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.squiggles import Squiggle, follow
from zhtypo.project.index.view import View
from zhtypo.project.project import Project
from zhtypo.prose import PLAIN, Notice, Syntax


@dataclass(slots=True)
class Outlook:
    """What a buffer knows of its project's other files."""

    #: None if no other file has prose, and until `ready`.
    view: View | None = None
    ready: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.ready.wait()


class Buffer:
    """It moves what it shows along with each edit. Its `Check` supplies the findings."""

    def __init__(self, item: types.TextDocumentItem, editor: Editor) -> None:
        self.uri = item.uri
        self.name = uris.file_name(item.uri) or item.uri
        self.path = uris.local_path(item.uri)
        self.language = str(getattr(item.language_id, "value", item.language_id))
        self.snapshot = Snapshot.of(item.text, item.version, editor.encoding)
        #: Where the last edit ended.
        self.cursor = 0
        #: Where the writer was last known to be. Sentences are scored from there outwards.
        self.focus = 0
        #: The text just before the writer last began to edit somewhere else, until it is read.
        self.before_jump: str | None = None

        self.found: tuple[Squiggle, ...] = ()
        self.ignored: list[Ignored] = []
        #: Those of `found` that are not ignored. The session keeps it up to date.
        self.squiggles: tuple[Squiggle, ...] = ()
        #: Where an unclosed fence or comment hides Chinese.
        self.notices: tuple[Notice, ...] = ()
        #: Why the document is not checked, in words for the writer.
        self.why_unchecked: str | None = None
        #: Whether all of these come from a reading of the whole of `snapshot`.
        self.decided = False
        #: Set while they are final too, which takes the project's index.
        self.checked = asyncio.Event()
        #: Both are known by the time that there is a squiggle.
        self.project: Project | None = None
        self.syntax: Syntax = PLAIN
        #: None if it is judged alone. `Evidence` keeps it up to date.
        self.outlook: Outlook | None = None

        #: The topics that `tell_once` has used up.
        self.told: set[str] = set()
        self._editor = editor

    @property
    def is_long(self) -> bool:
        return len(self.snapshot.text) > WINDOW

    def edit(self, changes: Sequence[types.TextDocumentContentChangeEvent], version: int) -> None:
        for event in changes or [types.TextDocumentContentChangeWholeDocument(self.snapshot.text)]:
            before = self.snapshot
            self.snapshot, change = before.changed(event, version)
            if change.text or change.start < change.end:
                if abs(change.start - self.cursor) > WINDOW // 2:
                    self.before_jump = before.text
                self._follow(change)

    def tell_once(self, topic: str, message: str) -> None:
        if topic not in self.told:
            self.told.add(topic)
            self._editor.show(message)

    def _follow(self, change: Change) -> None:
        self.found = follow(self.found, change)
        for ignored in self.ignored:
            ignored.follow(change)
        self.notices = tuple(
            replace(each, offset=each.offset + change.growth) if each.offset >= change.end else each
            for each in self.notices
            if not change.start <= each.offset < change.end
        )
        self.cursor = self.focus = change.new_end


class OpenFiles(dict[Path, tuple[Buffer, ...]]):
    """A notebook has a buffer for each cell, and an editor may spell one file's URI in two ways."""

    def add(self, buffer: Buffer) -> None:
        if buffer.path:
            self[buffer.path] = *self.get(buffer.path, ()), buffer

    def remove(self, buffer: Buffer) -> None:
        if buffer.path and (rest := [each for each in self.pop(buffer.path) if each is not buffer]):
            self[buffer.path] = tuple(rest)

    def buffer_of(self, path: Path) -> Buffer | None:
        """The one that has the file's whole text. Any thread may ask, and read its snapshot."""
        return next((each for each in self.get(path, ()) if not uris.is_cell(each.uri)), None)
