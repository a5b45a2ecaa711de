"""From a passage to runs: what is not prose goes, and wrapped lines are joined."""

import re
from collections.abc import Iterator

from zhtypo.prose import paths, quoting
from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.run import Run, Use
from zhtypo.prose.spaced import closed_up
from zhtypo.prose.wrapping import paragraphs, unwrap
from zhtypo.text.han import HAN_RANGES, OBJECT, has_han

# Chinese is written right up against a URL, so it belongs to one only after a separator.
_URL = rf"""(?<![A-Za-z])(?:[A-Za-z]{{2,10}}://|www\.)
    (?:[!\#-&*-;=?-\[\]_a-z~]|\([\w%-]*\)|(?<=[/=\#_+-])[{HAN_RANGES}]+)+"""
_CODE_SPAN = r"(?:\{[a-z:]{1,20}\})?(?<!`)(?:`[^`\n]+`|``(?:[^`\n]|`(?!`))++``)"
_TEMPLATE = r"\{\{[^{}]*\}\} | \{%[^{}]*%\}"
_OBJECTS = re.compile(f"{_URL}|{_CODE_SPAN}|{_TEMPLATE}", re.VERBOSE)
_TEMPLATES = re.compile(f"{_CODE_SPAN}|(?P<template>{_TEMPLATE})", re.VERBOSE)
_QUOTED = re.compile(r"""(["'])([^"'\n]*)\1""")

_EXAMPLE = re.compile(
    r"^[ \t]*+(?:```[^`\n]*\n(?s:.*?)^[ \t]*+```|>>> .*(?:\n[ \t]*+\S.*)*)", re.MULTILINE
)
# Markdown that its parser leaves: bold next to Chinese punctuation, and attribute lists.
_LEFTOVERS = re.compile(r"(?<!\*)\*\*(?!\*)|\{: ?[.#a-z][^{}\n]*\}")
_ATTRIBUTES = re.compile(r"\{ ?(?:[.#][\w-]|[a-z-]+=)[^{}\n，。]*\}")
_INLINE_TAG = r"</?(?:a|b|i|u|em|strong|span|font|\d+)(?:\s[^<>\n]*)?>"

_COMMENT_MARKS = re.compile(
    r"""^[ \t]*+(?: [rRuU]?(?:"{3}|'{3}) | <!--+ | --\[\[ | <\# | [{(/][*\#-]+!? | //+[!<]? | --+
                  | \#+[:!'=|]? | \*+(?![*/]) | [;%!'"]+ | :: | @?(?i:rem)\b )
      | (?: "{3} | '{3} | --> | \]\] | \#> | =\# | [*\#-][/})] )[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
_DIRECTIVE = re.compile(r"^\W{0,80}zhtypo[:：][ a-z-]*\n", re.MULTILINE)
#: Comments that a tool acts on, or compares with a program's output.
_PRAGMA = re.compile(
    r"""^[ \t]*+(?://[a-z]+:[a-z]|/\*[+!]\d*[ ][A-Z]|<!--\#|\#(?:SBATCH|PBS)|//[~@]
      | [/\#;*-]++[ ]?(?: (?:Unordered[ ]o|O)utput: | (?:CHECK|RUN)[A-Z-]*: | webpack[A-Z]\w+:
                       | type: | <reference\b | -\*- | @(?:dataProvider|depends|testWith|Route)\b
                       | @(?:expectedException\w*|Column|ORM|match|include)\b
                       | \+kubebuilder: ))""",
    re.VERBOSE | re.MULTILINE,
)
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
#: Escapes that give one character or ranges of them, and spell nothing.
_CODE_POINTS = re.compile(rf"(?s:.|(?!.*[{HAN_RANGES}]{{3}}).*[^ -~]-[^ -~].*)")
_SENTENCE = re.compile(rf"[{HAN_RANGES}]{{4}}(?:。|，[{HAN_RANGES}]{{2}})")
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
    run, role = passage.run, Role.COMMENT if passage.role is Role.DOCSTRING else passage.role
    if role is Role.STRING and _is_regex(run):
        return
    if role is Role.COMMENT:
        use = max(run.use, Use.DATA if _PRAGMA.search(run.text) else Use.PROSE)
        run = Run(
            run.text, run.offsets, use, (quoting.for_comment(run.text), *run.quoting), run.ends
        )
        run = run.sub(_COMMENT_MARKS, "").sub(_DIRECTIVE, "")
        run = run.sub(_DOC_MARKUP, lambda match: "" if match["style"] else OBJECT)
    run = run.sub(_EXAMPLE, "")
    if "{" in run.text:
        yield from _template_strings(run)
        if role is Role.PARAGRAPH:
            run = run.sub(_ATTRIBUTES, "")
    if role in (Role.STRING, Role.VALUE, Role.MESSAGE):
        if paths.is_path(run.text):
            return
        run = run.sub(_IN_STRING, _in_string).marked(
            Use.PROSE if role is Role.MESSAGE else Use.DATA
        )
    run = run.sub(_OBJECTS, OBJECT).sub(_LEFTOVERS, "")
    if paths.HINT.search(run.text):
        run = run.sub(paths.IN_SENTENCE, OBJECT)
    for part in run.sub(_ADJACENT, OBJECT).split(_GAP):
        for lines in paragraphs(part):
            for line in unwrap(lines, role):
                if role is not Role.COMMENT or not _is_commented_regex(line.text):
                    yield closed_up(line)


def _template_strings(run: Run) -> Iterator[Run]:
    """The string literals in `{{ expressions }}` and shortcodes."""
    for match in _TEMPLATES.finditer(run.text):
        if match["template"] and has_han(match[0]):
            for string in _QUOTED.finditer(run.text, *match.span()):
                value = run.slice(*string.span(2))
                value = Run(
                    value.text, value.offsets, run.use, (quoting.UNKNOWN, *run.quoting), value.ends
                )
                yield from flow(Passage(Role.STRING, value))


def _is_regex(string: Run) -> bool:
    if string.ends and _CODE_POINTS.fullmatch(string.text):
        return True
    return bool(_REGEX.search(string.text)) and not _SENTENCE.search(string.text)


def _is_commented_regex(text: str) -> bool:
    """A comment that explains a pattern has punctuation, or few brackets."""
    bare = not any(mark in text for mark in "，。：") and sum(map(text.count, "()[]")) > 2
    return bare and _REGEX.search(text) is not None


def _in_string(match: re.Match[str]) -> str:
    if match["nothing"]:
        return ""
    return "\r" if match["gap"] else match["itself"] or OBJECT
