"""From a passage to runs: what is not prose goes, and wrapped lines are joined."""

import re
from collections.abc import Iterator

from engine.han import HAN_RANGES
from engine.prose.passage import Passage, Role
from engine.prose.run import OBJECT, Run
from engine.prose.wrapping import paragraphs, unwrap

# Chinese is written right up against a URL, so it belongs to one only after a separator.
_URL = rf"""(?<![A-Za-z])(?:[A-Za-z]{{2,10}}://|www\.)
    (?:[!\#-&*-;=?-\[\]_a-z~]|\([\w%-]*\)|(?<=[/=\#_+-])[{HAN_RANGES}]+)+"""
_CODE_SPAN = r"(?:\{[a-z:]{1,20}\})?(?<!`)(?:`[^`\n]+`|``(?:[^`\n]|`(?!`))++``)"
_TEMPLATE = r"\{\{[^{}]*\}\} | \{%[^{}]*%\}"
_OBJECTS = re.compile(f"{_URL}|{_CODE_SPAN}|{_TEMPLATE}", re.VERBOSE)

_EXAMPLE = re.compile(
    r"^[ \t]*+(?:```[^`\n]*\n(?s:.*?)(?:^[ \t]*+```|\Z)|>>> .*(?:\n[ \t]*+\S.*)*)", re.MULTILINE
)
# Markdown that its parser leaves: bold next to Chinese punctuation, and attribute lists.
_LEFTOVERS = re.compile(r"(?<!\*)\*\*(?!\*)|\{: ?[.#a-z][^{}\n]*\}")
_INLINE_TAG = r"</?(?:a|b|i|u|em|strong|span|font|\d+)(?:\s[^<>\n]*)?>"

_COMMENT_MARKS = re.compile(
    r"""^[ \t]*+(?: [rRuU]?(?:"{3}|'{3}) | <!--+ | --\[\[ | <\# | [{(/][*\#-]+!? | //+[!<]? | --+
                  | \#+[:!'=|]? | \*+(?![*/]) | [;%!'"]+ | :: | @?(?i:rem)\b )
      | (?: "{3} | '{3} | --> | \]\] | \#> | =\# | [*\#-][/})] )[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
_DIRECTIVE = re.compile(r"^\W{0,80}zhtypo[:：][ a-z-]*\n", re.MULTILINE)
_DOC_MARKUP = re.compile(
    r"\{@\w+[^{}]*\} | <(code|c|tt)>[^<]*</\1> | :[a-z:]{1,20}:(?=`) | (?P<style>"
    + _INLINE_TAG
    + ")",
    re.VERBOSE,
)

#: Signs that text in code is a regular expression.
_REGEX = re.compile(
    rf"\A\^|\(\?[:=!<P]|[\])](?:[?*+](?!\s|\Z)|\$\Z)|[{HAN_RANGES})\]]\|[{HAN_RANGES}(\[]"
    r"|\A\(?\[[^\s\]]*\][?*+)]*\Z"
)
_IN_STRING = re.compile(
    rf"""(?P<nothing> \\\n | {_INLINE_TAG} )
       | (?P<gap> \\[nrtfv] | <br\s?/?> | </?(?:p|div|li)> )
       | \\(?: [uxN]\{{[^{{}}]*\}} | u[0-9A-Fa-f]{{4}} | U[0-9A-Fa-f]{{8}} | x[0-9A-Fa-f]{{2}}
             | [0-7]{{1,3}} | [A-Za-z] )
       | \\(?P<itself>["'/]) | \\\\
       | %(?:\(\w+\)|\d+\$)?[-+\#0-9.]{{0,8}}l{{0,2}}[A-Za-z@]
       | {_TEMPLATE} | [$\#%]\{{[^{{}}\n]*\}} | \{{[\w.\[\]]*(?:[:!,][ -z]*)?\}}
       | \$[A-Za-z_0-9]+""",
    re.VERBOSE,
)
#: A break that the writer asked for. No reader lets a carriage return through, so it is free.
_GAP = re.compile("\r")
_ADJACENT = re.compile(f"{OBJECT}{{2,}}")


def flow(passage: Passage) -> Iterator[Run]:
    run = passage.run
    if passage.role is Role.STRING and _REGEX.search(run.text):
        return
    if passage.role is Role.COMMENT:
        run = run.sub(_COMMENT_MARKS, "").sub(_DIRECTIVE, "")
        run = run.sub(_DOC_MARKUP, lambda match: "" if match["style"] else OBJECT)
    elif passage.role in (Role.STRING, Role.VALUE):
        run = run.sub(_IN_STRING, _in_string)
    run = run.sub(_EXAMPLE, "").sub(_OBJECTS, OBJECT).sub(_LEFTOVERS, "").sub(_ADJACENT, OBJECT)
    for part in run.split(_GAP):
        for lines in paragraphs(part):
            for line in unwrap(lines, passage.role):
                if passage.role is not Role.COMMENT or not _is_commented_regex(line.text):
                    yield line


def _is_commented_regex(text: str) -> bool:
    """A comment that explains a pattern has punctuation, or few brackets."""
    bare = not any(mark in text for mark in "，。：") and sum(map(text.count, "()[]")) > 2
    return bare and _REGEX.search(text) is not None


def _in_string(match: re.Match[str]) -> str:
    if match["nothing"]:
        return ""
    return "\r" if match["gap"] else match["itself"] or OBJECT
