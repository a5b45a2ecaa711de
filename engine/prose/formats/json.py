"""JSON, with or without comments: the values."""

from pygments.lexers.data import JsonLexer
from pygments.token import Comment, Error, String

from zhtypo.prose import quoting, stray
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.run import Use
from zhtypo.prose.tokens import lex


def read(source: str) -> list[Passage]:
    out = Collector(source)
    broken: list[tuple[int, int]] = []
    for token in lex(JsonLexer(), source):
        if token.type in String:
            value = out.source.slice(token.start + 1, token.end - 1)
            out.aside(Role.VALUE, value.marked(Use.DATA, quoting.JSON))
        elif token.type in Comment:
            out.comment(token.start, token.end)
        elif token.type is Error:
            broken.append((token.start, token.end))
    return [*out.finish(), *stray.sentences(out.source, broken)]
