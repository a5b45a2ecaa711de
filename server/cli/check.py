"""`zhtypo check`: finds the files, checks them, acts on each, and sums up."""

import shutil
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from zhtypo.cli.diff import write_diff
from zhtypo.cli.interactive import Questions
from zhtypo.cli.model import resolve_model
from zhtypo.cli.reports import open_report, rows_of
from zhtypo.cli.skipped import Skipped
from zhtypo.cli.tally import Tally
from zhtypo.cli.targets import Input, Target, find_targets
from zhtypo.cli.terminal import Progress, say
from zhtypo.findings import Anchor, Finding
from zhtypo.models.bert.install.store import ModelUnavailable
from zhtypo.project.baseline import update_baseline
from zhtypo.project.cache import Cache
from zhtypo.project.fixes import apply_fixes, first_fixes, moved
from zhtypo.project.pipeline import Pipeline, Result
from zhtypo.project.project import Project
from zhtypo.project.walk import Reason
from zhtypo.project.workers import WorkerDied, Workers
from zhtypo.system.cores import usable_cores
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem, Problem
from zhtypo.system.textfile import LINE_END, MAX_SIZE, BinaryFile, rewrite

_OFFICE = ".doc .docx .docm .dotx .wps .odt .pdf .ppt .pptx .xls .xlsx .epub"


def check(arguments: Namespace) -> int:
    # Unwinding removes a half-written file, which the default action would leave.
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) is signal.SIG_DFL:
            signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
    piped = sys.stdin.buffer.read(MAX_SIZE) if arguments.paths == ["-"] else None
    run = _Run(arguments, piped)
    try:
        return run.run()
    finally:
        # As a filter, whatever went wrong: an editor replaces its buffer with this.
        if arguments.fix and run.piped is not None:
            sys.stdout.buffer.write(run.piped)
            if len(piped or b"") == MAX_SIZE:
                shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)


