"""Comments, docstrings and string literals, in any language that Pygments has a lexer for."""

import re
from functools import cache, partial
from typing import ClassVar

from pygments.lexer import Lexer, inherit
from pygments.lexers import get_lexer_by_name
from pygments.lexers.jsx import JsxLexer, TsxLexer
from pygments.token import Comment, Other, String

from engine.han import HAN_RANGES
from engine.prose.passage import Collector, Passage, Role, read_embedded
from engine.prose.run import Run
from engine.prose.tokens import Aside, lex

_NOT_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_NOT_TEXT = (String.Regex, String.Symbol, String.Affix, String.Delimiter)
_QUOTES = re.compile(r"""\A[A-Za-z@$#]{0,3}["'`]+|(?<![\\"'`])["'`]++\s*\Z""")
#: Some lexers, C's among them, take far more than linear time over a long stretch of white space.
_PADDING = re.compile(r"(?<=[ \t]{100})[ \t]+|(?<=\n\n)\s*\n")

# Pygments takes the text between JSX tags for identifiers.
_JSX_TEXT = (
    rf"""(?:(?<=[^=]>)[^<>{{}};=/'"`{HAN_RANGES}]*+|(?<=\}})[\s，。：、]*+)"""
    rf"[{HAN_RANGES}][^<>{{}};=]*+(?=[<{{])"
)


class _Jsx(JsxLexer):
    tokens: ClassVar = {"root": [(_JSX_TEXT, Aside), inherit]}


class _Tsx(TsxLexer):
    tokens: ClassVar = {"root": [(_JSX_TEXT, Aside), inherit]}


@cache
def _lexer(language: str) -> Lexer:
    mended = {"jsx": _Jsx, "tsx": _Tsx}.get(language)
    return mended() if mended else get_lexer_by_name(language)


def read(source: str, language: str) -> list[Passage]:
    return read_embedded(partial(_read, language=language), Run.of(source).sub(_PADDING, ""))


def _read(source: str, language: str) -> list[Passage]:
    out = Collector(source)
    page: list[Run] = []
    for type_, text, start, end in lex(_lexer(language), source):
        if type_ in String.Interpol:
            depth = sum(map(text.count, "{(")) - sum(map(text.count, "})"))
            if depth < 0:
                out.end(Role.STRING)
                out.close_aside()
                continue
            out.stand_in(start)
            if depth > 0:
                out.open_aside()
        elif type_ in String and type_ not in String.Doc and type_ not in _NOT_TEXT:
            out.copy(start, end)
        else:
            out.end(Role.STRING)
            if type_ in String.Doc or (type_ in Comment and type_ not in _NOT_COMMENTS):
                out.comment(start, end)
            elif type_ is Aside:
                out.aside(Role.PARAGRAPH, out.source.slice(start, end))
            elif type_ is Other and language == "php":
                if page and page[-1].offsets[-1] + 1 < start:
                    page.append(out.source.stand_in(start - 1))
                page.append(out.source.slice(start, end))
    out.end(Role.STRING)
    if page:
        from engine.prose.formats import html

        out.embed(html.read, Run.join(page))
    return [
        Passage(found.role, found.run.sub(_QUOTES, "")) if found.role is Role.STRING else found
        for found in out.finish()
    ]
