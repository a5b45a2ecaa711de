"""LaTeX, from Pygments' lexer."""

import re
from enum import Enum, auto
from typing import ClassVar

from pygments.lexer import default, inherit
from pygments.lexers.markup import TexLexer
from pygments.token import Comment, Keyword, Name, Text

from zhtypo.prose import quoting
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.tokens import Break, Lexeme, Object, Silent, Unclosed, collect, lex

_LISTINGS = "[BL]?[Vv]erbatim|lstlisting|minted|alltt|comment|filecontents|tikzpicture"
_MATHS = "equation|(?:fl|x)?align(?:at)?|gather|multline|eqnarray|(?:display)?math"
_PARAGRAPH = r"(?:[^\\$\n]|\\[^\n]|\\?\n(?![ \t]*\n))"


class _Lexer(TexLexer):
    """Takes listings and formulas whole, so that a stray `$` costs no more than itself."""

    tokens: ClassVar = {
        "root": [
            (rf"\\begin\{{((?:{_LISTINGS})\*?)\}}[\s\S]*?\\end\{{\1\}}", Break),
            (rf"\\begin\{{((?:{_MATHS})\*?)\}}[\s\S]*?\\end\{{\1\}}", Object),
            (rf"\\begin\{{(?:{_LISTINGS}|{_MATHS})\*?\}}[\s\S]*", Unclosed),
            (r"\\[\[(](?:(?!\\[\])]|\n[ \t]*\n)[\s\S])*+(?=\s*\Z)", Unclosed),
            (r"\\\[[\s\S]*?(?:\\\]|\n[ \t]*\n|\Z)|\\\([\s\S]*?(?:\\\)|\n[ \t]*\n|\Z)", Object),
            (rf"(\$\$?){_PARAGRAPH}++\1", Object),
            (r"\$", Silent),
            (r"\\(?:verb\*?|lstinline|mintinline\{\w*\})([^\w\s{[]).*?(?:\1|$)", Object),
            (r"\\(?:url|path)\{[^{}\n]*\}", Object),
            (r"%.*\n[ \t]*", Comment),
            (r"\\[A-Za-z@]+", Keyword, "command"),
            inherit,
        ],
        "command": [
            (r"\*", Silent),
            (r"\[[^\[\]\n]*\]", Name.Attribute),
            default("#pop"),
        ],
    }


class _Argument(Enum):
    INLINE = auto()
    ASIDE = auto()
    BLOCK = auto()
    CODE = auto()


_INLINE, _ASIDE, _BLOCK, _CODE = list(_Argument)
#: Names, what the command itself counts as, and its arguments. A later row wins.
_COMMANDS: list[tuple[str, object, list[_Argument]]] = [
    (
        r"\w*ref(?:range)?|\w*[Cc]ite\w*|texttt|code|lstinline|mintinline|ensuremath",
        Object,
        [_CODE],
    ),
    # Glossaries and acronyms, by their keys.
    (r"(?i:[cdpr]?gls\w*|acr\w+|i?ac[slfa]?[piu]?)|gsymb|nolinkurl|bibentry", Object, [_CODE]),
    (r"hyper(?:link|target)|(?i:gls(?:link|disp))", Silent, [_CODE, _INLINE]),
    (r"hyperref", Silent, [_INLINE]),
    (r"label|index|[hv]space|color|zihao|fontsize|CJKfamily|phantom", Silent, [_CODE]),
    (r"href|textcolor|colorbox|foreignlanguage", Silent, [_CODE, _INLINE]),
    (r"footnote(?:text)?|marginpar|thanks|todo", Silent, [_ASIDE]),
    (r"(?:sub)*(?:section|paragraph)|chapter|part|caption|(?:frame|sub)?title", Break, [_BLOCK]),
    (r"item|par|newline|\\|newpage|clearpage|hline|\w+rule|maketitle|date", Break, [_BLOCK]),
    (r"begin|bibitem", Break, [_CODE, _BLOCK]),
    (
        r"end|author|input\w*|include\w*|\w*inputlisting|documentclass|usepackage|graphicspath"
        r"|bibliography\w*|addbibresource|(?:set|new)\w*font\w*|\w*set(?:up)?"
        r"|subfile\w*|(?:sub)?import|externaldocument|\w*counter|definecolor|\w*pagestyle",
        Break,
        [_CODE],
    ),
    (r"(?:re)?newcommand|newtheorem|(?:re)?newenvironment", Break, [_CODE, _BLOCK]),
    (r"new(?:acronym|abbreviation|acro)|acro(?:def)?", Break, [_CODE, _BLOCK, _BLOCK]),
    (r"(?:long)?newglossaryentry|DeclareAcronym", Break, [_CODE, _BLOCK]),
    (
        r"\w\w(?:series|shape|family)|bf|it|em|rm|tiny|small|[Ll]arge|LARGE|[Hh]uge|\w+size"
        r"|songti|heiti|kaishu|fangsong|centering|(?:no)?indent|protect|footnotemark|[-/,;!]|",
        Silent,
        [_INLINE],
    ),
]
_PATTERNS = [(re.compile(names), type_, arguments) for names, type_, arguments in _COMMANDS]
_SIGNS = re.compile(r"``?|''|~")
_SIGN = {"``": "“", "`": "‘", "''": "”", "~": " "}


