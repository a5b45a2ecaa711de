"""From the command line's paths to files, each under its own project's rules."""

import glob
import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from zhtypo.cli.skipped import Skipped
from zhtypo.config.settings import FIELDS
from zhtypo.project.layers import FILE_KEYS
from zhtypo.project.project import Project
from zhtypo.project.projects import Projects
from zhtypo.project.walk import Reason, walk
from zhtypo.prose import Syntax, syntax_for
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.paths import absolute
from zhtypo.system.problems import FileProblem
from zhtypo.system.textfile import TextFile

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

    def read(self, encoding: str | None) -> TextFile:
        if self.piped is not None:
            if self.piped.isascii() and _LOST.search(self.piped):
                raise FileProblem(
                    self.label,
                    tr(
                        "has ? in place of its Chinese, as PowerShell's pipe leaves it; name the"
                        " file, or first run $OutputEncoding = [Text.UTF8Encoding]::new($false)"
                    ),
                )
            return textfile.decode(self.piped, self.label, encoding)
        return textfile.read(self.path, encoding)


@dataclass(frozen=True, slots=True)
class Input:
    """A target once it is read."""

    target: Target
    file: TextFile

    @property
    def path(self) -> Path:
        return self.target.path

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def syntax(self) -> Syntax:
        return syntax_for(str(self.path))

    @property
    def project(self) -> Project:
        return self.target.project


def find_targets(
    arguments: Namespace, piped: bytes | None, skipped: Skipped, on_error: Callable[[object], None]
) -> list[Target]:
    """Each file once. The problems of every project met go to `on_error`, each once too."""
    targets: dict[Path, Target] = {}
    projects: dict[Project, None] = {}
    for target in _candidates(arguments, piped, skipped, on_error, projects):
        projects[target.project] = None
        nameless = piped is not None and not arguments.stdin_filename
        if nameless or not target.project.skips(target.path):
            targets.setdefault(target.path, target)
        elif target.named or not target.project.owns(target.path):
            skipped.add(target.label, Reason.EXCLUDED, named=target.named)
    for problem in dict.fromkeys(each for project in projects for each in project.problems):
        on_error(problem)
    return list(targets.values())


def _candidates(
    arguments: Namespace,
    piped: bytes | None,
    skipped: Skipped,
    on_error: Callable[[object], None],
    projects: dict[Project, None],
) -> Iterator[Target]:
    overrides = _overrides(arguments)
    loaders: dict[Path, Projects] = {}
    here = Path.cwd()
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
        if not is_folder:
            yield Target(given.as_posix(), path, loaders[home].for_path(path), piped=piped)
            continue
        projects[loaders[home].for_path(path / "any")] = None
        prefix = "" if given == Path() else given.as_posix().rstrip("/") + "/"

        def label(file: Path, prefix: str = prefix, depth: int = len(path.parts)) -> str:
            return prefix + "/".join(file.parts[depth:])

        for each in walk(
            path,
            not arguments.no_gitignore,
            loaders[home].skips_folder,
            lambda file, reason: skipped.add(label(file), reason),
            on_error,
        ):
            yield Target(label(each), each, loaders[home].for_path(each), named=False)


def _expanded(names: list[str]) -> Iterator[str]:
    """Windows' shells leave `*.md` to the program. Brackets stay as they are, as in [id].md."""
    for name in names:
        is_pattern = re.search(r"[*?]", name) and not os.path.lexists(name)
        matches = glob.glob(name.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
        yield from sorted(matches) or [name]


def _overrides(arguments: Namespace) -> dict[str, object]:
    given = {key: value for key in FIELDS if (value := getattr(arguments, key, None)) is not None}
    for key in given.keys() & FILE_KEYS:
        given[key] = [str(absolute(name)) for name in given[key]]
    if arguments.severity:
        given["severity"] = dict(arguments.severity)
    if arguments.config:
        given["config"] = str(absolute(arguments.config))
    return given
