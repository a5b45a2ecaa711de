"""`zhtypo correct`: opens the two ends, takes up an earlier run, and tells how it goes."""

import hashlib
import os
import stat
import sys
import time
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from zhtypo.cli.model import resolve_model
from zhtypo.cli.targets import overrides_of
from zhtypo.cli.terminal import say
from zhtypo.corpus.corrector import Corrector
from zhtypo.corpus.job import Job
from zhtypo.corpus.jsonl import JsonLines
from zhtypo.corpus.output import Output, State
from zhtypo.corpus.records import Lines
from zhtypo.corpus.source import Source
from zhtypo.corpus.tables import Table
from zhtypo.models.bert.install.store import ModelUnavailable
from zhtypo.project.projects import Projects
from zhtypo.system.cores import usable_cores
from zhtypo.system.language import tr
from zhtypo.system.paths import absolute, real
from zhtypo.system.problems import FileProblem, Problem

_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv"}
_DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;"}
#: Bad records that are named on a terminal. A log gets them all.
_SHOWN = 20
_LOG_SECONDS = 30


def correct(arguments: Namespace) -> int:
    try:
        with ExitStack() as stack:
            return _correct(arguments, stack)
    except (FileProblem, ModelUnavailable) as error:
        say(error)
        return 2


def _correct(arguments: Namespace, stack: ExitStack) -> int:
    path = None if arguments.input == "-" else Path(arguments.input)
    stream = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
    projects = Projects(overrides_of(arguments), Path.cwd(), origin=tr("the command line"))
    project = projects.for_path(absolute(path) if path else None)
    for problem in project.problems:
        say(problem)
    if project.problems:
        return 2
    output = _open_output(arguments, stream, stack)
    source = Source(stream, arguments.input, arguments.encoding)
    format, names = _format_name(arguments, source), arguments.field or ["text"]
    records = _records(arguments, source, format, names)
    corrector = Corrector(
        project.settings,
        project.terms,
        model=resolve_model(project.settings.model),
        min_confidence=arguments.min_confidence,
    )
    job = Job(corrector, source, records, (arguments.output or "").lower().endswith(".gz"))
    options = (format, sorted(names), source.encoding, arguments.edits, arguments.no_header)
    digest = hashlib.sha256(ascii((corrector.recipe, options)).encode()).hexdigest()
    state = State(digest, input_size=file.st_size if (file := _file_status(stream)) else None)
    report = stack.enter_context(closing(_Report(source.name, stream, state.input_size)))
    if isinstance(output, Output):
        if saved := output.claim(arguments.restart):
            state = _resumed(job, saved, state, output, report)
        output.open(state)
    pieces = job.run(state, arguments.jobs or usable_cores(), report.bad)
    for data in stack.enter_context(closing(pieces)):
        if isinstance(output, Output):
            output.write(data, state)
        else:
            output.write(data)
            output.flush()
        report.progress(state)
    if isinstance(output, Output):
        output.finish()
    for name in records.unseen() if state.records else ():
        report.say(Problem(source.name, tr("no record has {name}", name=name)))
    report.say(f"{_counts(state)} ({corrector.model})")
    return 1 if state.bad else 0


def _open_output(arguments: Namespace, stream: BinaryIO, stack: ExitStack) -> Output | BinaryIO:
    read = _file_status(stream)

    def refuse(written: os.stat_result | None) -> None:
        if read and written and os.path.samestat(read, written):
            raise FileProblem(arguments.input, tr("is the output too; name another file with -o"))

    if arguments.output in (None, "-"):
        refuse(_file_status(sys.stdout.buffer))
        return sys.stdout.buffer
    path = Path(arguments.output)
    if path.exists() and not path.is_file():  # A device or a pipe, which cannot be replaced.
        return stack.enter_context(path.open("wb"))
    output = Output(real(path))
    for each in (path, *output.files):
        refuse(each.stat() if each.exists() else None)
    if path.exists() and not arguments.force:
        raise FileProblem(path, tr("is already there; --force replaces it"))
    return stack.enter_context(closing(output))


def _file_status(stream: BinaryIO) -> os.stat_result | None:
    """None for a pipe or a terminal."""
    with suppress(OSError):
        if stat.S_ISREG((status := os.fstat(stream.fileno())).st_mode):
            return status
    return None


def _format_name(arguments: Namespace, source: Source) -> str:
    name = (arguments.output or "") if arguments.input == "-" else arguments.input
    if named := arguments.format or _FORMATS.get(Path(name.lower().removesuffix(".gz")).suffix):
        return str(named)
    first = "".join(source.peek(10)).lstrip()
    if first.startswith("{") and first[1:].lstrip().startswith('"'):
        return "jsonl"
    if not arguments.field:
        return "text"
    return "tsv" if "\t" in first.partition("\n")[0] else "csv"


def _records(arguments: Namespace, source: Source, format: str, names: list[str]) -> Lines:
    if format == "jsonl":
        return JsonLines(source, arguments.edits, names)
    if format != "text":
        return Table(source, arguments.edits, names, _DELIMITERS[format], not arguments.no_header)
    if arguments.field:
        raise FileProblem(source.name, tr("--field does not go with --format text"))
    return Lines(source, arguments.edits)


def _resumed(job: Job, saved: State, fresh: State, output: Output, report: "_Report") -> State:
    sizes = {saved.input_size, fresh.input_size} - {None}
    if saved.settings != fresh.settings:
        reason = tr("was begun with other settings, lists or model; use those, or --restart")
    elif len(sizes) > 1 or not job.skip(saved, report.progress):
        reason = tr("was begun on another input; give that one, or --restart")
    else:
        report.say(tr("going on after {count:,} records", count=saved.records))
        return saved
    raise FileProblem(output.folder, reason)


def _counts(state: State) -> str:
    return tr(
        "records: {records:,}, changed: {changed:,}, edits: {edits:,}, bad: {bad:,}",
        records=state.records,
        changed=state.changed,
        edits=state.edits,
        bad=state.bad,
    )


class _Report:
    """Progress is a bar on a terminal, and a line now and then in a log."""

    def __init__(self, name: str, stream: BinaryIO, size: int | None) -> None:
        self._name, self._stream, self._size = name, stream, size
        self._is_live = sys.stderr.isatty()
        self._bad = 0
        self._logged_at = time.monotonic()
        self._bar = tqdm(
            total=size,
            unit="B",
            unit_scale=True,
            leave=False,
            miniters=0,
            disable=not self._is_live,
        )

    def progress(self, state: State | None = None) -> None:
        done = self._stream.tell() if self._size else state.written if state else 0
        if state:
            self._bar.set_postfix_str(_counts(state), refresh=False)
        self._bar.update(done - self._bar.n)
        if state and not self._is_live and time.monotonic() - self._logged_at > _LOG_SECONDS:
            self._logged_at = time.monotonic()
            say((f"{done / self._size:.0%} " if self._size else "") + _counts(state))

    def bad(self, line: int, reason: str) -> None:
        self._bad += 1
        if self._bad <= _SHOWN or not self._is_live:
            self.say(Problem(f"{self._name}:{line}", tr("left as it is: {reason}", reason=reason)))
        elif self._bad == _SHOWN + 1:
            self.say(tr("there are more bad records; send stderr to a file to list them all"))

    def say(self, message: object) -> None:
        self._bar.clear()
        say(message)

    def close(self) -> None:
        self._bar.close()
