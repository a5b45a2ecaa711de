"""Source code, in any language that Pygments knows: all the Chinese but names and patterns."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from typing import ClassVar

from pygments.lexer import DelegatingLexer, Lexer, RegexLexer, bygroups, using
from pygments.lexers import get_lexer_by_name
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Error, Keyword, Name, Operator, Other, Punctuation, String, Text

from zhtypo.prose import quoting, stray
from zhtypo.prose.formats import jsx
from zhtypo.prose.formats.literals import for_literal
from zhtypo.prose.passage import Collector, Passage, Role, read_embedded
from zhtypo.prose.paths import is_path
from zhtypo.prose.run import Run, Use
from zhtypo.prose.syntax import for_language
from zhtypo.prose.tokens import Lexeme, lex
from zhtypo.text.han import HAN, OBJECT

_NOT_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
#: The commonest tokens, which need no closer look.
_PLAIN = {Name, Keyword, Operator, Punctuation, Text, Text.Whitespace}
_NOT_TEXT = (String.Regex, String.Symbol, String.Affix, String.Delimiter)
#: Patterns and paths, in which even a sentence is not prose.
_OPAQUE = (String.Regex, Comment.PreprocFile, Comment.Hashbang)
_QUOTES = re.compile(r"""\A[A-Za-z@$#]{0,3}["'`]+|(?<![\\"'`])["'`]++\s*\Z""")
_PREFIX = re.compile(r"(?<![\w@$#])[A-Za-z@$#]{1,3}\Z")
_DOCSTRING = re.compile(r"""\s*[A-Za-z]{0,2}["']""")
#: Some lexers, C's among them, take far more than linear time over a long stretch of white space.
_PADDING = re.compile(r"(?<=[ \t]{100})[ \t]+|(?<=\n\n)\s*\n")
#: Qt's translations share their extension with TypeScript.
_QT = re.compile(r"\s*<(?:\?xml|!DOCTYPE TS|TS[ >])")

#: What follows a name that is called or assigned to.
_CALLED = re.compile(r"\w*+(?:\(|[ \t]*+=(?![=>]))", re.ASCII)
#: What follows a name in an expression.
_OPERATOR = re.compile(r"\w*+[ \t]*+[-+*/(\[{.,:;)\]}<>=]", re.ASCII)
_INTRODUCER = re.compile(r"(?:[.$@&#:(\[_]|\b(?:import|from|as|class|package|namespace|use) )\Z")
#: Templates without tags, in which what is not code is the text of a page.
_INDENTED = {"pug", "haml", "slim", "scaml"}
#: Lexers that give what lies outside their own tags as `Other`.
_TEMPLATES = {
    *("php", "django", "erb", "handlebars", "twig", "smarty", "velocity", "mako", "cheetah"),
    *("myghty", "evoque", "genshitext", "ng2", "ul4", "server-page"),
}
_TAG = re.compile(r"</[A-Za-z]|/>|<(?:p|div|li|h\d|img|input|br)\b|<!--")
#: In a template with no HTML, signs that it makes code or settings.
_PROGRAM = re.compile(r"""^[ \t-]*+[\w.-]++[ ]?(?:=|:\s)|[;{]$|["']""", re.MULTILINE | re.ASCII)


class _ServerPage(RegexLexer):
    """JSP, ASP.NET and EJS, whose strings and comments are near enough to JavaScript's."""

    tokens: ClassVar = {
        "root": [
            (r"<%--[\s\S]*?(?:--%>|\Z)", Comment.Multiline),
            (r"(<%)([\s\S]*?)(%>|\Z)", bygroups(Name.Tag, using(JavascriptLexer), Name.Tag)),
            (r"(\$\{)([^{}]*)(\})", bygroups(Name.Tag, using(JavascriptLexer), Name.Tag)),
            (r"[^<$]+|[<$]", Other),
        ]
    }


@cache
def _lexer(language: str) -> tuple[Lexer, str | None]:
    """A lexer, and for a template the language of what it leaves to another."""
    own = {"javascript": jsx.Jsx, "jsx": jsx.Jsx, "tsx": jsx.Tsx, "server-page": _ServerPage}
    lexer = own[language]() if language in own else get_lexer_by_name(language)
    if isinstance(lexer, DelegatingLexer) and lexer.needle is Other:
        outer = next(iter(lexer.root_lexer.aliases), None)
        if outer in ("html", "xml", "yaml"):
            return lexer.language_lexer, outer
    return lexer, "html" if language in _TEMPLATES else None


def read(source: str, language: str) -> list[Passage]:
    if language == "typescript" and _QT.match(source):
        return list(for_language("xml").reader()(source))
    return read_embedded(partial(_read, language=language), Run.of(source).sub(_PADDING, ""))


def _read(source: str, language: str) -> list[Passage]:
    out, (lexer, outer) = Collector(source), _lexer(language)
    page: list[Run] = []
    #: Whether the page was interrupted by a comment, which prints nothing.
    commented = False
    #: The tokens that were read or are opaque, and the others that may have Chinese in them.
    taken: list[Lexeme] = []
    left: list[Lexeme] = []
    for token in _tokens(lexer, source, language):
        type_, text, start, end = token
        kind = taken
        if type_ in _PLAIN:
            out.end(Role.STRING)
            kind = left
        elif type_ in String.Interpol:
            _interpolate(out, token)
        elif type_ in String and type_ not in String.Doc and type_ not in _NOT_TEXT:
            out.copy(start, end)
        else:
            out.end(Role.STRING)
            if type_ in String.Doc and _DOCSTRING.match(text):
                out.aside(Role.DOCSTRING, out.source.slice(start, end))
            elif type_ in String.Doc or (type_ in Comment and type_ not in _NOT_COMMENTS):
                out.comment(start, end)
                commented = bool(page) and page[-1].offsets[-1] + 1 == start
            elif type_ is jsx.Content or type_ is jsx.Attribute:
                _jsx(out, token)
            elif type_ is Other and outer:
                if page and page[-1].offsets[-1] + 1 < start and not commented:
                    page.append(out.source.stand_in(start - 1))
                page.append(out.source.slice(start, end))
                commented = False
            elif type_ not in _OPAQUE:
                kind = left
        if not text.isascii():
            kind.append(token)
    out.end(Role.STRING)
    passages = [_unquoted(found, source, language) for found in out.finish()]
    if page and outer:
        passages += _page(Run.join(page), outer)
    return [*passages, *_strays(out.source, taken, left, language)]


def _tokens(lexer: Lexer, source: str, language: str) -> Iterator[Lexeme]:
    """Some lexers take any long string that starts a line for a docstring, even an argument."""
    depth, last = 0, ""
    for token in lex(lexer, source):
        if token.type is Punctuation and language == "python":
            depth = max(0, depth + (token.text in "([{") - (token.text in ")]}"))
        elif token.type is String.Doc and _DOCSTRING.match(token.text):
            operand = last.endswith(("=", "(", ",", "+", "\\", "return")) and "#" not in last
            token = token._replace(type=String) if depth or operand else token
        if token.type is not String.Affix:
            last = token.text.rstrip() or last
        yield token


def _interpolate(out: Collector, token: Lexeme) -> None:
    depth = sum(map(token.text.count, "{(")) - sum(map(token.text.count, "})"))
    if depth < 0:
        out.end(Role.STRING)
        out.close_aside()
        return
    out.stand_in(token.start)
    if stray.PUNCTUATION.search(token.text):
        out.aside(Role.STRING, out.source.slice(token.start + 1, token.end))
    if depth > 0:
        out.open_aside()


def _jsx(out: Collector, token: Lexeme) -> None:
    from zhtypo.prose.formats import html

    piece = out.source.slice(token.start, token.end)
    if token.type is jsx.Content:
        tag = out.source.text[max(0, token.start - 200) : token.start].rpartition("<")[2]
        submitted = tag.startswith("option") and "value" not in tag
        out.aside(Role.PARAGRAPH, piece.marked(Use.DATA if submitted else Use.PROSE, quoting.JSX))
        return
    name, _, value = token.text.partition("=")
    value_run = piece.slice(len(token.text) - len(value.lstrip()) + 1, -1)
    # A component's properties are any strings at all.
    role = Role.MESSAGE if html.attribute_role(name.strip()) is Role.MESSAGE else Role.STRING
    out.aside(role, value_run.marked(Use.PROSE, quoting.ATTRIBUTE))


def _unquoted(passage: Passage, source: str, language: str) -> Passage:
    run = passage.run
    if passage.role is not Role.STRING or run.quoting or run.text.isascii():
        return passage
    prefix = _PREFIX.search(source, max(0, run.offsets[0] - 3), run.offsets[0])
    written = for_literal(language, (prefix[0] if prefix else "") + run.text[:8])
    return Passage(Role.STRING, run.sub(_QUOTES, "").marked(Use.DATA, written))


def _page(page: Run, language: str) -> list[Passage]:
    if language == "html" and not _TAG.search(page.text):
        program = _PROGRAM.search(page.text.replace(OBJECT, "x"))
        return [
            Passage(Role.LINES, page.marked(Use.DATA if program else Use.PROSE, quoting.UNKNOWN))
        ]
    return read_embedded(for_language(language).reader(), page)


def _strays(
    source: Run, taken: list[Lexeme], left: list[Lexeme], language: str
) -> Iterator[Passage]:
    """The Chinese outside `taken`, be it in one of the tokens `left` or lost by the lexer."""
    text, done = source.text, 0
    counts = Counter(stray.STRETCH.findall(text) if left else ())
    for start, end in [*((token.start, token.end) for token in taken), (len(text), 0)]:
        for match in stray.STRETCH.finditer(text, done, start):
            if not (han := HAN.search(text, *match.span())):
                continue
            index = bisect_right(left, han.start(), key=lambda token: token.start) - 1
            type_ = left[index].type if index >= 0 and han.start() < left[index].end else Error
            piece = source.slice(*match.span())
            if language in _INDENTED and (type_ is Text or stray.is_sentence(match[0])):
                use = Use.PROSE if type_ is Text else Use.DATA
                yield Passage(Role.LINES, piece.marked(use, quoting.UNKNOWN))
            elif not _in_path(match) and (
                # Velocity's names are ASCII, but its lexer lets them run on into the text.
                "velocity" in language or not _is_name(match, type_, counts)
            ):
                yield Passage(Role.STRING, piece.marked(Use.DATA, quoting.UNKNOWN))
        done = end


def _is_name(match: re.Match[str], type_: object, counts: Counter[str]) -> bool:
    if stray.PUNCTUATION.search(match[0]):
        return False
    text, named = match.string, type_ in Name or type_ in Keyword or type_ in String
    # Many lexers know only ASCII names and give any other as an error. Many take any word for one.
    if named or type_ is Error:
        short = not stray.is_sentence(match[0])
        return bool(
            (named and (short or " " in match[0]))
            or ((named or short) and counts[match[0]] > 1)
            or _OPERATOR.match(text, match.end())
            or _INTRODUCER.search(text, max(0, match.start() - 12), match.start())
        )
    return bool(_CALLED.match(text, match.end()))


def _in_path(match: re.Match[str]) -> bool:
    text, (start, end) = match.string, match.span()
    word = re.compile(r"[\w./\\:~-]*")
    before = next(word.finditer(text[max(0, start - 100) : start][::-1]))[0][::-1]
    return is_path(before + match[0] + next(word.finditer(text, end, end + 100))[0])
