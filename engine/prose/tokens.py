"""Running a Pygments lexer, and the token types that say what markup means for prose."""

from collections.abc import Iterator
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.token import Comment, Text, Token, _TokenType

from zhtypo.prose.passage import Collector, Role

#: Markup that a sentence goes on across.
Silent = Token.Prose.Silent
#: Something that reads as a word.
Object = Token.Prose.Object
#: Markup that ends a paragraph, or a block that is not prose.
Break = Token.Prose.Break
#: Text that is no part of the sentence around it.
Aside = Token.Prose.Aside
#: A block that is not prose, and runs to the end of the file for want of its closing mark.
Unclosed = Token.Prose.Unclosed


class Lexeme(NamedTuple):
    type: _TokenType
    text: str
    start: int
    end: int


def lex(lexer: Lexer, source: str) -> Iterator[Lexeme]:
    """The tokens of `source`, in order and never empty."""
    # Many rules match only up to a line end, and some up to a blank line.
    padded, done = source + "\n\n", 0
    for start, type_, text in lexer.get_tokens_unprocessed(padded):
        # A lexer that hands a part to another may report offsets into that part.
        if start < done or not padded.startswith(text, start):
            start = done
        if padded.startswith(text, start) and (text := text[: len(source) - start]):
            done = start + len(text)
            yield Lexeme(type_, text, start, done)


def collect(out: Collector, token: Lexeme) -> None:
    """Act on a token of a document. Any type that is not named here is silent."""
    if token.type in Text:
        out.copy(token.start, token.end)
    elif token.type is Object:
        out.stand_in(token.start)
    elif token.type is Break:
        out.end()
    elif token.type is Aside:
        out.text_aside(token.start, token.end)
    elif token.type is Unclosed:
        out.aside(Role.UNCLOSED, out.source.slice(token.start, token.end))
    elif token.type in Comment:
        out.aside(Role.HIDDEN, out.source.slice(token.start, token.end))
