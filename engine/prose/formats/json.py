"""JSON, with or without comments: the values."""

from pygments.lexers.data import JsonLexer
from pygments.token import Comment, String

from engine.prose.passage import Collector, Passage, Role
from engine.prose.tokens import lex


def read(source: str) -> list[Passage]:
    out = Collector(source)
    for token in lex(JsonLexer(), source):
        if token.type in String:
            out.aside(Role.VALUE, out.source.slice(token.start + 1, token.end - 1))
        elif token.type in Comment:
            out.comment(token.start, token.end)
    return out.finish()
