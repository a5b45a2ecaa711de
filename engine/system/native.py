"""What Windows needs before it can load the compiled libraries."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from zhtypo.system.language import tr

#: How CPython's error starts, in every language. It outlives a trip from a worker as text.
_SIGN = "DLL load failed"
_INSTALLER = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


class MissingRuntime(ImportError):
    """Its message is for the user."""


def require_runtime() -> None:
    """Raises MissingRuntime before any work starts. It loads none of our slow libraries."""
    if sys.platform == "win32":
        import ctypes

        try:
            # ONNX Runtime needs it, and neither Windows nor Python comes with it.
            ctypes.WinDLL("msvcp140.dll")
        except OSError as error:
            raise MissingRuntime(_advice()) from error


def runtime_advice(error: BaseException | None) -> str | None:
    """What to tell the user, if `error` or one that led to it is a library's failure to load."""
    while error is not None:
        if _SIGN in str(error) or _INSTALLER in str(error):
            return _advice()
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def native_imports() -> Iterator[None]:
    """Raises MissingRuntime in place of an error that does not say what to do."""
    try:
        yield
    except ImportError as error:
        if advice := runtime_advice(error):
            raise MissingRuntime(advice) from error
        raise


def _advice() -> str:
    return tr(
        "the Microsoft Visual C++ runtime is missing or too old. Install it from {address}",
        address=_INSTALLER,
    )
