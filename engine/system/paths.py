"""File names, as each system treats them."""

import os
from functools import cache
from pathlib import Path


def absolute(path: Path | str, base: Path | str = "") -> Path:
    """With `~` and `..` worked out, but not symbolic links: a file is where its user sees it."""
    if isinstance(path, Path) and path.is_absolute() and ".." not in path.parts:
        return path
    return Path(os.path.abspath(Path(base, os.path.expanduser(path))))  # noqa: PTH100, PTH111


def real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # No file can have such a name.
        return path


def is_remote(path: Path, folder: Path) -> bool:
    """Merely looking at a Windows share sends the user's credentials to its host."""
    return path.anchor.startswith(("\\\\", "//")) and path.anchor != folder.anchor


def is_within(path: Path, folder: Path) -> bool:
    """With links resolved. Git's own folder is outside: it may hold the token of a CI run."""
    path, folder = real(path), real(folder)
    return path.is_relative_to(folder) and not any(
        part.lower() == ".git" for part in path.relative_to(folder).parts
    )


@cache
def ignores_case(folder: Path) -> bool:
    """Whether A.md is a.md there, as by default on Windows and macOS."""
    for each in (folder, *folder.parents):
        if each.name != each.name.swapcase():
            try:
                return each.samefile(each.with_name(each.name.swapcase()))
            except (OSError, ValueError):
                return False
    return os.name == "nt"


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """Changes when the file does. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
