"""Finding the prose in a file, with exact offsets back to its source."""

import re

from engine.han import has_han
from engine.prose.escapes import has_escaped_han
from engine.prose.flow import flow
from engine.prose.notice import Notice, notices_of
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
    "read_document",
    "read_prose",
    "syntax_for",
]

_UNSEEN = re.compile(r"\r(?=\n)|\A\ufeff")
#: Native parsers refuse these, or stop at them.
_UNENCODABLE = re.compile(r"[\0\ud800-\udfff]")
#: Signs of RTF and of mail, in which Chinese is not there to see.
_ENCODED = (
    re.compile(r"\{\\rtf"),
    re.compile(r"-(?i:transfer-encoding):"),
    re.compile(r"=\?[\w*-]+\?[BbQq]\?"),
)
_UNREAD = {Role.HIDDEN, Role.UNCLOSED, Role.UNDECODED}


def may_have_prose(source: str) -> bool:
    """False only if no format would find Chinese here. Far cheaper than reading."""
    return (
        (not source.isascii() and has_han(source))
        or has_escaped_han(source)
        or any(sign.search(source) for sign in _ENCODED)
    )


def read_document(
    source: str, syntax: Syntax, *, strings: bool = True
) -> tuple[list[Run], list[Notice]]:
    """What `read_prose` and `notices` give, from one reading."""
    passages = read_passages(source, syntax) if may_have_prose(source) else []
    skipped = _UNREAD if strings else {*_UNREAD, Role.STRING}
    runs = [
        run
        for passage in passages
        if passage.role not in skipped and has_han(passage.run.text)
        for run in flow(passage)
        if has_han(run.text)
    ]
    return sorted(runs, key=lambda run: run.offsets[0]), _in_order(passages)


def read_prose(source: str, syntax: Syntax, *, strings: bool = True) -> list[Run]:
    """The runs that have Chinese in them, in order of their first character.

    `strings` says whether string literals in code count as prose. Any text is accepted.
    """
    return read_document(source, syntax, strings=strings)[0]


def notices(source: str, syntax: Syntax) -> list[Notice]:
    """The places, in order, where Chinese goes unread though the writer hardly means it to."""
    if not may_have_prose(source) or not syntax.can_hide:
        return []
    return _in_order(read_passages(source, syntax))


def _in_order(passages: list[Passage]) -> list[Notice]:
    return sorted(notices_of(passages), key=lambda notice: notice.offset)


def read_passages(source: str, syntax: Syntax) -> list[Passage]:
    """Every passage of a file, whether or not it is checked."""
    clean = Run.of(_UNENCODABLE.sub("\ufffd", source)).sub(_UNSEEN, "")
    return read_embedded(syntax.reader(), Run(clean.text.replace("\r", "\n"), clean.offsets))
