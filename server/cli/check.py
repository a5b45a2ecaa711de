"""`zhtypo check`: finds the files, checks them, acts on each, and sums up."""

import shutil
import signal
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from engine.baseline import Anchor, update_baseline
from engine.bert.store import ModelUnavailable
from engine.findings import Finding
from engine.fixes import apply_fixes, moved, safe_fixes
from engine.problems import FileProblem
from engine.project import Project
from engine.prose import may_have_prose, notices, syntax_for
from engine.textfile import LINE_END, MAX_SIZE, BinaryFile, rewrite
from server.cli.cache import Cache
from server.cli.diff import write_diff
from server.cli.documents import Document, Target, find_targets
from server.cli.interactive import Review
from server.cli.pipeline import Found, Pipeline
from server.cli.reports import open_report, rows_of
from server.cli.skipped import Reason, Skipped
from server.cli.terminal import Progress, counted, say
from server.cli.workers import WorkerDied, Workers
from server.cores import usable_cores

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
        self._review = Review() if arguments.interactive else None
        self._baselines: dict[Project, dict[str, set[Anchor]]] = {}
        self._counts: Counter[str] = Counter()
        self._errors: list[str] = []
        self._progress = Progress(0)
        self._skipped = Skipped(arguments.verbose)

    def run(self) -> int:
        arguments = self._arguments
        targets = find_targets(arguments, self.piped, self._skipped, self._error)
        if (self._edits or arguments.write_baseline) and any(t.project.problems for t in targets):
            say("nothing was changed: mend the settings first")
            return 2
        self._progress = Progress(len(targets))
        with (
            closing(Cache(enabled=not arguments.no_cache)) as cache,
            closing(Workers(arguments.jobs or usable_cores())) as workers,
            closing(self._progress),
        ):
            pipeline = Pipeline(cache, workers, self._progress.show)
            try:
                for document, found in pipeline.run(self._read(targets)):
                    self._progress.finish_file()
                    self._handle(document, found)
                    if self._review and self._review.ended:
                        break
                if arguments.write_baseline and "bert" in pipeline.models.values():
                    # The hook, and a machine without bert, use ngram, which finds other things.
                    for document, found in pipeline.run(self._reread(targets), "ngram"):
                        self._accept(document.target, [] if isinstance(found, Exception) else found)
            except (ModelUnavailable, WorkerDied) as error:
                self._error(error)
        self._write_baselines()
        self._report.close(self._errors)
        sys.stdout.flush()
        say(self._summary(sorted(set(pipeline.models.values()))))
        return 2 if self._errors else 1 if self._counts["failing"] else 0

    def _read(self, targets: Sequence[Target]) -> Iterator[Document]:
        for target in targets:
            try:
                yield Document(target, target.read(self._arguments.encoding))
            except FileProblem as error:
                self._progress.finish_file()
                is_office = target.path.suffix.lower() in _OFFICE.split()
                if isinstance(error, BinaryFile) and not target.named:
                    self._skipped.add(target.label, Reason.OFFICE if is_office else Reason.BINARY)
                else:
                    advice = "; save it as plain text first" * is_office
                    self._error(f"{target.label}: {error.problem.english}{advice}")

    def _reread(self, targets: Sequence[Target]) -> Iterator[Document]:
        for target in targets:
            with suppress(FileProblem):
                yield Document(target, target.read(self._arguments.encoding))

    def _accept(self, target: Target, found: Found) -> None:
        files = self._baselines.setdefault(target.project, {})
        anchors = files.setdefault(target.project.name_of(target.path), set())
        anchors.update(anchor for _, anchor in found)

    def _tell_unread(self, document: Document) -> None:
        text = document.file.text
        if may_have_prose(text):
            for notice in notices(text, syntax_for(str(document.target.path))):
                line = len(LINE_END.findall(text, 0, notice.offset)) + 1
                say(f"{document.target.label}:{line}: {notice.english}")

    def _handle(self, document: Document, found: Found | Exception) -> None:
        target = document.target
        if isinstance(found, Exception):
            self._error(f"{target.label}: could not be checked: {found}")
            return
        self._counts["files"] += 1
        self._tell_unread(document)
        if self._arguments.write_baseline:
            self._accept(target, found)
            self._counts["accepted"] += len(found)
            return
        if found and not self._arguments.no_baseline:
            accepted = target.project.accepts(target.path, [anchor for _, anchor in found])
            found = [each for each, hidden in zip(found, accepted, strict=True) if not hidden]
            self._counts["accepted"] += sum(accepted)
        text, found = self._edit(document, found) if self._edits else (document.file.text, found)
        findings = [finding for finding, _ in found]
        self._counts["findings"] += len(findings)
        self._counts["safe"] += sum(each.safe for each in findings)
        self._counts["failing"] += sum(map(target.project.settings.fails, findings))
        if self._arguments.diff:
            self._diff(document, findings)
        elif found:
            self._report.add(rows_of(target, text, found))

    def _edit(self, document: Document, found: Found) -> tuple[str, Found]:
        """The text as it now is, and the findings that are left, at their places in it."""
        target, file = document.target, document.file
        fixes = safe_fixes(finding for finding, _ in found) if self._arguments.fix else []
        left = [each for each in found if not (self._arguments.fix and each[0].safe)]
        if self._review:
            chosen, left = self._review.ask(document, left)
            fixes += chosen
        text = apply_fixes(file.text, fixes)
        try:
            if fixes and target.piped is not None:
                self.piped = file.encode(text, target.label)
            elif fixes:
                rewrite(target.path, file, text)
        except FileProblem as error:
            self._error(f"{target.label}: {error.problem.english}")
            return file.text, found
        self._counts["fixed"] += len(fixes)
        findings = moved([finding for finding, _ in left], fixes)
        return text, list(zip(findings, (anchor for _, anchor in left), strict=True))

    def _diff(self, document: Document, findings: Sequence[Finding]) -> None:
        if fixes := safe_fixes(findings):
            self._counts["failing"] += document.target.project.settings.fail_on != "never"
            try:
                write_diff(document, apply_fixes(document.file.text, fixes))
            except FileProblem as error:
                self._error(error)

    def _write_baselines(self) -> None:
        for project, files in self._baselines.items():
            try:
                path = project.baseline_file()
                gone = [name for name in project.baseline.entries if not project.has(name)]
                if path.exists() or any(files.values()):
                    update_baseline(path, dict.fromkeys(gone, ()) | files, replace=True)
                    say(f"wrote {path}")
            except FileProblem as error:
                self._error(error)

    def _summary(self, models: Sequence[str]) -> str:
        counts = self._counts
        findings, safe = counts["findings"], counts["safe"]
        if self._arguments.write_baseline:
            parts = []
        elif self._arguments.diff:
            parts = [f"{safe:,} to fix", f"{findings - safe:,} left for a person"]
        elif self._edits:
            parts = [f"{counts['fixed']:,} fixed", f"{findings:,} left for a person"]
        else:
            parts = [counted(findings, "finding") if findings else "no findings"]
            parts += [f"{safe:,} safe for --fix"] * (safe > 0)
        if counts["accepted"] or not parts:
            parts.append(f"{counts['accepted']:,} accepted in the baseline")
        parts += [counted(len(self._errors), "error")] * bool(self._errors)
        used = f"model {' and '.join(models)}" if models else "no model"
        files = counted(counts["files"], "file")
        return f"checked {files} with {used}: {', '.join(parts)}{self._skipped}"

    def _error(self, error: object) -> None:
        self._progress.wipe()
        self._errors.append(str(error))
        say(error)
