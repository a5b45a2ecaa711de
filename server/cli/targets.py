"""From the command line's paths to files, each under its own project's rules."""

import glob
import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from zhtypo.cli.skipped import Skipped
from zhtypo.config.settings import FIELDS
from zhtypo.project.changes import Changes
from zhtypo.project.git import repository_of
from zhtypo.project.layers import FILE_KEYS
from zhtypo.project.project import Project
from zhtypo.project.projects import Projects
from zhtypo.project.walk import Reason, walk
from zhtypo.prose import Syntax, may_have_prose, office, syntax_for
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.paths import absolute
from zhtypo.system.problems import FileProblem
from zhtypo.system.textfile import TextFile
from zhtypo.text.ranges import Ranges

#: What is left of Chinese that went through ASCII: more ? in a row than anyone types, or no more.
_LOST = re.compile(rb"\?{4}|\A\s*\?{2,}\s*\Z")


@dataclass(frozen=True, slots=True)
class Target:
    #: The name in reports: as the user gave it, with forward slashes.
    label: str
    #: Absolute.
    path: Path
    project: Project
    #: Whether the user named it, as against a folder above it.
    named: bool = True
    #: The bytes of standard input, up to the size limit. None for a file.
    piped: bytes | None = None
    #: What has changed in its repository, if only that is wanted.
    changes: Changes | None = None

    def read(self, encoding: str | None) -> "Input":
        """Raises FileProblem."""
        is_office = office.is_office(self.path.name)
        if self.piped is not None:
            data = self.piped
        elif self.changes and self.changes.staged:
            data = self.changes.staged_bytes(self.path)
        else:
            data = textfile.read_bytes(
                self.path, office.MAX_SIZE if is_office else textfile.MAX_SIZE
            )
        if is_office:
            return Input(self, office.read_office(data, self.path.name))
        if self.piped is not None and data.isascii() and _LOST.search(data):
            raise FileProblem(
                self.label,
                tr(
                    "has ? in place of its Chinese, as PowerShell's pipe leaves it; name the"
                    " file, or first run $OutputEncoding = [Text.UTF8Encoding]::new($false)"
                ),
            )
        file = textfile.decode(data, self.label, encoding)
        if self.changes and may_have_prose(file.text):
            return Input(self, file, self.changes.lines(self.path, file))
        return Input(self, file)


@dataclass(frozen=True, slots=True)
class Input:
    """A target once it is read."""

    target: Target
    file: TextFile | office.OfficeText
    #: The parts of the text whose findings are wanted. None for all.
    wanted: Ranges | None = None

    @property
    def path(self) -> Path:
        return self.target.path

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def syntax(self) -> Syntax:
        return syntax_for(str(self.path)) if isinstance(self.file, TextFile) else self.file.syntax

    @property
    def project(self) -> Project:
        return self.target.project

    def can_hold(self, text: str) -> bool:
        """Whether the file's encoding has these characters."""
        encoding = self.file.encoding if isinstance(self.file, TextFile) else "utf-8"
        return text.encode(encoding, "replace").decode(encoding) == text


def find_targets(
    arguments: Namespace, piped: bytes | None, skipped: Skipped, on_error: Callable[[object], None]
) -> list[Target]:
    """Each file once. The problems of every project met go to `on_error`, each once too."""
    targets: dict[Path, Target] = {}
    projects: dict[Project, None] = {}
    for target in _candidates(arguments, piped, skipped, on_error, projects):
        projects[target.project] = None
        nameless = piped is not None and not arguments.stdin_filename
        if (reason := None if nameless else _reason_to_skip(target)) is None:
            targets.setdefault(target.path, target)
        elif target.named or not target.project.owns(target.path):
            skipped.add(target.label, reason, named=target.named)
    for problem in dict.fromkeys(each for project in projects for each in project.problems):
        on_error(problem)
    return list(targets.values())


