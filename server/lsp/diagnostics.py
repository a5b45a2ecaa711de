"""Gets squiggles to the editor: it is sent them or it asks for them, never both."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from lsprotocol import types

from zhtypo.findings import Severity
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.prose import Notice

SOURCE = "zhtypo"
_SEVERITIES = {
    Severity.HINT: types.DiagnosticSeverity.Hint,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.ERROR: types.DiagnosticSeverity.Error,
}


def diagnostics_of(snapshot: Snapshot, squiggles: Sequence[Squiggle]) -> list[types.Diagnostic]:
    ranges = snapshot.ranges((each.start, each.end) for each in squiggles)
    return [
        types.Diagnostic(
            range=where,
            message=finding.message,
            severity=_SEVERITIES[finding.severity],
            code=finding.kind.value,
            source=SOURCE,
        )
        for where, finding in zip(ranges, (each.finding for each in squiggles), strict=True)
    ]


def _notice(snapshot: Snapshot, notice: Notice) -> types.Diagnostic:
    (where,) = snapshot.ranges([(notice.offset, notice.offset + 1)])
    severity = types.DiagnosticSeverity.Information
    return types.Diagnostic(where, notice.message, severity, code="unread", source=SOURCE)


@dataclass(slots=True)
class _Sent:
    """What the editor has for one document."""

    version: int | None = None
    squiggles: Sequence[Squiggle] = ()
    notices: Sequence[Notice] = ()
    #: Pulls that are held until there is news.
    pulls: set[asyncio.Future[None]] = field(default_factory=set)

    def lags(self, buffer: Buffer) -> bool:
        return buffer.squiggles != self.squiggles or buffer.notices != self.notices

    def catch_up(self, buffer: Buffer) -> list[types.Diagnostic]:
        """What to send."""
        snapshot = buffer.snapshot
        self.version, self.squiggles = snapshot.version, buffer.squiggles
        self.notices = buffer.notices
        notices = (_notice(snapshot, each) for each in buffer.notices)
        return [*diagnostics_of(snapshot, buffer.squiggles), *notices]


class Diagnostics:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._sent: dict[str, _Sent] = {}
        self._due: dict[str, Buffer] = {}

    def publish(self, buffer: Buffer) -> None:
        """Put off until the messages already here are handled, so a burst of edits costs one."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush)
        self._due[buffer.uri] = buffer

    def clear(self, uri: str) -> None:
        self._due.pop(uri, None)
        self._release(self._sent.pop(uri, _Sent()))
        if not self._editor.pulls:
            params = types.PublishDiagnosticsParams(uri, [])
            self._editor.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    async def pull(self, buffer: Buffer) -> list[types.Diagnostic]:
        """Answers as soon as there is something new to say."""
        sent = self._sent.setdefault(buffer.uri, _Sent())
        while not (buffer.checked.is_set() or self._has_early_news(buffer, sent)):
            news = asyncio.get_running_loop().create_future()
            sent.pulls.add(news)
            try:
                await news
            finally:
                sent.pulls.discard(news)
        return sent.catch_up(buffer)

    def _has_early_news(self, buffer: Buffer, sent: _Sent) -> bool:
        # An editor that cannot be told to pull again must wait for the whole result.
        return self._editor.refreshes and sent.lags(buffer)

    def _flush(self) -> None:
        due, self._due = self._due.values(), {}
        refresh = False
        for buffer in due:
            sent = self._sent.setdefault(buffer.uri, _Sent())
            if not self._editor.pulls:
                self._push(buffer, sent)
            elif sent.pulls:
                self._release(sent)
            else:
                # After an edit the editor pulls unasked, but that may have crossed with the edit.
                settled = buffer.checked.is_set() or sent.version in (None, buffer.snapshot.version)
                refresh |= settled and sent.lags(buffer)
        if refresh and self._editor.refreshes:
            self._editor.spawn(self._editor.request(types.WORKSPACE_DIAGNOSTIC_REFRESH, None))

    def _push(self, buffer: Buffer, sent: _Sent) -> None:
        version = buffer.snapshot.version
        # A replaced line end can move a squiggle to another line and leave its offsets as they are.
        confirm = sent.version != version and (buffer.checked.is_set() or buffer.squiggles)
        if confirm or sent.lags(buffer):
            params = types.PublishDiagnosticsParams(buffer.uri, sent.catch_up(buffer), version)
            self._editor.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _release(self, sent: _Sent) -> None:
        for news in sent.pulls:
            if not news.done():
                news.set_result(None)
