"""Which of a check's results a buffer shows now, and which wait for the writer."""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic

from zhtypo.lsp.analysis import Results
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.change import ends_in_pinyin
from zhtypo.lsp.outline import Excerpt
from zhtypo.lsp.squiggles import Squiggle, merge
from zhtypo.lsp.unfinished import Draft
from zhtypo.prose import Document, Notice

#: Seconds after which letters at the cursor are a word and no longer half-typed pinyin.
COMPOSING = 5.0


class Display:
    def __init__(self, buffer: Buffer, publish: Callable[[Buffer], None]) -> None:
        self._buffer = buffer
        self._publish = publish
        #: Until then, the letters at the cursor may be half-typed pinyin.
        self._composing_until = 0.0
        #: From an edit until the writer saves, or asks for the result.
        self._typing = False
        #: The findings of the last whole reading, and those of them that wait for the writer.
        self._final: Sequence[Squiggle] = ()
        self._draft = Draft()
        #: Those of the last reading. While the writer types, a fence is just not closed yet, so a
        #: new notice is due only on opening and saving.
        self._notices: Sequence[Notice] = ()
        self._notices_due = True

    @property
    def is_composing(self) -> bool:
        return monotonic() < self._composing_until

    def edited(self) -> None:
        composing = ends_in_pinyin(self._buffer.snapshot.text, self._buffer.cursor)
        self._composing_until = monotonic() + COMPOSING if composing else 0
        self._typing = True

    def moved(self) -> None:
        if self._draft.waiting and not self._draft.has(self._buffer.focus):
            self.stop_typing()

    def saved(self) -> None:
        self.stop_typing()
        self._notices_due = True
        if self._buffer.decided:
            self._show_notices()
            self._publish(self._buffer)

    def stop_composing(self) -> None:
        self._composing_until = 0

    def stop_typing(self) -> None:
        """Shows what was waiting for the writer to move on."""
        self._typing = False
        if self._draft.waiting:
            self._buffer.found, self._draft = tuple(self._final), Draft()
            self._publish(self._buffer)

    def outdate(self) -> None:
        """What was waiting is dropped. What is on show stays until there is better."""
        self._buffer.decided, self._draft = False, Draft()

    def clear(self) -> None:
        self._buffer.found, self._draft, self._notices = (), Draft(), ()
        self._show_notices()

    def show_some(self, results: Results, excerpt: Excerpt) -> None:
        buffer, undecided = self._buffer, list(results.undecided)
        if self.is_composing:
            spans = map(excerpt.outline.span, excerpt.document.indices)
            undecided += [(start, end) for start, end in spans if start < buffer.cursor <= end + 1]
        new = self._draft_in(excerpt.document, results.squiggles).due(results.squiggles)

        def can_judge(each: Squiggle) -> bool:
            tried = each.finding.kind.is_spelling or not results.spelling_only
            return tried and excerpt.can_judge(each)

        buffer.found = merge(buffer.found, new, undecided, can_judge)
        self._publish(buffer)

    async def show_all(self, final: Sequence[Squiggle], document: Document) -> None:
        """Waits for the end of a composition, if that would change anything."""
        buffer = self._buffer
        if buffer.found != self._draft_in(document, final).due(final) and document.texts:
            await asyncio.sleep(self._composing_until - monotonic())
        self._final, self._draft = final, self._draft_in(document, final)
        buffer.found, self._notices = self._draft.due(final), document.notices
        self._show_notices()

    def _draft_in(self, document: Document, squiggles: Sequence[Squiggle]) -> Draft:
        buffer = self._buffer
        if not self._typing:
            return Draft()
        draft = Draft.at(buffer.cursor, document, squiggles, buffer.found)
        return draft if draft.has(buffer.focus) else Draft()

    def _show_notices(self) -> None:
        shown = {each.offset for each in self._buffer.notices}
        self._buffer.notices = tuple(
            n for n in self._notices if self._notices_due or n.offset in shown
        )
        self._notices_due = False
