"""`zhtypo check`: finds the files, checks them, acts on each, and sums up."""

import shutil
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import StringIO

from zhtypo.cli.checking import open_pipeline
from zhtypo.cli.diff import write_diff
from zhtypo.cli.interactive import Questions
from zhtypo.cli.reports import open_report, rows_of
from zhtypo.cli.skipped import Skipped
from zhtypo.cli.tally import Tally
from zhtypo.cli.targets import Input, Target, find_targets
from zhtypo.cli.terminal import Progress, say
from zhtypo.findings import Anchor, Finding
from zhtypo.project.baseline import update_baseline
from zhtypo.project.fixes import apply_fixes, first_fixes, moved
from zhtypo.project.pipeline import Pipeline, Result
from zhtypo.project.project import Project
from zhtypo.project.walk import Reason
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem, Problem
from zhtypo.system.textfile import LINE_END, MAX_SIZE, BinaryFile, TextFile, read_bytes, rewrite

_Checked = tuple[Input, Sequence[Finding]]
_Fix = tuple[Finding, str]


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
        self._saved = StringIO(newline="") if arguments.output else None
        name = "summary" if arguments.summary else arguments.format
        self._report = open_report(name, self._saved or stream)
        self._baselines: dict[Project, dict[str, set[Anchor]]] = {}
        self._tally = Tally()
        self._errors: list[str] = []
        self._progress = Progress(0)
        self._skipped = Skipped(arguments.verbose)

    def run(self) -> int:
        arguments = self._arguments
        targets = find_targets(arguments, self.piped, self._skipped, self._error)
        targets = [each for each in targets if each.path != arguments.output]
        if (self._edits or arguments.write_baseline) and any(t.project.problems for t in targets):
            say(tr("nothing was changed: mend the settings first"))
            return 2
        self._progress = Progress(len(targets))
        with open_pipeline(arguments, self._progress, self._error) as pipeline:
            self._check(pipeline, targets)
        self._write_baselines()
        self._report.close(self._errors)
        if self._saved:
            arguments.output.write_bytes(self._saved.getvalue().encode())
        sys.stdout.flush()
        models = sorted(set(pipeline.models.values()))
        say(f"{self._tally.line(arguments, models, len(self._errors))}{self._skipped}")
        return 2 if self._errors else 1 if self._tally.failing else 0

    def _check(self, pipeline: Pipeline, targets: Sequence[Target]) -> None:
        checked = self._checked(pipeline.run(self._read(targets)))
        if self._arguments.write_baseline:
            for source, findings in checked:
                self._accept(source, findings)
                self._tally.accepted += len(findings)
            if "bert" in pipeline.models.values():
                # The hook, and a machine without bert, use ngram, which finds other things.
                for source, result in pipeline.run(self._reread(targets), "ngram"):
                    self._accept(source, () if isinstance(result, Exception) else result.findings)
            return
        reported = ((source, self._reported(source, findings)) for source, findings in checked)
        if self._arguments.interactive:
            self._ask(reported)
            return
        for source, findings in reported:
            self._act(source, findings)

    def _read(self, targets: Sequence[Target]) -> Iterator[Input]:
        for target in targets:
            try:
                yield target.read(self._arguments.encoding)
            except FileProblem as error:
                self._progress.finish_file()
                if isinstance(error, BinaryFile) and not target.named:
                    self._skipped.add(target.label, Reason.BINARY)
                else:
                    self._error(Problem(target.label, error.problem.message))

    def _reread(self, targets: Sequence[Target]) -> Iterator[Input]:
        for target in targets:
            with suppress(FileProblem):
                yield target.read(self._arguments.encoding)

    def _checked(self, results: Iterable[tuple[Input, Result | Exception]]) -> Iterator[_Checked]:
        """Tells of the files, and the parts of files, that could not be checked."""
        for source, result in results:
            self._progress.finish_file()
            label, file = source.target.label, source.file
            if isinstance(result, Exception):
                self._error(Problem(label, tr("could not be checked: {error}", error=result)))
                continue
            self._tally.files += 1
            for notice in result.notices:
                line = len(LINE_END.findall(source.text, 0, notice.offset)) + 1
                say(Problem(f"{label}:{line}", notice.message))
            if isinstance(file, TextFile):
                yield source, result.findings
                continue
            for unread in file.notices:
                say(Problem(label, unread.message))
            yield source, [replace(each, safe=False) for each in result.findings]

    def _accept(self, source: Input, findings: Sequence[Finding]) -> None:
        files = self._baselines.setdefault(source.project, {})
        anchors = files.setdefault(source.project.name_of(source.path), set())
        anchors.update(each.anchor for each in findings)

    def _reported(self, source: Input, findings: Sequence[Finding]) -> Sequence[Finding]:
        def wanted(some: Sequence[Finding]) -> list[Finding]:
            return [f for f in some if not source.wanted or source.wanted.overlap(f.start, f.end)]

        if self._arguments.no_baseline:
            return wanted(findings)
        new = wanted(source.project.unaccepted(source.path, findings))
        self._tally.accepted += len(wanted(findings)) - len(new)
        return new

    def _ask(self, reported: Iterator[_Checked]) -> None:
        def is_asked(source: Input, finding: Finding) -> bool:
            is_fixed = self._arguments.fix and self._fixes(source, [finding])
            return isinstance(source.file, TextFile) and not is_fixed

        questions = Questions(is_asked)
        try:
            questions.ask(reported)
        finally:  # The answers are kept, whatever ended the questions.
            for file in questions.files:
                fixes, left = questions.outcome(file, self._error)
                self._act(file.source, left, fixes)

    def _act(self, source: Input, findings: Sequence[Finding], chosen: Sequence[_Fix] = ()) -> None:
        """Fixes what is to be fixed, and reports the rest."""
        arguments, file, text = self._arguments, source.file, source.text
        fixes = [*chosen, *(self._fixes(source, findings) if arguments.fix else ())]
        if fixes and isinstance(file, TextFile):
            text, findings = self._fix(source.target, file, findings, fixes)
        elif findings and (self._edits or arguments.diff) and not isinstance(file, TextFile):
            advice = tr("is not changed; `zhtypo annotate` marks up a copy of a Word or PDF file")
            say(Problem(source.target.label, advice))
        fixable = self._fixes(source, findings)
        self._tally.findings += len(findings)
        self._tally.fixable += len(fixable)
        self._tally.failing += sum(map(source.project.settings.fails, findings))
        if not arguments.diff:
            if findings:
                self._report.add(rows_of(source, text, findings))
        elif fixable and isinstance(file, TextFile):
            self._tally.failing += source.project.settings.fail_on != "never"
            try:
                write_diff(file, source.target.label, apply_fixes(text, fixable))
            except FileProblem as error:
                self._error(error)
        sys.stdout.flush()

    def _fixes(self, source: Input, findings: Sequence[Finding]) -> list[_Fix]:
        is_text = isinstance(source.file, TextFile)
        return first_fixes(findings, self._arguments.unsafe_fixes) if is_text else []

    def _fix(
        self, target: Target, file: TextFile, findings: Sequence[Finding], fixes: Sequence[_Fix]
    ) -> tuple[str, Sequence[Finding]]:
        """The text as it now is, and the findings that are left, at their places in it."""
        text = apply_fixes(file.text, fixes)
        try:
            if target.piped is not None:
                self.piped = file.encode(text, target.label)
            elif self._arguments.staged and read_bytes(target.path, MAX_SIZE) != file.data:
                raise FileProblem(
                    target.label, tr("left alone, as it has changes that are not staged")
                )
            else:
                rewrite(target.path, file, text)
        except FileProblem as error:
            self._error(Problem(target.label, error.problem.message))
            return file.text, findings
        self._tally.fixed += len(fixes)
        fixed = {finding.start for finding, _ in fixes}
        return text, moved((each for each in findings if each.start not in fixed), fixes)

    def _write_baselines(self) -> None:
        for project, files in self._baselines.items():
            try:
                path = project.baseline_file()
                gone = [name for name in project.baseline.entries if project.baseline.is_gone(name)]
                if path.exists() or any(files.values()):
                    update_baseline(path, dict.fromkeys(gone, ()) | files, replace=True)
                    say(tr("wrote {path}", path=path))
            except FileProblem as error:
                self._error(error)

    def _error(self, error: object) -> None:
        self._errors.append(str(error))
        self._progress.say(error)
