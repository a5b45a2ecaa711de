"""How a string literal is quoted in each language."""

import re
from functools import cache

from zhtypo.prose import quoting
from zhtypo.prose.quoting import Quoting


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_SCRIPTS = _names("javascript jsx typescript tsx")
_SHELLS = _names("bash")
#: In these, `$` starts an expression in a double-quoted string.
_INTERPOLATING = _SHELLS | _names("php html+php perl kotlin groovy dart julia")
_BACKSLASHING = (
    _SCRIPTS
    | _INTERPOLATING
    | _names(
        "python c cpp cuda objective-c csharp java go rust swift scala lua ruby splus css json5"
    )
)
_DOUBLING = _names("sql postgresql plpgsql tsql mysql vb.net vbscript delphi fortran ada")
_UNQUOTED = {"properties": quoting.PROPERTIES, "ini": quoting.INI}

_OPENING = re.compile(r"""([A-Za-z@$#]{0,3})("{3}|'{3}|["'`])""")


def for_literal(language: str, literal: str) -> Quoting:
    """`literal` is the start of one, with its prefix and its quote."""
    if language in _UNQUOTED:
        return _UNQUOTED[language]
    opening = _OPENING.match(literal)
    return _quoting(language, opening[1].lower(), opening[2]) if opening else quoting.UNKNOWN


@cache
def _quoting(language: str, prefix: str, quote: str) -> Quoting:
    if language in _DOUBLING:
        return Quoting(quote[0], quoting.doubled, r"\\")
    raw = bool(set(prefix) & set("r@#")) or (len(quote) == 3 and language != "python")
    raw |= (quote == "`" and language not in _SCRIPTS) or (quote == "'" and language in _SHELLS)
    if raw or language not in _BACKSLASHING:
        return Quoting(banned=rf"[{quote[0]}\\$%{{}}]")
    special, braces = quote[0] + r"\\", bool(set(prefix) & set("ft$"))
    if quote == "`" or (language in _INTERPOLATING and (quote == '"' or language == "dart")):
        special += "$" + {"bash": "`", "perl": "@"}.get(language, "")
    pattern = f"[{special}{'{}' * braces}]" + (
        "|#(?=[{$@])" if language == "ruby" and quote == '"' else ""
    )
    return Quoting(pattern, _escape)


def _escape(char: str) -> str:
    return quoting.doubled(char) if char in "{}" else quoting.backslashed(char)
