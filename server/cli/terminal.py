"""Writing to a terminal or a log, where a user's text must stay text."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn, TextIO

from zhtypo.system.language import tr

if TYPE_CHECKING:
    from tqdm import tqdm

_UNSAFE = re.compile(
    # Controls, line separators, what reorders text, and what UTF-8 cannot hold.
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    # GitHub's and Azure's runners take these in a log for commands.
    r"|(?<=##)\[|(?<=##vso)\["
)
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def set_up() -> None:
    """Output is UTF-8 with the line ends that we give it, whatever the locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def printable(text: str) -> str:
    """`text` on one line, with anything that a terminal would act on spelled out."""
    text = _UNSAFE.sub(lambda match: _spelled(match[0]), text)
    # And a line that starts with `::`, for GitHub.
    return text.replace("::", "\\x3a:", 1) if text.lstrip().startswith("::") else text


def printable_json(value: object) -> str:
    """The same for JSON, with Chinese left readable."""
    text = json.dumps(value, ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(message: object) -> None:
    print(f"zhtypo: {printable(str(message))}", file=sys.stderr)


def styled(text: str, style: str, stream: TextIO) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty()
    # Windows' old console prints the codes as they are.
    if plain or (os.name == "nt" and not os.environ.keys() & {"WT_SESSION", "TERM_PROGRAM"}):
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def listed(clauses: Iterable[str]) -> str:
    return tr(", ").join(clauses)


def files_counted(count: int) -> str:
    return tr("1 file") if count == 1 else tr("{count:,} files", count=count)


class Progress:
    """A bar of files done, drawn only on a terminal and only once there is scoring to wait for."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._bar: tqdm[NoReturn] | None = None
        self._drawn = False

    def show(self, fraction: float) -> None:
        """`fraction` is how much of the current file is done."""
        if self._bar is None and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # No thread that could draw over a prompt.
            layout = "{percentage:3.0f}%|{bar}| " + tr("{n:.0f}/{total} files, {elapsed}")
            self._bar = tqdm(total=self._total, bar_format=layout, leave=False, miniters=0)
            self._drawn = True
        if self._bar is not None:
            self._drawn |= bool(self._bar.update(max(0, self._done + fraction - self._bar.n)))

    def finish_file(self) -> None:
        """Also wipes the bar, as something is about to be printed."""
        self._done += 1
        self._wipe()

    def say(self, message: object) -> None:
        self._wipe()
        say(message)

    def _wipe(self) -> None:
        if self._bar is not None and self._drawn:
            self._bar.clear()
            self._drawn = False

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _spelled(character: str) -> str:
    return "\\x5b" if character == "[" else ascii(character)[1:-1]
