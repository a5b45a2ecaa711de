"""TOML: the values and comments."""

from typing import ClassVar

from pygments.lexer import inherit
from pygments.lexers.configs import TOMLLexer
from pygments.token import Comment, Error, Name, String, Whitespace

from zhtypo.prose import quoting, stray
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.tokens import lex

_QUOTED_KEY = (r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?""", Name)
_QUOTES = ('"', "'", '"""', "'''")


class _Lexer(TOMLLexer):
    """Tells quoted keys from values, and ends a string that is left open with its line."""

    tokens: ClassVar = {
        "key": [_QUOTED_KEY, inherit],
        "table-key": [_QUOTED_KEY, inherit],
        "basic-string": [(r'[^"\\\n]+', String.Double), (r"\n", Error, "#pop"), inherit],
        "literal-string": [(r"[^'\n]+", String.Single), inherit],
    }


def read(source: str) -> list[Passage]:
    out = Collector(source, quoting.JSON)
    broken: list[tuple[int, int]] = []
    for token in lex(_Lexer(), source):
        continued = token.type is Whitespace and source[token.start - 1] == "\\"
        if continued or (token.type in String and token.text not in _QUOTES):
            out.quoting = (quoting.literal("'") if token.type is String.Single else quoting.JSON,)
            out.copy(token.start, token.end)
        elif token.type not in String:
            out.end(Role.VALUE)
        if token.type in Comment:
            out.comment(token.start, token.end)
        elif token.type is Error:
            broken.append((token.start, token.end))
    out.end(Role.VALUE)
    return [*out.finish(), *stray.sentences(out.source, broken)]
