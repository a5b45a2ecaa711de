"""What a document's own links point at."""

import re
from urllib.parse import unquote

from zhtypo.text.han import HAN

_TARGET = re.compile(
    r"""(?<![\#\s]) \# (?P<fragment> [^\s"'<>()\#]++ )   # a.md#标题, (#标题), href="#标题"
      | \]:[ \t]*+ \# (?P<definition> \S++ )             # [x]: #标题
      | \(<\# (?P<spaced> [^<>\n]++ ) >\)
      | \[\[ (?P<wiki> [^\[\]\n]++ ) \]                  # [[#标题]], and Org's [[*标题][x]]
      | (?:<<|xref:) (?P<asciidoc> [^<>,\[\n]++ )
      | :(?:ref|numref|any|term):` (?P<role> [^`]{1,300}+ ) `
      | ` (?P<rst> [^`]{1,300}+ ) `_
      | (?<!\w) (?P<bare> \w{1,100}+ ) (?<=_)
      | \[ (?P<implicit> [^\[\]\n"']++ ) (?=\](?!\(|\[[^\]]))  # Pandoc's [标题], [x][标题]
    """,
    re.VERBOSE,
)
_LONGEST_HEADING = 300


class References:
    """Compares Han alone, as each site generator makes its own slug of a heading's other text."""

    def __init__(self, source: str) -> None:
        targets = (unquote(match[match.lastindex or 0]) for match in _TARGET.finditer(source))
        self._targets = "\n".join({_han(each) for each in targets})

    def point_at(self, sentence: str) -> bool:
        return len(sentence) <= _LONGEST_HEADING and _han(sentence) in self._targets


def _han(text: str) -> str:
    return "".join(HAN.findall(text))