class _Run:
    def __init__(self, arguments: Namespace, piped: bytes | None) -> None:
        #: Standard input, with the fixes once they are made.
        self.piped = piped
        self._arguments = arguments
        self._edits = arguments.fix or arguments.interactive
        stream = sys.stderr if arguments.fix and piped is not None else sys.stdout
        self._report = open_report("summary" if arguments.summary else arguments.format, stream)
        self._questions = Questions() if arguments.interactive else None
        self._baselines: dict[Project, dict[str, set[Anchor]]] = {}
        self._tally = Tally()
        self._errors: list[str] = []
        self._progress = Progress(0)
        self._skipped = Skipped(arguments.verbose)

    def run(self) -> int:
        arguments = self._arguments
        targets = find_targets(arguments, self.piped, self._skipped, self._error)
        if (self._edits or arguments.write_baseline) and any(t.project.problems for t in targets):
            say(tr("nothing was changed: mend the settings first"))
            return 2
        self._progress = Progress(len(targets))
        with (
            closing(Cache(not arguments.no_cache, say)) as cache,
            closing(Workers(arguments.jobs or usable_cores())) as workers,
            closing(self._progress),
        ):
            pipeline = Pipeline(cache, workers, resolve_model, self._progress.show)
            try:
                for source, result in pipeline.run(self._read(targets)):
                    self._progress.finish_file()
                    self._handle(source, result)
                    if self._questions and self._questions.ended:
                        break
                if arguments.write_baseline and "bert" in pipeline.models.values():
                    # The hook, and a machine without bert, use ngram, which finds other things.
                    for source, result in pipeline.run(self._reread(targets), "ngram"):
                        self._accept(
                            source, () if isinstance(result, Exception) else result.findings
                        )
            except (ModelUnavailable, WorkerDied) as error:
                self._error(error)
        self._write_baselines()
        self._report.close(self._errors)
        sys.stdout.flush()
        models = sorted(set(pipeline.models.values()))
        say(f"{self._tally.line(arguments, models, len(self._errors))}{self._skipped}")
        return 2 if self._errors else 1 if self._tally.failing else 0

    def _read(self, targets: Sequence[Target]) -> Iterator[Input]:
        for target in targets:
            try:
                yield Input(target, target.read(self._arguments.encoding))
            except FileProblem as error:
                self._progress.finish_file()
                is_office = target.path.suffix.lower() in _OFFICE.split()
                if isinstance(error, BinaryFile) and not target.named:
                    self._skipped.add(target.label, Reason.OFFICE if is_office else Reason.BINARY)
                elif is_office:
                    message = tr(
                        "{reason}; save it as plain text first", reason=error.problem.message
                    )
                    self._error(Problem(target.label, message))
                else:
                    self._error(Problem(target.label, error.problem.message))

    def _reread(self, targets: Sequence[Target]) -> Iterator[Input]:
        for target in targets:
            with suppress(FileProblem):
                yield Input(target, target.read(self._arguments.encoding))

    def _accept(self, source: Input, findings: Sequence[Finding]) -> None:
        files = self._baselines.setdefault(source.project, {})
        anchors = files.setdefault(source.project.name_of(source.path), set())
        anchors.update(each.anchor for each in findings)

    def _handle(self, source: Input, result: Result | Exception) -> None:
        target = source.target
        if isinstance(result, Exception):
            self._error(Problem(target.label, tr("could not be checked: {error}", error=result)))
            return
        self._tally.files += 1
        for notice in result.notices:
            line = len(LINE_END.findall(source.text, 0, notice.offset)) + 1
            say(Problem(f"{target.label}:{line}", notice.message))
        text, findings = source.text, result.findings
        if self._arguments.write_baseline:
            self._accept(source, findings)
            self._tally.accepted += len(findings)
            return
        if not self._arguments.no_baseline:
            findings = target.project.unaccepted(target.path, findings)
            self._tally.accepted += len(result.findings) - len(findings)
        if self._edits:
            text, findings = self._edit(source, findings)
        self._tally.findings += len(findings)
        self._tally.fixable += len(self._fixes(findings))
        self._tally.failing += sum(map(target.project.settings.fails, findings))
        if self._arguments.diff:
            self._diff(source, findings)
        elif findings:
            self._report.add(rows_of(target, text, findings))

    def _fixes(self, findings: Sequence[Finding]) -> list[tuple[Finding, str]]:
        return first_fixes(findings, self._arguments.unsafe_fixes)

    def _edit(self, source: Input, findings: Sequence[Finding]) -> tuple[str, Sequence[Finding]]:
        """The text as it now is, and the findings that are left, at their places in it."""
        target, file = source.target, source.file
        fixes = self._fixes(findings) if self._arguments.fix else []
        fixed = {finding.start for finding, _ in fixes}
        left = [each for each in findings if each.start not in fixed]
        if self._questions:
            chosen, left = self._questions.ask(source, left)
            fixes += chosen
        text = apply_fixes(file.text, fixes)
        try:
            if fixes and target.piped is not None:
                self.piped = file.encode(text, target.label)
            elif fixes:
                rewrite(target.path, file, text)
        except FileProblem as error:
            self._error(Problem(target.label, error.problem.message))
            return file.text, findings
        self._tally.fixed += len(fixes)
        return text, moved(left, fixes)

    def _diff(self, source: Input, findings: Sequence[Finding]) -> None:
        if fixes := self._fixes(findings):
            self._tally.failing += source.project.settings.fail_on != "never"
            try:
                write_diff(source, apply_fixes(source.text, fixes))
            except FileProblem as error:
                self._error(error)

    def _write_baselines(self) -> None:
        for project, files in self._baselines.items():
            try:
                path = project.baseline_file()
                gone = [name for name in project.baseline.entries if not project.has(name)]
                if path.exists() or any(files.values()):
                    update_baseline(path, dict.fromkeys(gone, ()) | files, replace=True)
                    say(tr("wrote {path}", path=path))
            except FileProblem as error:
                self._error(error)

    def _error(self, error: object) -> None:
        self._progress.wipe()
        self._errors.append(str(error))
        say(error)
