"""Keeps one buffer checked. Everything here runs on the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TypeVar

from zhtypo.config.settings import Settings
from zhtypo.lsp.analysis import Analysis, Basis, Results, Scores
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.display import Display
from zhtypo.lsp.outline import Excerpt, Outline
from zhtypo.lsp.progress import Progress
from zhtypo.lsp.services import Services
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.models.scoring import ScorerName
from zhtypo.project.project import Project
from zhtypo.system.native import runtime_advice

log = logging.getLogger(__name__)
T = TypeVar("T")

#: Seconds between partial results: often enough to look alive.
INTERVAL = 0.25
#: Seconds of quiet before a long document is read and decided on in full, which nothing can
#: interrupt: about twice as long as that takes, within these bounds.
REST_A_CHARACTER, LEAST_REST, LONGEST_REST = 5e-6, 0.3, 2.0
#: Characters by which the writer must move for the order of the backlog to change.
SCREEN = 1000
#: Seconds for which a document that is opened waits for its project's index. That spares a small
#: project the squiggles that its other files would at once take back.
PATIENCE = 0.15


class Check:
    """Each edit cancels the running task, so a result is always for the current version."""

    def __init__(self, buffer: Buffer, services: Services) -> None:
        self._buffer = buffer
        self._services = services
        self.display = Display(buffer, services.publish)
        self._progress = Progress(services.editor, f"zhtypo：检查 {buffer.name}")
        self._scores: dict[ScorerName, Scores] = {}
        self._outline: Outline | None = None
        #: That of the last decision. None if there was nothing to decide.
        self._basis: Basis | None = None
        self._pausing = False
        self._task = services.editor.spawn(self._run(edited=False))

    def restart(self, *, edited: bool = False) -> None:
        """Only an edit is followed by a pause."""
        self._pausing = edited
        self._task.cancel()
        self.display.outdate()
        self._buffer.checked.clear()
        self._task = self._services.editor.spawn(self._run(edited=edited))

    def reconsider(self) -> None:
        """The other files have changed. A check that is running sees that for itself."""
        if self._buffer.checked.is_set() and self._basis:
            self._buffer.checked.clear()
            self._task = self._services.editor.spawn(self._run(edited=False))

    async def finish_now(self) -> None:
        """Stops waiting for the writer to finish typing, and returns when the text is checked."""
        while not self._buffer.checked.is_set():
            if self._pausing or self.display.is_composing:
                self.display.stop_composing()
                self.restart()
            await self._buffer.checked.wait()

    def close(self) -> None:
        self._task.cancel()
        self._buffer.found = self._buffer.squiggles = ()
        self._buffer.checked.set()
        self._report()

    async def _run(self, *, edited: bool) -> None:
        buffer = self._buffer
        try:
            if not buffer.decided:
                await self._pause_and_check(edited=edited)
            while not await self._evidence_holds():
                buffer.decided = False
                await self._pause_and_check(edited=False)
        except Exception as error:
            log.exception("Cannot check %s", buffer.uri)
            why = runtime_advice(error) or f"详见日志（{type(error).__name__}）"
            buffer.why_unchecked = f"无法检查 {buffer.name}，{why}"
            buffer.tell_once("failed", buffer.why_unchecked)
            self._basis = None
            self.display.clear()
        buffer.checked.set()
        self._report()

    async def _evidence_holds(self) -> bool:
        """Whether the findings are those that the other files, as they now are, would give."""
        outlook = self._buffer.outlook
        if not (outlook and self._basis):
            return True
        self._report()
        await outlook.ready.wait()
        while self._basis and (view := outlook.view) is not self._basis.view:
            self._basis = await self._work(partial(self._basis.renewed, view), urgent=False)
        return self._basis is not None

    def _report(self) -> None:
        self._pausing, self._buffer.decided = False, True
        self._progress.end()
        self._services.publish(self._buffer)

    async def _pause_and_check(self, *, edited: bool) -> None:
        buffer, started = self._buffer, monotonic()

        async def pause(settings: Settings) -> None:
            if edited:
                await asyncio.sleep(started + settings.delay / 1000 - monotonic())

        await pause(buffer.project.settings if buffer.project else Settings())
        self._basis = None
        if project := await self._services.admit(buffer):
            # The first Chinese in a document brings its settings.
            await pause(project.settings)
            await self._check(project, edited=edited)
        else:
            self._scores, self._outline = {}, None
            self.display.clear()

    async def _work(self, job: Callable[[], T], *, urgent: bool, on: Excerpt | None = None) -> T:
        """The lines near an edit queue as a short document does."""
        length = 0 if on and on.document.unread else len(self._buffer.snapshot.text)
        return await self._services.scheduler.run(job, urgent=urgent, length=length)

    async def _check(self, project: Project, *, edited: bool) -> None:
        buffer = self._buffer
        run, source = self._work, buffer.snapshot.text
        read = partial(project.checker().read, syntax=buffer.syntax)
        if edited and buffer.is_long and self._outline:
            reread = partial(self._outline.reread, source, read, buffer.before_jump)
            if nearby := await run(reread, urgent=True):
                await self._fill(project, nearby, urgent=True)
                rest = REST_A_CHARACTER * len(source)
                await asyncio.sleep(min(max(rest, LEAST_REST), LONGEST_REST))
                edited = False
        self._pausing = False
        # Lines out of context may pass for prose when they are data, so only this is final.
        whole = await run(
            partial(Excerpt.whole, source, read), urgent=edited and not buffer.is_long
        )
        final = await self._fill(project, whole, urgent=edited)
        self._progress.end()
        await self.display.show_all(final, whole.document)

    async def _fill(self, project: Project, excerpt: Excerpt, urgent: bool) -> Sequence[Squiggle]:
        """Scores the excerpt and shows results as they come. `urgent` is for the first of them."""
        buffer = self._buffer
        self._outline, buffer.before_jump = excerpt.outline, None
        if not excerpt.outline.texts:
            return ()
        run, analysis = partial(self._work, on=excerpt), await self._analysis(project, excerpt)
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
            if buffer.outlook and not urgent and is_first:
                await buffer.outlook.wait(PATIENCE)
            # The other kinds take far longer than spelling, and do not wait for scores. So they
            # come after it, and only the first time and the last.
            started = monotonic()
            if urgent or pending:
                await self._decide(analysis, urgent=urgent and short, spelling_only=True)
                await asyncio.sleep(0)  # It is sent before more work competes with that.
            cost = monotonic() - started
            if is_first or not pending:
                # They weigh all of a long document, and the next edit must not wait for that.
                results = await self._decide(analysis, urgent=urgent and not buffer.is_long)
                is_first = False
                if not pending:
                    return results.squiggles
            if not urgent and not excerpt.document.unread:
                self._progress.report(100 * (total - len(pending)) // total)
            # Deciding takes longer the longer the document is, so it gets a fixed share of time.
            urgent, due = False, monotonic() + max(INTERVAL, 5 * cost)

    async def _decide(
        self, analysis: Analysis, *, urgent: bool, spelling_only: bool = False
    ) -> Results:
        buffer = self._buffer
        view = buffer.outlook.view if buffer.outlook else None
        places, pause = self._services.places(buffer), self._services.scheduler.pause
        job = partial(analysis.decide, places, view, spelling_only, pause)
        results = await self._work(job, urgent=urgent, on=analysis.excerpt)
        self._basis = results.basis
        self.display.show_some(results, analysis.excerpt)
        return results

    async def _analysis(self, project: Project, excerpt: Excerpt) -> Analysis:
        models = self._services.models
        model = await models.choose(self._buffer.uri, project.settings.model)
        checker = project.checker(model)
        scorer = checker.scorer(excerpt.outline.texts)
        scores = self._scores.get(scorer, {})
        self._scores = {scorer: scores}
        return Analysis(excerpt, checker, scorer, scores, models.recent)
