"""Fixes as a unified diff that `git apply` and `patch -p1` take."""

import os
import re
import sys
from collections.abc import Iterator, Sequence

from zhtypo.cli.terminal import printable, styled
from zhtypo.system.textfile import TextFile

_CONTEXT = 3
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def write_diff(file: TextFile, label: str, fixed: str) -> None:
    """A pipe gets the file's own bytes, so that the patch applies. Raises FileProblem."""
    old, new = file.data, file.encode(fixed, label)
    # Patch tools find no lines in UTF-16, so that is shown for reading only.
    if sys.stdout.isatty() or "\n".encode(file.encoding) != b"\n":
        old, new = file.text.encode(), fixed.encode()
    headers = [b"--- %b\n" % _name(f"a/{label}"), b"+++ %b\n" % _name(f"b/{label}")]
    for line in (*headers, *_hunks(_LINE.findall(old), _LINE.findall(new))):
        if sys.stdout.isatty():
            text = line.decode(errors="replace").rstrip("\r\n").expandtabs()
            print(styled(printable(text), _COLOURS.get(text[0], "dim"), sys.stdout))
        else:
            sys.stdout.buffer.write(line)


def _hunks(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[bytes]:
    """A fix keeps line breaks, so the lines pair up. difflib can take quadratic time to see it."""
    spans: list[list[int]] = []
    for index, (before, after) in enumerate(zip(old, new, strict=True)):
        if before != after:
            if not spans or index - _CONTEXT > spans[-1][1]:
                spans.append([max(0, index - _CONTEXT), 0])
            spans[-1][1] = min(len(old), index + _CONTEXT + 1)
    for start, end in spans:
        yield b"@@ -%d,%d +%d,%d @@\n" % ((start + 1, end - start) * 2)
        for before, after in zip(old[start:end], new[start:end], strict=True):
            for line in [b" " + before] if before == after else [b"-" + before, b"+" + after]:
                if line.endswith(b"\n"):
                    yield line
                else:
                    yield from (line + b"\n", b"\\ No newline at end of file\n")


def _name(name: str) -> bytes:
    """Quoted as git does it, where the name could be misread."""
    if printable(name) == name and not re.search(r'["\\]', name):
        return name.encode() + b"\t" * (" " in name)
    escaped = re.sub(rb"[^\w./-]", lambda match: b"\\%03o" % match[0][0], os.fsencode(name))
    return b'"%b"' % escaped