def read(source: str) -> list[Passage]:
    out = Collector(source, quoting.LATEX)
    #: For each open brace, its kind and the kinds of the arguments that may follow it.
    groups: list[list[_Argument]] = []
    expected: list[_Argument] = []
    hidden = hidden_from = 0
    for token in lex(_Lexer(), source):
        if token.type is Name.Builtin and token.text == "{":
            groups.append([_CODE] if hidden else expected or [_INLINE])
            kind, expected = groups[-1][0], []
            hidden_from = hidden_from if hidden else token.start
            hidden += kind is _CODE
            if kind is _ASIDE:
                out.open_aside()
        elif token.type is Name.Builtin and token.text == "}" and groups:
            kind, *expected = groups.pop()
            hidden -= kind is _CODE
            # Arguments side by side are not one sentence.
            if kind is _ASIDE:
                out.close_aside()
            elif kind is _BLOCK or (kind is _INLINE and source.startswith("{", token.end)):
                out.end()
            expected = expected or ([kind] if kind is _CODE else [])
        elif hidden:
            # A brace that is left open hides no more than its paragraph.
            if "\n\n" in token.text:
                groups, hidden = [], 0
                out.copy(token.start + token.text.index("\n\n"), token.end)
        elif token.type is Keyword:
            expected = _command(out, token)
        elif token.type is Name.Attribute:
            if expected[0] is _BLOCK:
                out.text_aside(token.start + 1, token.end - 1)
        elif token.type is not Silent:
            expected = []
            _other(out, token)
    if hidden:
        out.aside(Role.UNCLOSED, out.source.slice(hidden_from))
    return out.finish()


def _command(out: Collector, token: Lexeme) -> list[_Argument]:
    """Act on a command, and return the kinds of its arguments."""
    name = token.text[1:]
    for pattern, type_, arguments in reversed(_PATTERNS):
        if pattern.fullmatch(name):
            collect(out, token._replace(type=type_))
            return arguments
    if not name[0].isalpha():
        out.stand_in(token.start, name[0])
    elif not re.compile(r"\{[^}]|\[").match(out.source.text, token.end):
        out.stand_in(token.start)
    return [_INLINE]


def _other(out: Collector, token: Lexeme) -> None:
    source = out.source
    if token.type in Text:
        piece = source.slice(token.start, token.end).sub(_SIGNS, lambda match: _SIGN[match[0]])
        # The space that ends a command's name is not printed.
        after_name = source.text[token.start - 1 : token.start].isalpha()
        out.add(piece.slice(1) if after_name and token.text[0] == " " else piece)
    elif token.type is Comment:
        out.comment(token.start, token.start + len(token.text.rstrip()))
        if source.text.startswith("\n", token.end):
            out.end()
    elif token.text == "&":
        out.end()
    else:
        collect(out, token)
