"""Gets squiggles to the editor: it is sent them or it asks for them, never both."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from lsprotocol import types

from zhtypo.findings import Severity
from zhtypo.lsp import uris
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.prose import Notice

SOURCE = "zhtypo"
#: The code of a notice.
UNREAD = "unread"
#: Seconds for which news of unopened files is gathered before an editor is told to pull it.
_GATHERING = 0.25
_SEVERITIES = {
    Severity.HINT: types.DiagnosticSeverity.Hint,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.ERROR: types.DiagnosticSeverity.Error,
}


def diagnostics_of(
    snapshot: Snapshot, squiggles: Sequence[Squiggle], *, related: bool
) -> list[types.Diagnostic]:
    ranges = snapshot.ranges((each.start, each.end) for each in squiggles)
    return [
        types.Diagnostic(
            range=where,
            message=each.finding.message,
            severity=_SEVERITIES[each.finding.severity],
            code=each.finding.kind.value,
            source=SOURCE,
            related_information=_related(each) if related else None,
        )
        for where, each in zip(ranges, squiggles, strict=True)
    ]


def notices_of(snapshot: Snapshot, notices: Sequence[Notice]) -> list[types.Diagnostic]:
    ranges = snapshot.ranges((each.offset, each.offset + 1) for each in notices)
    severity = types.DiagnosticSeverity.Information
    return [
        types.Diagnostic(where, each.message, severity, code=UNREAD, source=SOURCE)
        for where, each in zip(ranges, notices, strict=True)
    ]


def _related(squiggle: Squiggle) -> list[types.DiagnosticRelatedInformation] | None:
    where, what = squiggle.related, squiggle.finding.related
    if where is None or what is None:
        return None
    return [types.DiagnosticRelatedInformation(where, f"此处作“{what.text}”")]


@dataclass(slots=True)
class _Sent:
    """What the editor has for one document."""

    version: int | None = None
    squiggles: Sequence[Squiggle] = ()
    notices: Sequence[Notice] = ()
    #: The URI under which the file's findings are still listed from before it was opened.
    listed_as: str | None = None
    #: Pulls that are held until there is news.
    pulls: set[asyncio.Future[None]] = field(default_factory=set)

    def lags(self, buffer: Buffer) -> bool:
        return buffer.squiggles != self.squiggles or buffer.notices != self.notices

    def catch_up(self, buffer: Buffer, editor: Editor) -> list[types.Diagnostic]:
        """What to send."""
        snapshot = buffer.snapshot
        self.version, self.squiggles = snapshot.version, buffer.squiggles
        self.notices = buffer.notices
        found = diagnostics_of(snapshot, buffer.squiggles, related=editor.shows_related)
        return [*found, *notices_of(snapshot, buffer.notices)]


class Diagnostics:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._sent: dict[str, _Sent] = {}
        self._due: dict[str, Buffer] = {}
        #: What the editor is shown of each file that is not open.
        self._listed: dict[str, Sequence[types.Diagnostic]] = {}
        self._refresh_due = False

    def publish(self, buffer: Buffer) -> None:
        """Put off until the messages already here are handled, so a burst of edits costs one."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush)
        self._due[buffer.uri] = buffer

    def clear(self, uri: str) -> None:
        self._due.pop(uri, None)
        self._release(sent := self._sent.pop(uri, _Sent()))
        if not self._editor.pulls:
            for each in filter(None, {uri, sent.listed_as}):
                self._send(each, [])

    def list_file(self, uri: str, diagnostics: Sequence[types.Diagnostic]) -> None:
        """Shows the findings of a file that is not open."""
        if list(diagnostics) == self._listed.get(uri, []):
            return
        self._listed[uri] = diagnostics
        if not self._editor.pulls_files:
            self._send(uri, diagnostics)
        elif self._editor.refreshes and not self._refresh_due:
            self._refresh_due = True
            asyncio.get_running_loop().call_later(_GATHERING, self._refresh)

    def hand_over(self, uri: str, buffer: Buffer) -> None:
        """The file that is listed under `uri` has been opened."""
        if self._editor.pulls or uris.is_cell(buffer.uri):
            self.list_file(uri, [])
        elif self._listed.pop(uri, None):
            # Its rows stay until the buffer's replace them, as the writer has just clicked one.
            self._sent.setdefault(buffer.uri, _Sent()).listed_as = uri

    def pull_files(
        self, known: Sequence[types.PreviousResultId]
    ) -> list[types.WorkspaceDocumentDiagnosticReport]:
        """One that is gone or open is reported as clean. A pull of the document itself wins."""
        if not self._editor.pulls_files:
            return []
        previous = {uris.local_path(each.uri): each.value for each in known}
        reports: list[types.WorkspaceDocumentDiagnosticReport] = []
        for uri, items in self._listed.items():
            name = blake2b(repr(items).encode(), digest_size=8).hexdigest()
            if previous.get(uris.local_path(uri)) != name:
                reports.append(
                    types.WorkspaceFullDocumentDiagnosticReport(uri, items, result_id=name)
                )
        return reports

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
        return sent.catch_up(buffer, self._editor)

    def _has_early_news(self, buffer: Buffer, sent: _Sent) -> bool:
        # An editor that cannot be told to pull again must wait for the whole result.
        return self._editor.refreshes and (buffer.decided or sent.lags(buffer))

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
                settled = buffer.decided or sent.version in (None, buffer.snapshot.version)
                refresh |= settled and sent.lags(buffer)
        if refresh and self._editor.refreshes:
            self._refresh()

    def _refresh(self) -> None:
        self._refresh_due = False
        self._editor.spawn(self._editor.request(types.WORKSPACE_DIAGNOSTIC_REFRESH, None))

    def _push(self, buffer: Buffer, sent: _Sent) -> None:
        version = buffer.snapshot.version
        # A replaced line end can move a squiggle to another line and leave its offsets as they are.
        confirm = sent.version != version and (buffer.decided or buffer.squiggles)
        if confirm or sent.lags(buffer):
            if sent.listed_as and sent.listed_as != buffer.uri:
                self._send(sent.listed_as, [])
            sent.listed_as = None
            self._send(buffer.uri, sent.catch_up(buffer, self._editor), version)

    def _send(
        self, uri: str, diagnostics: Sequence[types.Diagnostic], version: int | None = None
    ) -> None:
        params = types.PublishDiagnosticsParams(uri, diagnostics, version)
        self._editor.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _release(self, sent: _Sent) -> None:
        for news in sent.pulls:
            if not news.done():
                news.set_result(None)