def _reason_to_skip(target: Target) -> Reason | None:
    name, project = target.path.name, target.project
    if project.skips(target.path):
        return Reason.EXCLUDED
    if office.is_lock_file(name):
        return Reason.LOCK
    is_wanted = target.named or project.settings.office
    return Reason.OFFICE if not is_wanted and office.is_office(name) else None


def _candidates(
    arguments: Namespace,
    piped: bytes | None,
    skipped: Skipped,
    on_error: Callable[[object], None],
    projects: dict[Project, None],
) -> Iterator[Target]:
    overrides = overrides_of(arguments)
    loaders: dict[Path, Projects] = {}
    here, changes_in = Path.cwd(), _changes_finder(arguments)
    for name in _expanded(arguments.paths or ["."]):
        stdin = name == "-"
        given = Path((arguments.stdin_filename or name) if stdin else name)
        # The shell has had its turn at `~`, and only the system knows what `link/..` is.
        path = given.parent.resolve() / given.name if ".." in given.parts else here / given
        path = absolute(path)
        is_folder = not stdin and os.path.isdir(path)  # noqa: PTH112 - Path.is_dir can raise.
        home = here if path.is_relative_to(here) else path if is_folder else path.parent
        if home not in loaders:
            loaders[home] = Projects(overrides, home, origin=tr("the command line"))
        try:
            changes = changes_in(path if is_folder else path.parent)
        except FileProblem as error:
            on_error(error)
            return
        loader = loaders[home]
        if is_folder:
            projects[loader.for_path(path / "any")] = None
            yield from _in_folder(given, path, loader, changes, arguments, skipped, on_error)
        elif not changes or changes.touch(path) or not os.path.lexists(path):
            own = changes if changes and changes.touch(path) else None
            yield Target(given.as_posix(), path, loader.for_path(path), piped=piped, changes=own)


def _in_folder(
    given: Path,
    top: Path,
    loader: Projects,
    changes: Changes | None,
    arguments: Namespace,
    skipped: Skipped,
    on_error: Callable[[object], None],
) -> Iterator[Target]:
    prefix = "" if given == Path() else given.as_posix().rstrip("/") + "/"

    def label(path: Path) -> str:
        return prefix + "/".join(path.parts[len(top.parts) :])

    def is_wanted(path: Path) -> bool:
        return changes is None or changes.touch(path)

    def on_skip(path: Path, reason: Reason) -> None:
        if is_wanted(path):
            skipped.add(label(path), reason)

    def skips_folder(folder: Path) -> bool:
        return not is_wanted(folder) or loader.skips_folder(folder)

    files = walk(top, not arguments.no_gitignore, skips_folder, on_skip, on_error)
    if changes and changes.staged:
        files += (f for f in changes.files if f.is_relative_to(top) and not os.path.lexists(f))
    for path in filter(is_wanted, files):
        yield Target(label(path), path, loader.for_path(path), named=False, changes=changes)


def _changes_finder(arguments: Namespace) -> Callable[[Path], Changes | None]:
    """What it returns asks git once for each repository. It raises FileProblem."""
    since, staged = getattr(arguments, "since", None), getattr(arguments, "staged", False)
    if since is None and not staged:
        return lambda _: None
    ask = cache(lambda top: Changes(top, since, staged))
    return lambda folder: ask(repository_of(folder) or folder)


def _expanded(names: list[str]) -> Iterator[str]:
    """Windows' shells leave `*.md` to the program. Brackets stay as they are, as in [id].md."""
    for name in names:
        is_pattern = re.search(r"[*?]", name) and not os.path.lexists(name)
        matches = glob.glob(name.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
        yield from sorted(matches) or [name]


def overrides_of(arguments: Namespace) -> dict[str, object]:
    given = {key: value for key in FIELDS if (value := getattr(arguments, key, None)) is not None}
    for key in given.keys() & FILE_KEYS:
        given[key] = [str(absolute(name)) for name in given[key]]
    if arguments.severity:
        given["severity"] = dict(arguments.severity)
    if arguments.config:
        given["config"] = str(absolute(arguments.config))
    return given
