"""From the command line's paths to documents, each under its own project's rules."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from engine import textfile
from engine.config import FILE_KEYS, absolute
from engine.project import Project, Projects
from engine.settings import FIELDS
from engine.textfile import TextFile
from server.cli.terminal import say
from server.cli.walk import walk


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
            return textfile.decode(self.piped, self.label, encoding)
        return textfile.read(self.path, encoding)


@dataclass(frozen=True, slots=True)
class Document:
    target: Target
    file: TextFile


def find_targets(
    arguments: Namespace, piped: bytes | None, on_error: Callable[[object], None]
) -> list[Target]:
    """Each file once. The problems of every project met go to `on_error`, each once too."""
    targets: dict[Path, Target] = {}
    projects: dict[Project, None] = {}
    for target in _candidates(arguments, piped, on_error, projects):
        projects[target.project] = None
        nameless = piped is not None and not arguments.stdin_filename
        if nameless or not target.project.skips(target.path):
            targets.setdefault(target.path, target)
        elif target.named:
            say(f"{target.label}: skipped, as it is excluded or is one of zhtypo's own files")
    for problem in dict.fromkeys(each for project in projects for each in project.problems):
        on_error(problem)
    return list(targets.values())


def _candidates(
    arguments: Namespace,
    piped: bytes | None,
    on_error: Callable[[object], None],
    projects: dict[Project, None],
) -> Iterator[Target]:
    overrides = _overrides(arguments)
    loaders: dict[Path, Projects] = {}
    here = Path.cwd()
    for name in arguments.paths or ["."]:
        stdin = name == "-"
        given = Path((arguments.stdin_filename or name) if stdin else name)
        # The shell has had its turn at `~`, and only the system knows what `link/..` is.
        path = given.parent.resolve() / given.name if ".." in given.parts else here / given
        path = absolute(path)
        is_folder = not stdin and os.path.isdir(path)  # noqa: PTH112 - Path.is_dir can raise.
        home = here if path.is_relative_to(here) else path if is_folder else path.parent
        if home not in loaders:
            loaders[home] = Projects(overrides, home, origin="the command line")
        if not is_folder:
            yield Target(given.as_posix(), path, loaders[home].for_path(path), piped=piped)
            continue
        projects[loaders[home].for_path(path / "any")] = None
        prefix = "" if given == Path() else given.as_posix().rstrip("/") + "/"
        for each in walk(path, not arguments.no_gitignore, loaders[home].skips_folder, on_error):
            label = prefix + "/".join(each.parts[len(path.parts) :])
            yield Target(label, each, loaders[home].for_path(each), named=False)


def _overrides(arguments: Namespace) -> dict[str, object]:
    given = {key: value for key in FIELDS if (value := getattr(arguments, key, None)) is not None}
    for key in given.keys() & FILE_KEYS:
        given[key] = [str(absolute(name)) for name in given[key]]
    if arguments.severity:
        given["severity"] = dict(arguments.severity)
    if arguments.config:
        given["config"] = str(absolute(arguments.config))
    return given
