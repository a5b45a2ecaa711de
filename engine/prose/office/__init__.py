"""Word files, PDF, slides, sheets and books. Importing this loads none of their libraries."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import PureWindowsPath

from zhtypo.prose.office import refusals
from zhtypo.prose.office.limits import MAX_SIZE
from zhtypo.prose.office.text import OfficeText, Place, Unread
from zhtypo.system.problems import FileProblem

__all__ = [
    "MAX_SIZE",
    "OfficeText",
    "Place",
    "Unread",
    "is_lock_file",
    "is_office",
    "opening",
    "read_office",
]

#: Each is the name of a module here, and of its syntax.
_READ = {
    "docx": ".docx .docm .dotx .dotm",
    "pdf": ".pdf",
    "pptx": ".pptx .pptm .potx .ppsx",
    "xlsx": ".xlsx .xlsm .xltx",
    "epub": ".epub",
}
#: By what to save them as. `.dot` is more often Graphviz, and `.pot` gettext.
_REFUSED = {
    "docx": ".doc .wps .wpt .odt",
    "pptx": ".ppt .pps .dps .odp",
    "xlsx": ".xls .xlsb .et .ods",
}
_FORMATS = {
    suffix: name for name, each in (*_READ.items(), *_REFUSED.items()) for suffix in each.split()
}
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")


def is_office(name: str) -> bool:
    """Also for formats such as `.doc`, which `read_office` refuses with what to do."""
    return PureWindowsPath(name).suffix.lower() in _FORMATS


def is_lock_file(name: str) -> bool:
    """Whether it is what Word, WPS or LibreOffice keeps beside a file that is open."""
    base = PureWindowsPath(name).name
    return base.startswith(".~lock.") or (base.startswith(("~$", ".~")) and is_office(base))


def read_office(data: bytes, name: str) -> OfficeText:
    """`name` gives the format, and is what a FileProblem blames."""
    with opening(data, name) as format:
        text: OfficeText = import_module(f"{__name__}.{format}").read(data)
        return text


@contextmanager
def opening(data: bytes, name: str) -> Iterator[str]:
    """Gives the name of the file's format, and turns a refusal into a FileProblem."""
    suffix = PureWindowsPath(name).suffix.lower()
    format = _FORMATS.get(suffix, "docx")
    try:
        if len(data) >= MAX_SIZE:
            raise refusals.too_large(f"{MAX_SIZE // 1_000_000} MB")
        if suffix not in _READ[format].split():
            raise refusals.unsupported(f".{format}")
        if data.startswith(_COMPOUND_FILE) and format in _REFUSED:
            # Office keeps an encrypted file in the container of its old formats.
            is_encrypted = "EncryptedPackage".encode("utf-16-le") in data
            raise refusals.encrypted() if is_encrypted else refusals.unsupported(f".{format}")
        yield format
    except refusals.Refused as error:
        raise FileProblem(name, str(error)) from error
