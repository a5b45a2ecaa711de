"""Keeps one open document checked. Everything here runs on the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import TypeVar

from lsprotocol import types

from zhtypo.config.settings import Settings
from zhtypo.lsp import uris
from zhtypo.lsp.analysis import Analysis, Scores, Verdict
from zhtypo.lsp.change import ends_in_pinyin
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.encoding import Encoding
from zhtypo.lsp.ignores import Pin
from zhtypo.lsp.models import Models
from zhtypo.lsp.outline import WINDOW, Excerpt, Outline
from zhtypo.lsp.progress import Progress
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.squiggles import Squiggle, follow, merge
from zhtypo.lsp.workspace import Workspace
from zhtypo.project.project import Project
from zhtypo.prose import PLAIN, Notice, Syntax, may_have_prose, read_document, syntax_for
from zhtypo.prose.directives import Insertion, disable_line_edit
from zhtypo.system.native import runtime_advice
from zhtypo.system.textfile import MAX_SIZE

log = logging.getLogger(__name__)
T = TypeVar("T")

#: Seconds between partial results: often enough to look alive.
INTERVAL = 0.25
#: Seconds of quiet before a long document is read in full, which nothing can interrupt.
REST = 0.3
#: Seconds after which letters at the cursor are a word and no longer half-typed pinyin.
COMPOSING = 5.0
#: Characters by which the writer must move for the order of the backlog to change.
SCREEN = 1000


@dataclass(frozen=True, slots=True)
class Services:
    editor: Editor
    scheduler: Scheduler
    workspace: Workspace
    models: Models
    #: Called when the findings may have changed, or the check has ended.
    publish: Callable[["Buffer"], None]


class Buffer:
    """Each edit cancels the running check, so a result is always for the current version."""

    def __init__(self, item: types.TextDocumentItem, services: Services) -> None:
        self.uri = item.uri
        self.name = uris.file_name(item.uri) or item.uri
        self.path = uris.local_path(item.uri)
        self.document = Snapshot.of(item.text, item.version, services.editor.encoding)
        self.found: tuple[Squiggle, ...] = ()
        self.pins: list[Pin] = []
        #: Those of `found` that are not ignored. `publish` keeps it up to date.
        self.squiggles: tuple[Squiggle, ...] = ()
        #: Where an unclosed fence or comment hides Chinese. While the writer types, it is just not
        #: closed yet, so a new one shows only on opening and saving.
        self.notices: tuple[Notice, ...] = ()
        #: Why the document was not read, in words for the writer.
        self.unread: str | None = None
        #: Set while these are the final word on `document`.
        self.checked = asyncio.Event()
        #: Both are known by the time that there is a squiggle.
        self.project: Project | None = None
        self.syntax: Syntax = PLAIN

        self._services = services
        self._language = str(getattr(item.language_id, "value", item.language_id))
        self._progress = Progress(services.editor, f"zhtypo：检查 {self.name}")
        self._scores: dict[str, Scores] = {}
        self._outline: Outline | None = None
        self._cursor = 0
        #: Where the writer was last known to be. Sentences are scored from there outwards.
        self._focus = 0
        self._pausing = False
        self._composed_at = 0.0
        self._told: set[str] = set()
        self._notices_due = True
        self._hidden: Sequence[Notice] = ()
        self._last_comment: tuple[Snapshot, int, asyncio.Task[Insertion | None]] | None = None
        self._task = services.editor.spawn(self._run(edited=False))

    @property
    def is_long(self) -> bool:
        return len(self.document.text) > WINDOW

    def edit(self, changes: Sequence[types.TextDocumentContentChangeEvent], version: int) -> None:
        for event in changes or [types.TextDocumentContentChangeWholeDocument(self.document.text)]:
            self.document, change = self.document.changed(event, version)
            if change.text or change.start < change.end:
                self.found = follow(self.found, change)
                for pin in self.pins:
                    pin.follow(change)
                self.notices = tuple(
                    replace(each, offset=each.offset + change.growth)
                    if each.offset >= change.end
                    else each
                    for each in self.notices
                    if not change.start <= each.offset < change.end
                )
                self._cursor = self._focus = change.new_end
        composing = ends_in_pinyin(self.document.text, self._cursor)
        self._composed_at = monotonic() + COMPOSING if composing else 0
        self.restart(edited=True)

    def saved(self) -> None:
        self._notices_due = True
        if self.checked.is_set() and self._outline:
            self._show_notices()
            self._services.publish(self)

    async def disabling_comment(self, offset: int) -> Insertion | None:
        """It takes reading the whole text again, so the last answer is kept."""
        document, last = self.document, self._last_comment
        if last is None or last[0] is not document or last[1] != offset:
            job = partial(disable_line_edit, document.text, offset, self.syntax)
            task = self._services.editor.spawn(self._work(job, urgent=not self.is_long))
            last = self._last_comment = document, offset, task
        return await asyncio.shield(last[2])

    def look_at(self, where: types.Range) -> None:
        """LSP does not say what is on screen, but editors ask for actions where the cursor is."""
        self._focus, _ = self.document.span(where)

    def restart(self, *, edited: bool = False) -> None:
        """Only an edit is followed by a pause."""
        self._pausing = edited
        self._task.cancel()
        self.checked.clear()
        self._task = self._services.editor.spawn(self._run(edited=edited))

    async def finish_now(self) -> None:
        """Stops waiting for the writer to finish typing, and returns when the text is checked."""
        while not self.checked.is_set():
            if self._pausing or monotonic() < self._composed_at:
                self._composed_at = 0
                self.restart()
            await self.checked.wait()

    def tell_once(self, topic: str, message: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self._services.editor.show(message)

    def close(self) -> None:
        self._task.cancel()
        self.found = self.squiggles = ()
        self._finish()

    async def _run(self, *, edited: bool) -> None:
        try:
            await self._pause_and_check(edited=edited)
        except Exception as error:
            log.exception("Cannot check %s", self.uri)
            why = runtime_advice(error) or f"详见日志（{type(error).__name__}）"
            self.unread = f"无法检查 {self.name}，{why}"
            self.tell_once("failed", self.unread)
            self.found = ()
        self._finish()

    async def _pause_and_check(self, *, edited: bool) -> None:
        started = monotonic()

        async def pause(settings: Settings) -> None:
            if edited:
                await asyncio.sleep(started + settings.delay / 1000 - monotonic())

        await pause(self.project.settings if self.project else Settings())
        self.unread = None
        if project := await self._project_if_due():
            # The first Chinese in a document brings its settings.
            await pause(project.settings)
            await self._check(project, edited=edited)
        else:
            self.found, self.notices, self._scores, self._outline = (), (), {}, None
            self._notices_due = False

    async def _project_if_due(self) -> Project | None:
        """None if the document is not to be checked."""
        source = self.document.text
        if 4 * len(source) >= MAX_SIZE and Encoding.UTF8.width(source) >= MAX_SIZE:
            self.unread = f"{self.name} 已达 {MAX_SIZE // 10**6} MB 的上限，不作检查"
            self.tell_once("size", self.unread)
            return None
        self._told.discard("size")
        if not may_have_prose(source):
            self._services.workspace.forget(self.uri)
            return None
        self.project = project = await self._services.workspace.project_for(self.uri)
        self._services.workspace.tell_problems(self.uri, project.problems)
        # A cell is in its own language, whatever the notebook's file is.
        name = None if uris.is_cell(self.uri) else str(self.path or self.name)

        def look() -> tuple[Syntax, bool]:
            return syntax_for(name, self._language), bool(self.path and project.skips(self.path))

        self.syntax, skipped = await self._services.scheduler.run(look, urgent=True)
        if skipped:
            self.unread = f"{self.name} 不在检查之列：它已被设置排除，或是 zhtypo 的配置或词表"
        return None if skipped else project

    async def _work(self, job: Callable[[], T], *, urgent: bool) -> T:
        return await self._services.scheduler.run(
            job, urgent=urgent, length=len(self.document.text)
        )

    async def _check(self, project: Project, *, edited: bool) -> None:
        run, source = self._work, self.document.text
        read = partial(read_document, syntax=self.syntax, strings=project.settings.strings)
        if edited and self.is_long and self._outline:
            nearby = await run(partial(self._outline.reread, source, read), urgent=True)
            if nearby:
                await self._fill(project, nearby, urgent=True)
                await asyncio.sleep(REST)
                edited = False
        self._pausing = False
        whole = await run(partial(Excerpt.whole, source, read), urgent=edited and not self.is_long)
        final = tuple(await self._fill(project, whole, urgent=edited))
        if self.found != final and whole.document.sentences:
            self._progress.end()
            await asyncio.sleep(self._composed_at - monotonic())
        self.found, self._hidden = final, whole.document.notices
        self._show_notices()

    def _show_notices(self) -> None:
        shown = {each.offset for each in self.notices}
        self.notices = tuple(n for n in self._hidden if self._notices_due or n.offset in shown)
        self._notices_due = False

    async def _fill(self, project: Project, excerpt: Excerpt, urgent: bool) -> Sequence[Squiggle]:
        """Scores the excerpt and shows results as they come. `urgent` is for the first of them."""
        self._outline = excerpt.outline
        if not excerpt.outline.texts:
            return ()
        run, analysis = self._work, await self._analysis(project, excerpt)
        short = bool(excerpt.document.unread) or not self.is_long
        focus = self._focus
        pending = await run(partial(analysis.plan, focus), urgent=urgent and short)
        total, due = len(excerpt.document.sentences), 0 if urgent else monotonic() + INTERVAL
        while True:
            if pending and not urgent and abs(self._focus - focus) > SCREEN:
                focus, due = self._focus, 0
                pending = await run(partial(analysis.plan, focus), urgent=False)
            step = partial(analysis.score_some, pending, alone=urgent)
            if pending and not await run(step, urgent=urgent):
                self.tell_once("skipped", f"{self.name} 中有句子未能检查，详见日志")
            if pending and monotonic() < due:
                continue
            started = monotonic()
            verdict = await run(analysis.decide, urgent=urgent and short)
            self._show(verdict, excerpt)
            if not pending:
                return verdict.squiggles
            if not urgent and not excerpt.document.unread:
                self._progress.report(100 * (total - len(pending)) // total)
            # Deciding takes longer the longer the document is, so it gets a fixed share of time.
            urgent, due = False, monotonic() + max(INTERVAL, 5 * (monotonic() - started))

    async def _analysis(self, project: Project, excerpt: Excerpt) -> Analysis:
        models = self._services.models
        model = await models.choose(self.uri, project.settings.model)
        scores = self._scores.get(model, {})
        self._scores = {model: scores}
        return Analysis(excerpt, project.checker(model), scores, models.recent)

    def _show(self, verdict: Verdict, excerpt: Excerpt) -> None:
        undecided = list(verdict.undecided)
        if monotonic() < self._composed_at:
            spans = map(excerpt.outline.span, excerpt.document.indices)
            undecided += [(start, end) for start, end in spans if start < self._cursor <= end + 1]
        self.found = merge(self.found, verdict.squiggles, undecided)
        self._services.publish(self)

    def _finish(self) -> None:
        self._pausing = False
        self._progress.end()
        self.checked.set()
        self._services.publish(self)
