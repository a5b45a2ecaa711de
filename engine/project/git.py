"""Finding a git repository, and asking git about it."""

import os
import subprocess
from pathlib import Path


def repository_of(folder: Path) -> Path | None:
    tops = (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git"))
    return next(tops, None)


def run_git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Raises OSError if git is not installed."""
    # Given a bare name, Windows would first try a git.exe in the project that is being checked.
    name = "git.exe" if os.name == "nt" else "git"
    places = (Path(each, name) for each in os.get_exec_path())
    program = next(
        (each for each in places if each.is_absolute() and os.access(each, os.X_OK)), None
    )
    if program is None:
        raise FileNotFoundError("git is not on PATH")
    command = [str(program), *arguments]
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)


def global_ignore_file(repository: Path) -> Path | None:
    try:
        named = run_git(repository, "config", "--null", "--path", "core.excludesFile").stdout
    except OSError:
        return None
    if named := named.removesuffix(b"\0"):
        return repository / os.fsdecode(named)
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")  # noqa: PTH111
