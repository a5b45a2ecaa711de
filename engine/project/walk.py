"""Which files under a folder are checked."""

import os
import stat
import sys
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path

from zhtypo.project.git import global_ignore_file, repository_of
from zhtypo.project.globs import Matcher, compile_patterns
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.paths import ignores_case
from zhtypo.system.problems import FileProblem, reason_for

#: No writer's text is in these, so they are not even counted as skipped.
_MACHINERY = {".git", ".hg", ".jj", ".svn", "__pycache__"}

#: From the outermost inwards: an ignore file's patterns, and the way from its folder to here.
_Rules = list[tuple[Matcher, str]]


class Reason(Enum):
    """Why a file is not checked."""

    BINARY = auto()
    OFFICE = auto()
    LOCK = auto()
    EXCLUDED = auto()
    IGNORED = auto()
    LINK = auto()
    PACKAGES = auto()


def walk(
    top: Path,
    gitignore: bool,
    skips_folder: Callable[[Path], bool],
    on_skip: Callable[[Path, Reason], None],
    on_error: Callable[[str], None],
) -> list[Path]:
    """Regular files, hidden ones included, in order. `top` is absolute.

    Symbolic links are left out: one in a project could lead `--fix` to a file outside it.
    """
    files = []
    pending = [(top, _inherited(top.resolve()) if gitignore else [])]
    while pending:
        folder, rules = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
            if folder != top and ("pyvenv.cfg" in entries or folder.name == "node_modules"):
                on_skip(folder, Reason.PACKAGES)
                continue
            if gitignore:
                rules = _entering(folder, rules)
            for name in sorted(entries.keys() - _MACHINERY):
                entry = entries[name]
                is_folder = entry.is_dir(follow_symlinks=False)
                if _is_ignored(name + "/" * is_folder, rules):
                    on_skip(folder / name, Reason.IGNORED)
                elif _is_link(entry):
                    on_skip(folder / name, Reason.LINK)
                elif is_folder and skips_folder(folder / name):
                    on_skip(folder / name, Reason.EXCLUDED)
                elif is_folder:
                    pending.append((folder / name, _within(name, rules)))
                elif entry.is_file():
                    files.append(folder / name)
                else:
                    on_skip(folder / name, Reason.BINARY)
        except OSError as error:
            on_error(
                tr(
                    "{name}: cannot be read: {reason}",
                    name=error.filename,
                    reason=reason_for(error),
                )
            )
    return sorted(files, key=str)


def _is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.is_dir(follow_symlinks=False):
        return entry.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return entry.is_symlink()


def _inherited(top: Path) -> _Rules:
    """The rules of the folders above, up to the repository's top or else the current folder."""
    folder = repository_of(top) or (Path.cwd() if top.is_relative_to(Path.cwd()) else top)
    rules: _Rules = []
    for name in top.relative_to(folder).parts:
        rules = _entering(folder, rules)
        # An ignored folder that the user names is checked, as an ignored file is.
        rules = [] if _is_ignored(f"{name}/", rules) else _within(name, rules)
        folder /= name
    return rules


def _entering(folder: Path, rules: _Rules) -> _Rules:
    files = [folder / ".gitignore"]
    if os.path.lexists(folder / ".git"):
        rules = []
        files[:0] = filter(None, [global_ignore_file(folder), folder / ".git/info/exclude"])
    for file in filter(os.path.isfile, files):
        rules = [*rules, (compile_patterns(_lines(file), ignores_case(folder)), "")]
    return rules


def _lines(file: Path) -> list[str]:
    try:
        return textfile.LINE_END.split(textfile.read(file).text)
    except FileProblem:
        # One doubtful line must not spoil the others. Most are GBK, added by a Windows shell.
        data = file.read_bytes()
        return [
            *data.decode("gb18030", "replace").splitlines(),
            *data.decode("utf-8-sig", "replace").splitlines(),
        ]


def _within(name: str, rules: _Rules) -> _Rules:
    return [(matcher, f"{way}{name}/") for matcher, way in rules]


def _is_ignored(name: str, rules: _Rules) -> bool:
    verdicts = (matcher(way + name) for matcher, way in reversed(rules))
    return next((each for each in verdicts if each is not None), False)
