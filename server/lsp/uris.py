"""What a document's URI says about it. A URI is always echoed as the editor spelt it."""

import os
import re
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from urllib.parse import unquote

#: Read-only views, whose findings would repeat those of the real file or could not be fixed.
_VIEWS = frozenset(
    {
        *("git", "gitlens", "git-graph", "hg", "svn", "perforce", "fugitive", "diffview"),
        *("gitsigns", "review", "pr", "conflictresolution", "vscode-local-history"),
        *("output", "debug", "search-editor", "chat-editing-snapshot-text-model"),
    }
)
_CELL = "vscode-notebook-cell"
# Not urlsplit, which refuses some of the names that editors give their buffers.
_URI = re.compile(r"(?:(?P<scheme>[^:/]+):)?(?://(?P<host>[^/]*))?(?P<path>[^?#]*)")
_DRIVE = re.compile(r"/[A-Za-z]:")


def is_view(uri: str) -> bool:
    return _parts(uri)[0] in _VIEWS


def is_cell(uri: str) -> bool:
    return _parts(uri)[0] == _CELL


def file_name(uri: str) -> str:
    """The last part of the URI's path, whatever the scheme."""
    return _parts(uri)[2].rpartition("/")[2]


def pure_path(uri: str, *, windows: bool) -> PurePath | None:
    """The file that a URI names; for a notebook cell, the notebook. None if it names no file."""
    scheme, host, path = _parts(uri)
    if scheme not in ("file", _CELL) or "\0" in path:
        return None
    if not windows:
        return PurePosixPath(path) if path.startswith("/") else None
    if _DRIVE.match(path):
        return PureWindowsPath(path[1:])
    return PureWindowsPath(f"//{host}{path}") if host not in ("", "localhost") else None


def local_path(uri: str) -> Path | None:
    path = pure_path(uri, windows=os.name == "nt")
    return None if path is None else Path(os.path.normpath(path))


def _parts(uri: str) -> tuple[str, str, str]:
    match = _URI.match(uri)
    assert match, "every part of the pattern is optional"
    scheme, host, path = (unquote(part, errors="surrogateescape") for part in match.groups(""))
    return scheme.lower(), host, path
