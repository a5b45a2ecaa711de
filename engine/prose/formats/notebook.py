"""Jupyter notebooks: Markdown and code cells, and not their outputs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pygments.lexers.data import JsonLexer
from pygments.token import Name, Punctuation, String

from zhtypo.prose import escapes, quoting
from zhtypo.prose.passage import Passage, read_embedded
from zhtypo.prose.run import Run, Use
from zhtypo.prose.syntax import MARKDOWN, UNKNOWN, for_language
from zhtypo.prose.tokens import lex
from zhtypo.text.han import OBJECT

_ESCAPE = re.compile(r"\\(?:u(?P<code>[0-9A-Fa-f]{4})|.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "", '"': '"', "\\": "\\", "/": "/"}

_Path = tuple[str | int, ...]
#: No key that matters is deeper than `cells[i].source[j]`.
_DEEPEST = 4


def read(source: str) -> Iterator[Passage]:
    cells: defaultdict[str | int, list[Run]] = defaultdict(list)
    types, language = {}, "python"
    for path, value in _strings(source):
        match path:
            case ("cells", cell, "source", *_):
                value = value.decode(escapes.BACKSLASH, escapes.decode)
                cells[cell].append(value.decode(_ESCAPE, _unescape))
            case ("cells", cell, "cell_type"):
                types[cell] = value.text
            case ("metadata", "kernelspec", "language") | ("metadata", "language_info", "name"):
                language = value.text
    if not cells and not source.lstrip().startswith("{"):
        yield from UNKNOWN.reader()(source)
    code = for_language(language)
    # A kernel's language is code, whatever a notebook claims.
    syntaxes = {"markdown": MARKDOWN, "code": code if code.format == "code" else UNKNOWN}
    for cell, lines in cells.items():
        if syntax := syntaxes.get(types.get(cell, "")):
            yield from read_embedded(
                syntax.reader(), Run.join(lines).marked(Use.PROSE, quoting.JSON)
            )


def _unescape(match: re.Match[str]) -> str:
    if not match["code"]:
        return _ESCAPED.get(match[0][1], OBJECT)
    # Some writers escape `<`, `>` and `&`.
    char = chr(int(match["code"], 16))
    return char if " " <= char <= "~" else OBJECT


def _strings(source: str) -> Iterator[tuple[_Path, Run]]:
    """Each string value with the keys and indexes that lead to it."""
    path: list[str | int] = []
    for token in lex(JsonLexer(), source):
        if token.type in String and len(path) <= _DEEPEST:
            yield tuple(path), Run.of(source).slice(token.start + 1, token.end - 1)
        elif token.type is Name.Tag and path:
            path[-1] = token.text[1:-1]
        elif token.type is Punctuation:
            for mark in token.text:
                if mark in "[{":
                    path.append(0)
                elif mark in "]}":
                    del path[-1:]
                elif mark == "," and path and isinstance(path[-1], int):
                    path[-1] += 1
