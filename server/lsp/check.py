"""Keeps one buffer checked. Everything here runs on the event loop."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TypeVar

from zhtypo.config.settings import Settings
from zhtypo.lsp import uris
from zhtypo.lsp.analysis import Analysis, Basis, Results, Scores
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.change import ends_in_pinyin
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.encoding import Encoding
from zhtypo.lsp.evidence import Evidence, Outlook
from zhtypo.lsp.models import Models
from zhtypo.lsp.outline import Excerpt, Outline
from zhtypo.lsp.progress import Progress
from zhtypo.lsp.related import Places
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.lsp.squiggles import Squiggle, merge
from zhtypo.lsp.unfinished import Draft
from zhtypo.lsp.workspace import Workspace
from zhtypo.project.index import Index
from zhtypo.project.project import Project
from zhtypo.prose import Document, Notice, Syntax, may_have_prose, syntax_for
from zhtypo.system.native import runtime_advice
from zhtypo.system.textfile import MAX_SIZE

log = logging.getLogger(__name__)
T = TypeVar("T")

#: Seconds between partial results: often enough to look alive.
INTERVAL = 0.25
#: Seconds of quiet before a long document is read in full, which nothing can interrupt. The
#: longer that took last time, the longer the rest.
REST, LONGEST_REST = 0.3, 2.0
#: Seconds after which letters at the cursor are a word and no longer half-typed pinyin.
COMPOSING = 5.0
#: Characters by which the writer must move for the order of the backlog to change.
SCREEN = 1000
#: Seconds for which a document that is opened waits for its project's index. That spares a small
#: project the squiggles that its other files would at once take back.
PATIENCE = 0.15


@dataclass(frozen=True, slots=True)
class Services:
    editor: Editor
    scheduler: Scheduler
    workspace: Workspace
    models: Models
    evidence: Evidence
    buffers: Mapping[str, Buffer]
    #: Called when the findings may have changed, or the check has ended.
    publish: Callable[[Buffer], None]


class Check:
    """Each edit cancels the running task, so a result is always for the current version."""

    def __init__(self, buffer: Buffer, services: Services) -> None:
        self._buffer = buffer
        self._services = services
        self._progress = Progress(services.editor, f"zhtypo：检查 {buffer.name}")
        self._scores: dict[str, Scores] = {}
        self._outline: Outline | None = None
        self._outlook: Outlook | None = None
        #: That of the last decision. None if there was nothing to decide.
        self._basis: Basis | None = None
        self._pausing, self._rest = False, REST
        #: Until then, the letters at the cursor may be half-typed pinyin.
        self._composing_until = 0.0
        #: From an edit until the writer saves, or asks for the result.
        self._typing = False
        #: The findings of the last whole reading, and those of them that wait for the writer.
        self._final: tuple[Squiggle, ...] = ()
        self._draft = Draft()
        #: Those of the last reading. While the writer types, a fence is just not closed yet, so a
        #: new notice is due only on opening and saving.
        self._notices: Sequence[Notice] = ()
        self._notices_due = True
        self._task = services.editor.spawn(self._run(edited=False))

    def edited(self) -> None:
        composing = ends_in_pinyin(self._buffer.snapshot.text, self._buffer.cursor)
        self._composing_until = monotonic() + COMPOSING if composing else 0
        self._typing = True
        self.restart(edited=True)

    def moved(self) -> None:
        if self._draft.waiting and not self._draft.has(self._buffer.focus):
            self.stop_typing()

    def saved(self) -> None:
        self.stop_typing()
        self._notices_due = True
        if self._buffer.decided and self._outline:
            self._show_notices()
            self._services.publish(self._buffer)

    def restart(self, *, edited: bool = False) -> None:
        """Only an edit is followed by a pause."""
        self._pausing, self._draft = edited, Draft()
        self._task.cancel()
        self._buffer.decided = False
        self._buffer.checked.clear()
        self._task = self._services.editor.spawn(self._run(edited=edited))

    def reconsider(self) -> None:
        """The other files have changed. A check that is running sees that for itself."""
        if self._buffer.checked.is_set() and self._basis:
            self._buffer.checked.clear()
            self._task = self._services.editor.spawn(self._run(edited=False, decided=True))

    async def finish_now(self) -> None:
        """Stops waiting for the writer to finish typing, and returns when the text is checked."""
        while not self._buffer.checked.is_set():
            if self._pausing or monotonic() < self._composing_until:
                self._composing_until = 0
                self.restart()
            await self._buffer.checked.wait()

    def close(self) -> None:
        self._task.cancel()
        self._buffer.found = self._buffer.squiggles = ()
        self._finish()

    def stop_typing(self) -> None:
        """Shows what was waiting for the writer to move on."""
        self._typing = False
        if self._draft.waiting:
            self._buffer.found, self._draft = self._final, Draft()
            self._services.publish(self._buffer)

    def _draft_in(self, document: Document, squiggles: Sequence[Squiggle]) -> Draft:
        buffer = self._buffer
        if not self._typing:
            return Draft()
        draft = Draft.at(buffer.cursor, document, squiggles, buffer.found)
        return draft if draft.has(buffer.focus) else Draft()

    async def _run(self, *, edited: bool, decided: bool = False) -> None:
        buffer = self._buffer
        try:
            if not decided:
                await self._pause_and_check(edited=edited)
            while not await self._evidence_holds():
                await self._pause_and_check(edited=False)
        except Exception as error:
            log.exception("Cannot check %s", buffer.uri)
            why = runtime_advice(error) or f"详见日志（{type(error).__name__}）"
            buffer.why_unchecked = f"无法检查 {buffer.name}，{why}"
            buffer.tell_once("failed", buffer.why_unchecked)
            buffer.found, self._basis, self._draft = (), None, Draft()
        self._finish()

    async def _evidence_holds(self) -> bool:
        """Whether the findings are those that the other files, as they now are, would give."""
        if not (self._outlook and self._basis):
            return True
        if not self._outlook.ready.is_set():
            self._report()
            await self._outlook.ready.wait()
        while self._basis and (view := self._outlook.view) is not self._basis.view:
            self._basis = await self._work(partial(self._basis.renewed, view), urgent=False)
        return self._basis is not None

    async def _pause_and_check(self, *, edited: bool) -> None:
        buffer = self._buffer
        started = monotonic()

        async def pause(settings: Settings) -> None:
            if edited:
                await asyncio.sleep(started + settings.delay / 1000 - monotonic())

        await pause(buffer.project.settings if buffer.project else Settings())
        buffer.why_unchecked = self._basis = None
        buffer.decided = False
        if project := await self._project_if_due():
            # The first Chinese in a document brings its settings.
            await pause(project.settings)
            await self._check(project, edited=edited)
        else:
            buffer.found, buffer.notices, self._scores, self._outline = (), (), {}, None
            self._notices_due = False

    async def _project_if_due(self) -> Project | None:
        """None if the document is not to be checked."""
        buffer = self._buffer
        source = buffer.snapshot.text
        if 4 * len(source) >= MAX_SIZE and Encoding.UTF8.width(source) >= MAX_SIZE:
            buffer.why_unchecked = f"{buffer.name} 已达 {MAX_SIZE // 10**6} MB 的上限，不作检查"
            buffer.tell_once("size", buffer.why_unchecked)
            return None
        buffer.told.discard("size")
        if not may_have_prose(source):
            self._services.workspace.forget(buffer.uri)
            return None
        buffer.project = project = await self._services.workspace.project_for(buffer.uri)
        self._services.workspace.tell_problems(buffer.uri, project.problems)
        # A cell is in its own language, whatever the notebook's file is.
        name = None if uris.is_cell(buffer.uri) else str(buffer.path or buffer.name)

        def look() -> tuple[Syntax, bool, Index | None]:
            skipped = bool(buffer.path and project.skips(buffer.path))
            index = None if skipped else evidence.indexes.of(project, buffer.path)
            return syntax_for(name, buffer.language), skipped, index

        evidence = self._services.evidence
        buffer.syntax, skipped, index = await self._services.scheduler.run(look, urgent=True)
        self._outlook = evidence.outlook(buffer, index)
        if skipped:
            buffer.why_unchecked = (
                f"{buffer.name} 不在检查之列：它已被设置排除，或是 zhtypo 的配置或词表"
            )
        return None if skipped else project

    async def _work(self, job: Callable[[], T], *, urgent: bool) -> T:
        return await self._services.scheduler.run(
            job, urgent=urgent, length=len(self._buffer.snapshot.text)
        )

    async def _check(self, project: Project, *, edited: bool) -> None:
        buffer = self._buffer
        run, source = self._work, buffer.snapshot.text
        read = partial(project.checker().read, syntax=buffer.syntax)
        if edited and buffer.is_long and self._outline:
            nearby = await run(partial(self._outline.reread, source, read), urgent=True)
            if nearby:
                await self._fill(project, nearby, urgent=True)
                await asyncio.sleep(self._rest)
                edited = False
        self._pausing = False
        # Lines out of context may pass for prose when they are data, so only this is final.
        whole = await run(
            partial(Excerpt.whole, source, read), urgent=edited and not buffer.is_long
        )
        final = tuple(await self._fill(project, whole, urgent=edited))
        if buffer.found != self._draft_in(whole.document, final).due(final) and whole.outline.texts:
            self._progress.end()
            await asyncio.sleep(self._composing_until - monotonic())
        self._final, self._draft = final, self._draft_in(whole.document, final)
        buffer.found, self._notices = self._draft.due(final), whole.document.notices
        self._show_notices()

    def _show_notices(self) -> None:
        shown = {each.offset for each in self._buffer.notices}
        self._buffer.notices = tuple(
            n for n in self._notices if self._notices_due or n.offset in shown
        )
        self._notices_due = False

    async def _fill(self, project: Project, excerpt: Excerpt, urgent: bool) -> Sequence[Squiggle]:
        """Scores the excerpt and shows results as they come. `urgent` is for the first of them."""
        buffer = self._buffer
        self._outline = excerpt.outline
        if not excerpt.outline.texts:
            return ()
        run, analysis = self._work, await self._analysis(project, excerpt)
        short = bool(excerpt.document.unread) or not buffer.is_long
        focus, is_first = buffer.focus, True
        pending = await run(partial(analysis.plan, focus), urgent=urgent and short)
        total, due = len(excerpt.document.sentences), 0 if urgent else monotonic() + INTERVAL
        while True:
            if pending and not urgent and abs(buffer.focus - focus) > SCREEN:
                focus, due = buffer.focus, 0
                pending = await run(partial(analysis.plan, focus), urgent=False)
            step = partial(analysis.score_some, pending, alone=urgent)
            if pending and not await run(step, urgent=urgent):
                buffer.tell_once("skipped", f"{buffer.name} 中有句子未能检查，详见日志")
            if pending and monotonic() < due:
                continue
            if self._outlook and not urgent and is_first:
                await self._outlook.wait(PATIENCE)
            # The other kinds take far longer than spelling, and do not wait for scores. So they
            # come after it, and only the first time and the last.
            started = monotonic()
            if urgent or pending:
                await self._decide(analysis, urgent=urgent and short, spelling_only=True)
                await asyncio.sleep(0)  # It is sent before more work competes with that.
            cost = monotonic() - started
            if is_first or not pending:
                is_first, results = False, await self._decide(analysis, urgent=urgent and short)
                if not pending:
                    return results.squiggles
            if not urgent and not excerpt.document.unread:
                self._progress.report(100 * (total - len(pending)) // total)
            # Deciding takes longer the longer the document is, so it gets a fixed share of time.
            urgent, due = False, monotonic() + max(INTERVAL, 5 * cost)

    async def _decide(
        self, analysis: Analysis, *, urgent: bool, spelling_only: bool = False
    ) -> Results:
        started, view = monotonic(), self._outlook.view if self._outlook else None
        job = partial(analysis.decide, self._places(), view, spelling_only)
        results = await self._work(job, urgent=urgent)
        if not (spelling_only or analysis.excerpt.document.unread):
            self._rest = min(max(REST, 2 * (monotonic() - started)), LONGEST_REST)
        self._basis = results.basis
        self._show(results, analysis.excerpt)
        return results

    def _places(self) -> Places:
        buffers = self._services.buffers.values()
        files = (each for each in buffers if not uris.is_cell(each.uri))
        opened = {each.path: (each.uri, each.snapshot) for each in files if each.path}
        return Places(self._buffer.uri, self._buffer.snapshot, opened)

    async def _analysis(self, project: Project, excerpt: Excerpt) -> Analysis:
        models = self._services.models
        model = await models.choose(self._buffer.uri, project.settings.model)
        scores = self._scores.get(model, {})
        self._scores = {model: scores}
        return Analysis(excerpt, project.checker(model), scores, models.recent)

    def _show(self, results: Results, excerpt: Excerpt) -> None:
        buffer = self._buffer
        undecided = list(results.undecided)
        if monotonic() < self._composing_until:
            spans = map(excerpt.outline.span, excerpt.document.indices)
            undecided += [(start, end) for start, end in spans if start < buffer.cursor <= end + 1]
        new = self._draft_in(excerpt.document, results.squiggles).due(results.squiggles)

        def can_judge(each: Squiggle) -> bool:
            tried = each.finding.kind.is_spelling or not results.spelling_only
            return tried and excerpt.can_judge(each)

        buffer.found = merge(buffer.found, new, undecided, can_judge)
        self._services.publish(buffer)

    def _report(self) -> None:
        self._pausing, self._buffer.decided = False, True
        self._progress.end()
        self._services.publish(self._buffer)

    def _finish(self) -> None:
        self._buffer.checked.set()
        self._report()
