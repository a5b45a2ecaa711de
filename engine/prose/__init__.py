"""Finding the prose in a file, with exact offsets back to its source."""

from zhtypo.prose.document import Document
from zhtypo.prose.notice import Notice
from zhtypo.prose.reading import may_have_prose, read_document
from zhtypo.prose.run import Run, Use
from zhtypo.prose.syntax import MARKDOWN, PLAIN, Syntax, syntax_for
from zhtypo.text.han import OBJECT

__all__ = [
    "MARKDOWN",
    "OBJECT",
    "PLAIN",
    "Document",
    "Notice",
    "Run",
    "Syntax",
    "Use",
    "may_have_prose",
    "read_document",
    "syntax_for",
]
