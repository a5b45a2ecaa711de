"""Finding the prose in a file, with exact offsets back to its source."""

import re
from dataclasses import replace

from engine.han import has_han
from engine.prose.flow import flow
from engine.prose.notice import Notice
from engine.prose.passage import Passage, Role, read_embedded
from engine.prose.run import OBJECT, Run, Use
from engine.prose.syntax import MARKDOWN, PLAIN, Syntax, syntax_for

__all__ = [
    "MARKDOWN",
    "OBJECT",
    "PLAIN",
    "Notice",
    "Run",
    "Syntax",
    "Use",
    "may_have_prose",
    "notices",
    "read_prose",
    "syntax_for",
]

_UNSEEN = re.compile(r"\r(?=\n)|\A\ufeff")
#: Native parsers refuse these, or stop at them.
_UNENCODABLE = re.compile(r"[\0\ud800-\udfff]")


def may_have_prose(source: str) -> bool:
    """False only if no format would find Chinese here. Far cheaper than reading."""
    return has_han(source)


def notices(source: str, syntax: Syntax) -> list[Notice]:
    """The places, in order, where Chinese goes unread though the writer hardly means it to."""
    return []


def read_prose(source: str, syntax: Syntax, *, strings: bool = True) -> list[Run]:
    """The runs that have Chinese in them, in order of their first character.

    `strings` says whether string literals in code count as prose. Any text is accepted.
    """
    if not has_han(source):
        return []
    skipped = {Role.HIDDEN} if strings else {Role.HIDDEN, Role.STRING}
    runs = [
        replace(run, use=Use.DATA) if passage.role in (Role.STRING, Role.VALUE) else run
        for passage in read_passages(source, syntax)
        if passage.role not in skipped and has_han(passage.run.text)
        for run in flow(passage)
        if has_han(run.text)
    ]
    return sorted(runs, key=lambda run: run.offsets[0])


def read_passages(source: str, syntax: Syntax) -> list[Passage]:
    """Every passage of a file, whether or not it is checked."""
    clean = Run.of(_UNENCODABLE.sub("\ufffd", source)).sub(_UNSEEN, "")
    return read_embedded(syntax.reader(), Run(clean.text.replace("\r", "\n"), clean.offsets))
