"""Gherkin features. Steps are matched against code, and scenarios are picked by name."""

import re

from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.quoting import Quoting
from zhtypo.prose.run import Use
from zhtypo.text.han import OBJECT

_STEP = Quoting(banned='[|"<>]')
_PIECE = re.compile(r"^[ \t]*+(?:(?P<comment>#.*)|@.*)|(?P<text>[^|\n]+)", re.MULTILINE)
_PARAMETER = re.compile(r"<[^<>\n]*>")


def read(source: str) -> list[Passage]:
    out, quoted = Collector(source), False
    for match in _PIECE.finditer(source):
        quoted ^= match[0].lstrip().startswith(('"""', "```"))
        if match["comment"] and not quoted:
            out.comment(*match.span("comment"))
        elif match["text"] or quoted:
            text = out.source.slice(*match.span()).sub(_PARAMETER, OBJECT)
            out.aside(Role.LINES, text.marked(Use.DATA, _STEP))
    return out.finish()
