"""Gets squiggles to the editor: it is sent them or it asks for them, never both."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from lsprotocol import types

from engine.prose import Notice
from engine.settings import Severity
from server.lsp.document import Document
from server.lsp.editor import Editor
from server.lsp.review import Review
from server.lsp.squiggles import Squiggle

SOURCE = "zhtypo"
_SEVERITIES = {
    Severity.HINT: types.DiagnosticSeverity.Hint,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.ERROR: types.DiagnosticSeverity.Error,
}


def diagnostics_of(document: Document, squiggles: Sequence[Squiggle]) -> list[types.Diagnostic]:
    ranges = document.ranges(squiggle[:2] for squiggle in squiggles)
    return [
        types.Diagnostic(
            range=where,
            message=note.message,
            severity=_SEVERITIES[note.severity],
            code=note.kind.value,
            source=SOURCE,
        )
        for where, (_, _, note) in zip(ranges, squiggles, strict=True)
    ]


def _notice(document: Document, notice: Notice) -> types.Diagnostic:
    (where,) = document.ranges([(notice.offset, notice.offset + 1)])
    severity = types.DiagnosticSeverity.Information
    return types.Diagnostic(where, notice.chinese, severity, code="unread", source=SOURCE)


@dataclass(slots=True)
class _Sent:
    """What the editor has for one document."""

    version: int | None = None
    squiggles: Sequence[Squiggle] = ()
    notices: Sequence[Notice] = ()
    #: Pulls that are held until there is news.
    pulls: set[asyncio.Future[None]] = field(default_factory=set)

    def lags(self, review: Review) -> bool:
        return review.squiggles != self.squiggles or review.notices != self.notices

    def catch_up(self, review: Review) -> list[types.Diagnostic]:
        """What to send."""
        document = review.document
        self.version, self.squiggles = document.version, review.squiggles
        self.notices = review.notices
        notices = (_notice(document, each) for each in review.notices)
        return [*diagnostics_of(document, review.squiggles), *notices]


class Diagnostics:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._sent: dict[str, _Sent] = {}
        self._due: dict[str, Review] = {}

    def publish(self, review: Review) -> None:
        """Put off until the messages already here are handled, so a burst of edits costs one."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush)
        self._due[review.uri] = review

    def clear(self, uri: str) -> None:
        self._due.pop(uri, None)
        self._release(self._sent.pop(uri, _Sent()))
        if not self._editor.pulls:
            params = types.PublishDiagnosticsParams(uri, [])
            self._editor.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    async def pull(self, review: Review) -> list[types.Diagnostic]:
        """Answers as soon as there is something new to say."""
        sent = self._sent.setdefault(review.uri, _Sent())
        while not (review.checked.is_set() or self._has_early_news(review, sent)):
            news = asyncio.get_running_loop().create_future()
            sent.pulls.add(news)
            try:
                await news
            finally:
                sent.pulls.discard(news)
        return sent.catch_up(review)

    def _has_early_news(self, review: Review, sent: _Sent) -> bool:
        # An editor that cannot be told to pull again must wait for the whole result.
        return self._editor.refreshes and sent.lags(review)

    def _flush(self) -> None:
        due, self._due = self._due.values(), {}
        refresh = False
        for review in due:
            sent = self._sent.setdefault(review.uri, _Sent())
            if not self._editor.pulls:
                self._push(review, sent)
            elif sent.pulls:
                self._release(sent)
            else:
                # After an edit the editor pulls unasked, but that may have crossed with the edit.
                settled = review.checked.is_set() or sent.version in (None, review.document.version)
                refresh |= settled and sent.lags(review)
        if refresh and self._editor.refreshes:
            self._editor.spawn(self._editor.request(types.WORKSPACE_DIAGNOSTIC_REFRESH, None))

    def _push(self, review: Review, sent: _Sent) -> None:
        version = review.document.version
        # A replaced line end can move a squiggle to another line and leave its offsets as they are.
        confirm = sent.version != version and (review.checked.is_set() or review.squiggles)
        if confirm or sent.lags(review):
            params = types.PublishDiagnosticsParams(review.uri, sent.catch_up(review), version)
            self._editor.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _release(self, sent: _Sent) -> None:
        for news in sent.pulls:
            if not news.done():
                news.set_result(None)
