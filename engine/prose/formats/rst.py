"""reStructuredText, from Pygments' lexer."""

import re
from typing import ClassVar

from pygments.lexer import bygroups, inherit, this, using
from pygments.lexers.markup import RstLexer
from pygments.token import Comment, Generic, Name, Number, Operator, Punctuation, String, Text

from zhtypo.prose import quoting
from zhtypo.prose.passage import Collector, Passage
from zhtypo.prose.tokens import Break, Object, Silent, collect, lex
from zhtypo.text.han import has_han

_LISTINGS = (
    "code|code-block|sourcecode|literalinclude|parsed-literal|math|raw|toctree|graphviz|mermaid|uml"
    "|doctest|testcode|testoutput|ipython|index|include"
)
#: The lines below that are blank, or indented further than group 1.
_BODY = r"(?:\1[ \t]+.*\n|[ \t]*+\n)*+"
#: A line break within a paragraph or a list item.
_WRAP = r"\n(?![ \t]*(?:\n|[-*+•] ))"
_SPAN = rf"(?:[^`<\n]|{_WRAP})++"
_INLINE = using(this, state="inline")
#: Between the cells of a table, each line of which is read alone.
_CELL_GAP = re.compile(r"  +|[|\n]")
_BORDER = r" *+=++(?: ++=++)++ *\n"


class _Lexer(RstLexer):
    """Skips whole listings, and ends inline markup before Chinese punctuation and across lines."""

    tokens: ClassVar = {
        "root": [
            (rf"^( *+)\.\. +(?:{_LISTINGS})::.*\n{_BODY}", Break),
            (r"^ *+\.\. +(?:(?:\|[^|\n]+\| +)?(?:image|figure)::|_).*", Break),
            (r"^ *+\.\. +(?:\[[^\]\n]+\]|(?:\|[^|\n]+\| +)?[\w:.+-]+?::)", Break),
            (rf"^( *+)\.\.(?: .*)?\n{_BODY}", Comment),
            (r"^ *+:(?:name|class|target|file|label):.*|^ *+>>> .*\n(?: *+\S.*\n)*", Break),
            (r"^ *+(?:[-*+•]|\(?(?:\d+|[#A-Za-z])[.)]) +", Break),
            (rf"^{_BORDER}(?: *+\S.*\n)++|^ *+\+[-=+]++\n(?: *+[|+].*\n)++", Break.Table),
            (r"^ *+([=~^\"'#*+-])\1++\n", Break),
            (r"^( *+\|)( .*)(\n)", bygroups(Break, _INLINE, Break)),
            # A term, above its definition.
            (r"^([^\s:].*+)(\n)(?= +\S)", bygroups(_INLINE, Break)),
            (r"^(\S.*+)(\n([=~^\"'`#*+-])\3++\n)", bygroups(_INLINE, Break)),
            inherit,
        ],
        "inline": [
            (r"\\\s", Silent),
            (r"(\\)(.)", bygroups(Silent, Text)),
            # As for docutils, one that is not closed is plain text.
            (rf"``(?:[^`\n]|`(?!`)|{_WRAP})*+``", Object),
            (
                rf"((?::(?:ref|doc|term|numref|download):)?`)({_SPAN})(<[^<>`]*>`_{{0,2}})",
                bygroups(Silent, Text.Link, Silent),
            ),
            (rf"(:(?:emphasis|strong|dfn|abbr):`)({_SPAN})(`)", bygroups(Silent, Text, Silent)),
            (rf"(?::[\w:.+-]{{1,50}}:)?`(?:[^`\n]|{_WRAP})++`_{{0,2}}|\|\w[^|\n]*\|", Object),
            (r"\[[#*\w-]+\]_|(?<!\*)\*\*?(?=[^\s*])|(?<=[^\s*])\*\*?", Silent),
            (r"[^\\\n\[*`:|]+|[\[*`]", Text),
            inherit,
        ],
    }


def read(source: str) -> list[Passage]:
    out = Collector(source, quoting.RST)
    for token in lex(_Lexer(), source):
        piece = out.source.slice(token.start, token.end)
        if token.type is Break.Table:
            for cell in piece.split(_CELL_GAP):
                if has_han(cell.text):
                    out.embed(read, cell.strip())
        elif token.type is Text.Link:
            out.add(piece.strip())
        elif token.type is Generic.Heading:
            out.text_aside(token.start, token.end)
        elif token.type in (Name.Class, Number, Operator, Punctuation, String.Escape):
            out.end()
        else:
            if token.type is Comment:
                out.end()
            collect(out, token)
    return out.finish()
