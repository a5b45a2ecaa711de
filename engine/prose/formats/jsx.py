"""JavaScript with JSX. Pygments takes the text between tags for code, and `a<b` for a tag."""

from typing import Any, ClassVar

from pygments.lexer import bygroups, default, include, inherit
from pygments.lexers.javascript import JavascriptLexer, TypeScriptLexer
from pygments.token import Name, Punctuation, Text, Token

#: The text of an element, and an attribute's name with its quoted value.
Content, Attribute = Token.Prose.Content, Token.Prose.Attribute

# Not TypeScript's `<T>(a)` or `<T extends U>`.
_OPEN = (
    r"<(?![A-Z]\w*>\(|\w+ extends )(?=>|[^\W\d][\w.:-]*+(?:<[\w, \[\]]+>)?(?:\s*+/?>|\s++[\w{/]))"
)
_NAME = r"[\w.:-]*+(?:<[\w, \[\]]+>)?"

_TOKENS: dict[str, list[Any]] = {
    "root": [
        (r"=>", Punctuation, "slashstartsregex"),
        (rf"^{_OPEN}{_NAME}", Name.Tag, "tag"),
        inherit,
    ],
    # An element stands only where an expression starts, as a regular expression does.
    "slashstartsregex": [(_OPEN + _NAME, Name.Tag, ("#pop", "tag")), inherit],
    "tag": [
        include("commentsandwhitespace"),
        (r"/>", Punctuation, "#pop"),
        (r">", Punctuation, ("#pop", "element")),
        (r"""[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+')""", Attribute),
        (r"[\w:-]+|=", Name.Attribute),
        (r"\{", Punctuation, ("expression", "slashstartsregex")),
        default("#pop"),
    ],
    "element": [
        (r"</[^<>]*>", Name.Tag, "#pop"),
        (rf"<(?=[\w>]){_NAME}", Name.Tag, "tag"),
        (r"\{", Punctuation, ("expression", "slashstartsregex")),
        # Text that has a statement's end in it is code after an element that was left open.
        (r"(\s*+)((?:&#?\w+;|[^<>{};]|;(?!\s*\n))++)(?=[<{])", bygroups(Text, Content)),
        (r"\s+(?=[<{])", Text),
        default("#pop"),
    ],
    "expression": [
        (r"\{", Punctuation, ("expression", "slashstartsregex")),
        (r"\}", Punctuation, "#pop"),
        include("root"),
    ],
}


class Jsx(JavascriptLexer):
    tokens: ClassVar = {state: list(rules) for state, rules in _TOKENS.items()}


class Tsx(TypeScriptLexer):
    tokens: ClassVar = {state: list(rules) for state, rules in _TOKENS.items()}
