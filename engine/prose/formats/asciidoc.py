"""AsciiDoc, as a table of tokens for Pygments, which has no lexer of its own for it."""

from typing import ClassVar

from pygments.lexer import RegexLexer, bygroups, include, this, using
from pygments.token import Comment, String, Text

from zhtypo.prose import quoting
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.run import Use
from zhtypo.prose.tokens import Aside, Break, Object, Silent, Unclosed, collect, lex

_INLINE = using(this, state="inline")
_LINES = r"(?:[ \t]*+\S.*\n)++"
_TARGET = r"[^\s\[\]]{0,500}+"


class _Lexer(RegexLexer):
    tokens: ClassVar = {
        "root": [
            (r"^(/{4,})\n[\s\S]*?^\1$|^//(?!/{2,}\n).*\n", Comment),
            (r"^(-{4,}|\.{4,}|\+{4,}|```)\w*+[ \t]*\n[\s\S]*?^\1[ \t]*$", Break),
            (r"^(?:/{4,}|(?:-{4,}|\.{4,}|\+{4,}|```)\w*+[ \t]*)\n[\s\S]*", Unclosed),
            (
                rf"^\[(?:source|listing|literal|stem|latexmath)\b.*\n(?![-.+]{{4}}|\.\w){_LINES}",
                Break,
            ),
            # A paragraph that is indented is literal, unless it is a list.
            (rf"(?:\A|(?<=\n\n))[ \t]++(?![-*.]+ |\d+\. ){_LINES}", Break),
            (r"^(:[\w!-]+:)(.*)(\n)", bygroups(Break, String, Break)),
            (rf"^(image::{_TARGET}\[)([^\],=\n]*)(.*\n)", bygroups(Break, Aside, Break)),
            (r"^(?:\[.*\]|[a-z]+::\S*\[.*\]|[=*_'<-]{2,}|[|,:!]===+|\+)[ \t]*\n", Break),
            (r"^(=+ |#+ |\.(?=[^\s.]))(.*)(\n)", bygroups(Break, _INLINE, Break)),
            (r"^[ \t]*+(?:[-*.]++|\d+\.|<\d+>) +(?:\[[ x*]\] )?|^[A-Z]{3,9}: ", Break),
            (r"(?:^|(?<=\s))[\d.+*<>^]{0,8}[a-z]?\||\||(?::{2,4}|;;)(?=\s)| \+$", Break),
            include("inline"),
        ],
        "inline": [
            (r"(\\)(.)", bygroups(Silent, Text)),
            (r"(``?|\+{2,3}|\$\$)[^`+$\n]++\1|`[^`\n]+`|(?<!\w)\+[^+\s]+\+|\{[\w-]+\}", Object),
            (r"(footnote:[\w-]*\[)([^\[\]]*)(\])", bygroups(Silent, Aside, Silent)),
            (rf"(image:{_TARGET}\[)([^\[\],=]*)([^\[\]]*\])", bygroups(Object, Aside, Silent)),
            (
                rf"((?:link|xref|mailto|https?):{_TARGET}\[)([^\[\]^]++)(\^?\])",
                bygroups(Silent, _INLINE, Silent),
            ),
            (r"(<<[^<>,\n]+, *)([^<>]+)(>>)", bygroups(Silent, _INLINE, Silent)),
            (rf"<<[^<>\n]+>>|[a-z]{{2,12}}:{_TARGET}\[[^\[\]]*\]", Object),
            (r"https?://[!-Z^-~]*", Text),
            (r"\[\[[^\[\]\n]*\]\]|\[[.#\w -]*\](?=[#*_])|\*\*?|__?|##?", Silent),
            (r"[^\x00-\x7f]+|[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*|[\s\S]", Text),
        ],
    }


def read(source: str) -> list[Passage]:
    out = Collector(source, quoting.ASCIIDOC)
    for token in lex(_Lexer(), source):
        if token.type is String:
            out.aside(Role.VALUE, out.source.slice(token.start, token.end).strip().marked(Use.DATA))
        else:
            collect(out, token)
    return out.finish()
