"""Which files under a folder are checked."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

import rignore

_FOREIGN_FOLDERS = {".git", ".hg", ".jj", ".svn", "node_modules", "__pycache__"}


def walk(folder: Path, gitignore: bool, on_error: Callable[[str], None]) -> list[Path]:
    """Regular files, hidden ones included, in order. `folder` is absolute.

    Symbolic links are left out: one in a project could lead `--fix` to a file outside it.
    """
    real = folder.resolve()
    walker = rignore.walk(
        real,
        ignore_hidden=False,
        read_ignore_files=False,
        read_git_ignore=gitignore,
        read_git_exclude=gitignore,
        read_global_git_ignore=gitignore,
        # In a repository this stops at its top, as git does. Outside one, it turns .gitignore off.
        require_git=repository_of(real) is not None,
        should_exclude_entry=_is_foreign,
    )
    skip = len(str(real).rstrip(os.sep)) + 1
    names = (str(path)[skip:] for path in _past_errors(iter(walker), on_error) if _is_plain(path))
    return [folder / name for name in sorted(names)]


def repository_of(folder: Path) -> Path | None:
    tops = (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git"))
    return next(tops, None)


def _past_errors(paths: Iterator[Path], on_error: Callable[[str], None]) -> Iterator[Path]:
    while True:
        try:
            yield next(paths)
        except StopIteration:
            return
        except OSError as error:
            on_error(str(error))


def _is_foreign(path: Path) -> bool:
    return path.name in _FOREIGN_FOLDERS or os.path.lexists(f"{path}/pyvenv.cfg")


def _is_plain(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except OSError:
        return True  # Reading it will say what is wrong.
