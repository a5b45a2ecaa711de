"""Which files under a folder are checked."""

import os
from collections.abc import Callable
from pathlib import Path

from engine.globs import Matcher, compile_patterns

_FOREIGN_FOLDERS = {".git", ".hg", ".jj", ".svn", "node_modules", "__pycache__"}

#: From the outermost inwards: an ignore file's patterns, and the way from its folder to here.
_Rules = list[tuple[Matcher, str]]


def walk(
    top: Path,
    gitignore: bool,
    skips_folder: Callable[[Path], bool],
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
            if "pyvenv.cfg" in entries and folder != top:
                continue
            if gitignore:
                rules = _entering(folder, rules)
            for name, entry in entries.items():
                if name in _FOREIGN_FOLDERS:
                    continue
                if entry.is_dir(follow_symlinks=False) and not _is_ignored(f"{name}/", rules):
                    if not skips_folder(folder / name):
                        pending.append((folder / name, _within(name, rules)))
                elif entry.is_file(follow_symlinks=False) and not _is_ignored(name, rules):
                    files.append(folder / name)
        except OSError as error:
            on_error(f"{error.filename}: cannot be read: {error.strerror}")
    return sorted(files, key=str)


def repository_of(folder: Path) -> Path | None:
    tops = (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git"))
    return next(tops, None)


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
    """Git's global ignore file is not read, so that every machine checks the same files."""
    if os.path.lexists(folder / ".git"):
        rules = []
    for file in (folder / ".git/info/exclude", folder / ".gitignore"):
        if os.path.isfile(file):  # noqa: PTH113 - Path.is_file can raise.
            # Git compares bytes, so a pattern is decoded as a file name is.
            lines = os.fsdecode(file.read_bytes()).removeprefix("\ufeff").splitlines()
            rules = [*rules, (compile_patterns(lines), "")]
    return rules


def _within(name: str, rules: _Rules) -> _Rules:
    return [(matcher, f"{way}{name}/") for matcher, way in rules]


def _is_ignored(name: str, rules: _Rules) -> bool:
    verdicts = (matcher(way + name) for matcher, way in reversed(rules))
    return next((each for each in verdicts if each is not None), False)
