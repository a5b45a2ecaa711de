"""Gettext catalogues: the translations. A `msgid` is a key, so it is left alone."""

import re

from pygments.lexers.textfmts import GettextLexer
from pygments.token import Name, String

from engine.prose.passage import Collector, Passage, Role, read_embedded
from engine.prose.run import Run
from engine.prose.tokens import lex

# The lexer matches a string only if nothing else is on its line.
_PADDING = re.compile(r"^[ \t]+|(?<![ \t])[ \t]++$", re.MULTILINE)


def read(source: str) -> list[Passage]:
    return read_embedded(_read_trimmed, Run.of(source).sub(_PADDING, ""))


def _read_trimmed(source: str) -> list[Passage]:
    out, translation = Collector(source), False
    for type_, text, start, end in lex(GettextLexer(), source):
        if type_ is Name.Variable and text.startswith("msg"):
            out.end(Role.VALUE)
            translation = text.startswith("msgstr")
        elif translation and type_ in (String, Name.Property):
            out.copy(start + text.startswith('"'), end - text.endswith('"'))
    out.end(Role.VALUE)
    return out.finish()
