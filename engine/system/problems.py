"""Faults in the user's settings, lists and files."""

import errno
from dataclasses import dataclass

from zhtypo.system.language import tr


@dataclass(frozen=True, slots=True)
class Problem:
    #: A file, `file:line`, or where else the value came from.
    where: str
    #: Made with `tr`.
    message: str

    def __str__(self) -> str:
        return tr("{where}: {message}", where=self.where, message=self.message)


class FileProblem(Exception):
    """A file could not be read or written, and is as it was."""

    def __init__(self, where: object, message: str) -> None:
        super().__init__(where, message)
        self.problem = Problem(str(where), message)

    def __str__(self) -> str:
        return str(self.problem)


def reason_for(error: Exception) -> str:
    """An error's text with no number or path. Windows translates its own, and C does not."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if getattr(error, "winerror", None):
        return error.strerror
    common: dict[int | None, str] = {
        errno.EACCES: tr("Permission denied"),
        errno.EDQUOT: tr("Disk quota exceeded"),
        errno.EINVAL: tr("Invalid argument"),
        errno.EIO: tr("Input/output error"),
        errno.EISDIR: tr("Is a directory"),
        errno.ELOOP: tr("Too many levels of symbolic links"),
        errno.ENAMETOOLONG: tr("File name too long"),
        errno.ENOENT: tr("No such file or directory"),
        errno.ENOSPC: tr("No space left on device"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.EPERM: tr("Operation not permitted"),
        errno.EROFS: tr("Read-only file system"),
    }
    return common.get(error.errno, error.strerror)
