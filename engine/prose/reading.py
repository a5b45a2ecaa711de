"""From a file's source to its paragraphs and sentences."""

import re
from collections.abc import Iterable

from zhtypo.prose.document import Document
from zhtypo.prose.escapes import has_escaped_han
from zhtypo.prose.flow import flow
from zhtypo.prose.notice import notices_of
from zhtypo.prose.passage import Passage, Role, read_embedded
from zhtypo.prose.run import Run
from zhtypo.prose.sentences import split_sentences
from zhtypo.prose.syntax import Syntax
from zhtypo.text.han import has_han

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


def read_document(source: str, syntax: Syntax, strings: bool = True) -> Document:
    """`strings` says whether string literals in code count as prose. Any text is accepted."""
    passages = read_passages(source, syntax) if may_have_prose(source) else []
    skipped = _UNREAD if strings else {*_UNREAD, Role.STRING}
    paragraphs = _in_order(
        run
        for passage in passages
        if passage.role not in skipped and has_han(passage.run.text)
        for run in flow(passage)
        if has_han(run.text)
    )
    sentences = _in_order(each for run in paragraphs for each in split_sentences(run))
    notices = sorted(notices_of(passages), key=lambda notice: notice.offset)
    return Document(source, syntax, paragraphs, sentences, notices, [s.text for s in sentences])


def _in_order(runs: Iterable[Run]) -> list[Run]:
    """A footnote or an image's text comes after the whole paragraph that it lies within."""
    return sorted(runs, key=lambda run: run.offsets[0])


def read_passages(source: str, syntax: Syntax) -> list[Passage]:
    """Every passage of a file, whether or not it is checked."""
    clean = Run.of(_UNENCODABLE.sub("\ufffd", source)).sub(_UNSEEN, "")
    return read_embedded(syntax.reader(), Run(clean.text.replace("\r", "\n"), clean.offsets))
