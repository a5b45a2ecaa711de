"""Typst, from Pygments' lexer."""

from typing import ClassVar

from pygments.lexer import bygroups, inherit
from pygments.lexers.typst import TypstLexer
from pygments.token import Comment, Keyword, Name, Punctuation, String, Text, Whitespace

from zhtypo.prose import quoting
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.run import Use
from zhtypo.prose.tokens import Break, Object, Silent, Unclosed, collect, lex

_RAW = [(r"(`{3,}+)[\s\S]*?\1", Break), (r"```[\s\S]*", Unclosed), (r"`[^`]*`", Object)]
_MATHS = (r"\$(?:[^\\$\n]|\\.|\\?\n(?![ \t]*\n))*+\$", Object)
_OPEN_COMMENT = (r"/\*[\s\S]*?(?:\*/|\Z)", Comment.Multiline)

#: The content of these functions is part of the sentence around it.
_STYLES = {"strong", "emph", "text", "link", "underline", "overline", "highlight", "box", "quote"}
#: The strings of these are code or file names.
_OPAQUE = {"raw", "image", "link", "read", "bibliography", "label", "regex", "import", "include"}


class _Lexer(TypstLexer):
    """Looks inside headings and emphasis, which the lexer takes whole, and allows Chinese names."""

    tokens: ClassVar = {
        "markup": [
            *_RAW,
            _MATHS,
            _OPEN_COMMENT,
            (r"^([ \t]*+)(//.*\n)", bygroups(Silent, Comment.Single)),
            (r"^[ \t]*+=+ ", Break.Heading),
            (r"^[ \t]*+(?:[-+/]|\d+\.) |\\(?=\s)", Break),
            (r"\\u\{\w*\}|https?://[!-Z^-~]*|@[\w-]+(?:[.:][\w-]+)*", Object),
            (r"(\\)(.)", bygroups(Silent, Text)),
            (r"<[\w.:-]+>|[*_$]", Silent),
            (r"#(?:let|set|show|import|include|if|for|while)\b", Keyword, "inline_code"),
            (r"(#[\w.-]++)(\()", bygroups(Name.Function, Punctuation), "code"),
            (r"#[\w.-]++(?=\[)", Name.Function),
            (r"#[\w-]+(?:\.[\w-]+)*;?", Object),
            (r"(?:(?!https?://|/[/*])[^\\*_$`<@#\[\]\n])++|\n", Text),
            inherit,
        ],
        "code": [
            *_RAW,
            _MATHS,
            _OPEN_COMMENT,
            (r'"(?:[^"\\\n]|\\.)*+"', String.Double),
            (r"([^\W\d][\w-]*+)(\()", bygroups(Name.Function, Punctuation), "code"),
            (r"[^\W\d][\w-]*+|\d+", Name),
            inherit,
        ],
        "inline_code": [(r";", Silent, "#pop"), (r"(?=\])", Silent, "#pop"), inherit],
    }


def read(source: str) -> list[Passage]:
    out = Collector(source, quoting.TYPST)
    #: The function that each open bracket belongs to, and the one that a bracket here would.
    calls: list[str] = []
    function, heading = "", False
    for token in lex(_Lexer(), source):
        callee, function = function, ""
        if token.type is Name.Function:
            function = token.text.lstrip("#")
            if function not in _STYLES | {"footnote"}:
                out.stand_in(token.start)
        elif token.type is Punctuation and token.text[-1] in "([{":
            calls.append(callee)
            if token.text != "[" or callee not in _STYLES:
                out.open_aside()
        elif token.type is Punctuation and token.text in ")]}" and calls:
            function = calls.pop()
            if token.text != "]" or function not in _STYLES:
                out.close_aside()
            if function == "link" and token.text == ")" and not source.startswith("[", token.end):
                out.stand_in(token.start)
        elif token.type is String.Double:
            if not calls or calls[-1] not in _OPAQUE:
                value = out.source.slice(token.start + 1, token.end - 1)
                out.aside(Role.STRING, value.marked(Use.DATA, quoting.JSON))
        elif token.type in Comment:
            out.comment(token.start, token.end)
        elif token.type in Break or token.type in Keyword or (heading and token.text == "\n"):
            out.end()
            heading = token.type is Break.Heading
        elif token.type is not Whitespace:
            collect(out, token)
    return out.finish()
