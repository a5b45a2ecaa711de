"""Messages in the user's language. They are written in English, and `zh/*.toml` translates them.

A finding's own message is not among them: it is always Chinese, like the text that it is about.
"""

import locale
import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_always_chinese = False
_for_now = ContextVar("chinese", default=False)


def tr(message: str, /, **values: object) -> str:
    """`message` must be a literal, so that a test can hold the catalogue to it."""
    template = catalogue().get(message, message) if is_chinese() else message
    return template.format(**values) if values else template


def speak_chinese() -> None:
    """For a front end whose every word is Chinese, whatever the locale."""
    global _always_chinese
    _always_chinese = True


@contextmanager
def in_chinese() -> Iterator[None]:
    """For part of a report that is all in Chinese. It holds in this thread alone."""
    token = _for_now.set(True)
    try:
        yield
    finally:
        _for_now.reset(token)


def is_chinese() -> bool:
    """By gettext's variables. Windows sets none of them, and has a locale of its own."""
    names = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return _always_chinese or _for_now.get() or name.startswith(("zh", "Chinese"))


@cache
def catalogue() -> Mapping[str, str]:
    files = sorted(Path(__file__).with_name("zh").glob("*.toml"))
    return {
        key: each for file in files for key, each in tomllib.loads(file.read_text("utf-8")).items()
    }
