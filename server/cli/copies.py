"""`zhtypo annotate`: checks each file, and writes a marked-up copy of it."""

import os
import stat
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from zhtypo.cli.checking import open_pipeline
from zhtypo.cli.skipped import Skipped
from zhtypo.cli.targets import Input, Target, find_targets
from zhtypo.cli.terminal import Progress
from zhtypo.findings import Finding
from zhtypo.project.annotate import annotate, read_unmarked
from zhtypo.project.pipeline import Result
from zhtypo.prose.office import MAX_SIZE
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem, Problem, reason_for
from zhtypo.system.textfile import read_bytes

#: Goes before the extension in a copy's name.
_MARK = ".校对"


@dataclass(frozen=True, slots=True)
class _Job:
    data: bytes
    copy: Path


def write_copies(arguments: Namespace) -> int:
    return _Run(arguments).run()


class _Run:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._failed = False
        self._progress = Progress(0)

    def run(self) -> int:
        arguments = self._arguments
        targets = self._targets()
        if self._failed:
            return 2
        self._progress = Progress(len(targets))
        with open_pipeline(arguments, self._progress, self._error) as pipeline:
            # One file at a time, since each is held whole, with its pictures.
            for source, job in self._read(targets):
                for _, result in pipeline.run([source]):
                    self._progress.finish_file()
                    self._write(source, job, result)
        return 2 if self._failed else 0

    def _targets(self) -> list[Target]:
        names = self._arguments.paths
        for name in names:
            if name == "-" or os.path.isdir(name):  # noqa: PTH112 - Path.is_dir can raise.
                self._error(Problem(name, tr("is not a file; name the files, as with *.docx")))
                return []
        targets = find_targets(self._arguments, None, Skipped(False), self._error)
        # `*.docx` also names the copies from last time.
        copies = {_marked(each.path) for each in targets}
        targets = [each for each in targets if each.path not in copies]
        output = self._arguments.output
        if output and len(targets) > 1 and not _is_folder(output):
            self._error(Problem(output, tr("must be a folder, as there are several files")))
        return targets

    def _read(self, targets: Sequence[Target]) -> Iterator[tuple[Input, _Job]]:
        written: set[Path] = set()
        for target in targets:
            try:
                data = read_bytes(target.path, MAX_SIZE)
                text = read_unmarked(data, target.label)
                copy = self._copy_of(target)
                self._vet(copy, target, targets, written)
            except FileProblem as error:
                self._progress.finish_file()
                is_original = error.problem.where == str(target.path)
                self._error(Problem(target.label, error.problem.message) if is_original else error)
                continue
            written.add(copy)
            for notice in text.notices:
                self._progress.say(Problem(target.label, notice.message))
            yield Input(target, text), _Job(data, copy)

    def _copy_of(self, target: Target) -> Path:
        output, default = self._arguments.output, _marked(Path(target.label))
        if not output:
            return default
        return Path(output, default.name) if _is_folder(output) else Path(output)

    def _vet(
        self, copy: Path, target: Target, targets: Sequence[Target], written: set[Path]
    ) -> None:
        where, suffix = copy.as_posix(), target.path.suffix.lower()
        if copy.suffix.lower() != suffix:
            raise FileProblem(
                where, tr("must end in {suffix}, as its original does", suffix=suffix)
            )
        if copy in written:
            raise FileProblem(where, tr("would be the copy of two files; annotate them apart"))
        if any(_is_same(copy, each.path) for each in targets):
            raise FileProblem(where, tr("is an original, which is never changed"))
        if os.path.lexists(copy) and not self._arguments.force:
            raise _already_there(copy)

    def _write(self, source: Input, job: _Job, result: Result | Exception) -> None:
        target = source.target
        if isinstance(result, Exception):
            self._error(Problem(target.label, tr("could not be checked: {error}", error=result)))
            return
        findings = result.findings
        if not self._arguments.no_baseline:
            findings = _unaccepted(target, findings)
        try:
            marked = annotate(job.data, target.label, findings, unmarked=True)
            _create(job.copy, marked, target.path, self._arguments.force)
        except FileProblem as error:
            self._error(error)
            return
        path, count = job.copy.as_posix(), len(findings)
        if findings and marked == job.data:
            self._progress.say(tr("wrote {path}; every finding was marked already", path=path))
        else:
            self._progress.say(tr("wrote {path}; findings: {count:,}", path=path, count=count))

    def _error(self, error: object) -> None:
        self._failed = True
        self._progress.say(error)


def _marked(path: Path) -> Path:
    return path.with_name(f"{path.stem}{_MARK}{path.suffix}")


def _unaccepted(target: Target, findings: Sequence[Finding]) -> list[Finding]:
    """What was accepted for an original is accepted for its copy."""
    path = target.path
    original = path.with_name(path.stem.removesuffix(_MARK) + path.suffix)
    left = {each.start for each in target.project.unaccepted(original, findings)}
    return [each for each in target.project.unaccepted(path, findings) if each.start in left]


def _is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _already_there(copy: Path) -> FileProblem:
    return FileProblem(copy.as_posix(), tr("is already there; --force overwrites it"))


def _create(copy: Path, data: bytes, original: Path, force: bool) -> None:
    """The copy appears whole or not at all, and is no more open to others than its original."""
    draft = copy.with_name(f".zhtypo-{os.urandom(6).hex()}.tmp")
    try:
        mode = original.stat().st_mode & 0o666 | stat.S_IWUSR
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if os.path.lexists(copy) and not force:
                raise _already_there(copy)
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        failure, reason = tr("cannot be written"), reason_for(error)
        if isinstance(error, PermissionError) and os.path.lexists(copy):
            reason = tr("{reason}; close it if it is open in another program", reason=reason)
        message = tr("{failure}: {reason}", failure=failure, reason=reason)
        raise FileProblem(copy.as_posix(), message) from error
