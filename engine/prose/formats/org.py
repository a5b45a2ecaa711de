"""Org, as a table of tokens for Pygments, whose own lexer does not tell code from prose."""

from typing import ClassVar

from pygments.lexer import RegexLexer, bygroups, include, this, using
from pygments.token import Comment, Text

from zhtypo.prose import quoting
from zhtypo.prose.passage import Collector, Passage
from zhtypo.prose.tokens import Aside, Break, Object, Silent, Unclosed, collect, lex

_INLINE = using(this, state="inline")
_BEGIN = r"^[ \t]*+#\+(?i:begin_(src|example|export|comment))\b"


class _Lexer(RegexLexer):
    tokens: ClassVar = {
        "root": [
            (rf"{_BEGIN}[\s\S]*?^[ \t]*+#\+(?i:end_\1).*", Break),
            (rf"{_BEGIN}[\s\S]*", Unclosed),
            (
                r"^[ \t]*+:(?i:properties|logbook):[ \t]*\n(?:[ \t]*+(?!:END:)(?::|CLOCK).*\n)*+",
                Break,
            ),
            (
                r"^([ \t]*+#\+(?i:(?:sub)?title|caption|description):)(.*)(\n)",
                bygroups(Break, _INLINE, Break),
            ),
            (r"^[ \t]*+# .*\n", Comment),
            (r"^[ \t]*+(?:#\+.*|: .*|:[\w-]+:[ \t]*|\|-.*)\n", Break),
            (
                r"^(\*++ (?:[A-Z]{4} )?(?:\[#\w\])?)(.*?)((?:[ \t]:[\w@#%:]+:)?\n)",
                bygroups(Break, _INLINE, Break),
            ),
            (r"^[ \t]*+(?:[-+]|\d+[.)]) (?:\[[ X-]\] )?|\|| :: |\\\\$", Break),
            include("inline"),
        ],
        "inline": [
            (r"(\[\[[^\[\]\n]*\]\[)([^\[\]]*)(\]\])", bygroups(Silent, Text, Silent)),
            (r"\[\[[^\[\]\n]*\]\]|<<+[^<>\n]+>>+|\[cite[^\[\]\n]*\]|\{\{\{[^{}\n]*\}\}\}", Object),
            (r"(\[fn:[\w-]*:)([^\[\]]*)(\])", bygroups(Silent, Aside, Silent)),
            (r"\[fn:[\w-]+\]", Silent),
            (r"(?<!\w)([=~$])[^\s=~$](?:[^=~$\n]*[^\s=~$])?\1(?!\w)", Object),
            (r"src_\w{1,20}(?:\[[^\[\]\n]*\])?\{[^{}\n]*\}|\\[(\[][^\n]{0,500}?\\[)\]]", Object),
            (r"(?<![\w/:])([*/_])([^\s*/_][^*/_\n]*)(\1)(?!\w)", bygroups(Silent, Text, Silent)),
            (r"[^\x00-\x7f]+|[A-Za-z0-9]+|[\s\S]", Text),
        ],
    }


def read(source: str) -> list[Passage]:
    out = Collector(source, quoting.ORG)
    for token in lex(_Lexer(), source):
        collect(out, token)
    return out.finish()
