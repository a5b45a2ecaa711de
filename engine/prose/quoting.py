"""How text is written in each kind of place, so that a replacement cannot break its file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape

_NEVER = "(?!)"
_CONTROLS = r"[\0-\x1f]"
_BACKSLASHED = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


def backslashed(char: str) -> str:
    return _BACKSLASHED.get(char) or "\\" + char


def doubled(char: str) -> str:
    return char * 2


def _reference(char: str) -> str:
    return escape(char) if char in "<>&\"'" else f"&#{ord(char)};"


def _latex(char: str) -> str:
    return _LATEX.get(char) or "\\" + char


@dataclass(frozen=True, slots=True)
class Quoting:
    """Each pattern matches one character, and may look at its neighbours in the file."""

    #: What `escape` is applied to.
    special: str = _NEVER
    escape: Callable[[str], str] = backslashed
    #: What cannot be written here at all. Neither can a control character that is not special.
    banned: str = _NEVER
    #: For a place where all text is encoded: takes a stretch of source, the text that it stands
    #: for and a new text, and gives the new source, or None if that cannot be done in place.
    recode: Callable[[str, str, str], str | None] | None = None
    is_comment: bool = False

    def write(self, before: str, text: str, after: str) -> tuple[str, bool]:
        """`text` as it goes between `before` and `after`, and whether it still reads the same.

        A character that cannot be written becomes its full-width twin, or a space.
        """
        if not re.search("[\0-\x7f]", text):
            return text, True
        special = re.compile(self.special, re.MULTILINE)
        banned = re.compile(f"{self.banned}|{_CONTROLS}", re.MULTILINE)
        line, written, exact = before + text + after, [], True
        for at, char in enumerate(text, len(before)):
            if special.match(line, at):
                char = self.escape(char)
            elif banned.match(line, at):
                char, exact = chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else " ", False
            written.append(char)
        return "".join(written), exact


#: What opens a list item, a heading or the like when it comes first on a line.
_LEADING = r"(?:^|(?<=^ )|(?<=^  )|(?<=^[-*+>] ))"
_NUMBERED = r"(?:(?<=^\d)|(?<=^\d\d))[.)](?=\s)"

TEXT = Quoting()
#: For Chinese in a place whose rules are unknown.
UNKNOWN = Quoting(banned=r"[!-,/:-@\[-^`{-~]")
MARKDOWN = Quoting(
    rf"[\\`*\[\]<|~$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|&(?=#?\w+;)|!(?=\[)|(?<=\])\("
    rf"|(?<= )#|{_LEADING}[-+#>=]|{_NUMBERED}"
)
MDX = Quoting(MARKDOWN.special + "|[{}]")
LINK_TITLE = Quoting(r"""[\\"'()|]|&(?=#?\w+;)""")
HTML = Quoting(r"[<>&]|\{(?=[{%])", _reference)
ATTRIBUTE = Quoting(r"""[<>&"']""", _reference)
BARE_ATTRIBUTE = Quoting(r"""[<>&"'=` ]""", _reference)
JSX = Quoting("[<>&{}]", _reference)
CDATA = Quoting(banned=r"(?<=\]\])>|\](?=\]>|>)")
SCRIPT = Quoting(banned="<(?=/|!--)")
LATEX = Quoting(r"[\\%&$#_{}~^]", _latex)
RST = Quoting(rf"[\\*`|]|_(?![A-Za-z0-9])|{_LEADING}[-+.:>]|(?<=:):")
TYPST = Quoting(rf"[\\*_`$#@<\[\]~]|/(?=[/*])|{_LEADING}[-+=/]")
ASCIIDOC = Quoting(r"[*_`#^~+{\[\]|<]", _reference)
ORG = Quoting(banned=rf"[|\[\]]|{_LEADING}[*#:]")
SUBTITLE = Quoting(banned=r"[<{}\\]|(?<=--)>")
JSON = Quoting(r'["\\\n\r\t]')
YAML_SINGLE = Quoting("'", doubled)
_YAML_FIRST = r"""(?:^|(?<=[:?,-] )|(?<=[\[{,])|(?<=  ))(?:[\[\]{}#&*!|>'"%@`,]|[-?](?= ))"""
YAML_PLAIN = Quoting(banned=rf":(?=\s|$)|(?<=\s)#|{_YAML_FIRST}")
YAML_FLOW = Quoting(banned=rf"{YAML_PLAIN.banned}|[,\[\]{{}}?]")
PROPERTIES = Quoting(r"[\\\n\r\t]")
INI = Quoting(banned=r"""(?<=\s)[;#]|["%]|\\$""")

_COMMENT_ENDS = {
    "/*": r"\*(?=/)|(?<=\*)/|/(?=\*)|(?<=/)\*",
    "<!--": "-(?=-)|(?<=-)-",
    '"""': r'["\\]',
    "'''": r"['\\]",
    "(*": r'\*(?=\))|(?<=\*)\)|\((?=\*)|"',
    "--[": r"\]",
    "<#": "(?<=#)>|#(?=>)",
    "<%": "(?<=%)>|%(?=>)",
    "#=": "(?<==)#|=(?=#)",
    "#|": r"(?<=\|)#|\|(?=#)",
    "{": r"\}",
}
_COMMENT_START = re.compile("|".join(map(re.escape, _COMMENT_ENDS)))


def for_comment(comment: str) -> Quoting:
    """`comment` has its delimiters. It may be several comments, one below another."""
    return _comment(frozenset(_COMMENT_START.findall(comment)))


@cache
def _comment(openers: frozenset[str]) -> Quoting:
    # Even in a line comment, C joins lines, Java reads escapes and PHP ends its tag.
    ends = (_COMMENT_ENDS[opener] for opener in sorted(openers))
    return Quoting(banned="|".join([*ends, r"\\(?=u|$)|\?(?=>)"]), is_comment=True)


@cache
def literal(quote: str) -> Quoting:
    """Between quotes that nothing can escape."""
    return Quoting(banned=re.escape(quote))
