"""HTML, Vue and XML, from turbohtml's tokenizer: text, attributes, comments and scripts."""

import re
from html import unescape

from turbohtml import TokenType, tokenize

from zhtypo.prose import quoting
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.run import Run, Use
from zhtypo.prose.syntax import UNKNOWN, Syntax, for_language
from zhtypo.text.han import OBJECT, has_han


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_STYLES = _names("b i u em strong mark small big font ins cite q abbr dfn ruby rb wbr emphasis")
_BLOCKS = _names(
    """address article aside blockquote body br button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li
    main nav ol option p pre section select summary table td template textarea th title tr ul
    script style para listitem programlisting screen codeblock"""
)
#: What is in these is code, or has been struck out.
_CODE = _names("code kbd samp tt var math literal filename command codeph xliff:g del s")
_LISTINGS = _names("pre programlisting screen codeblock script style")
_ALWAYS_CODE = _names("script style xliff:g")
_ANNOTATIONS = _names("rt rp")
_OBJECTS = _names("img input")
_VALUES = _names("value :value v-bind:value")
#: XML is data, unless its root is one of the first or the text is in one of the second.
_DOCUMENTS = _names(
    """html svg book article chapter section sect1 appendix preface refentry topic concept task
    reference dita tei"""
)
_PASSAGES = _names("p para simpara translation target numerusform")

_NAME = re.compile(r"</?([^\s/>]*)")
_ATTRIBUTE = re.compile(r"""(?<=[\s"'])([^\s="']++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_SCRIPTED = re.compile(r"[:@#]|v-|on[a-z]+$")
_NOT_PROSE = re.compile(
    r"(?:.*:)?(?:id|class|name|for|key|ref|style|type|href|src|srcset|action|path|url|to|linkend"
    r"|face|font-family|pattern)",
    re.IGNORECASE,
)
# Not `label` or `value`: forms submit those.
_SHOWN = re.compile(r"alt|title|placeholder|summary|aria-(?:label|description)", re.IGNORECASE)
_ENTITY = re.compile(r"&#?[A-Za-z0-9]{1,32};")
_INDENT = re.compile(r"(?<=\n)\s+")

# The tokenizer follows HTML's rules, so it is shown a copy of the same length in which XML
# cannot mislead it: by a name in Chinese, a CDATA section, or an element that HTML reads as text.
_XML_NAME = re.compile(r"(?:(?<=<)|(?<=</))[^\W\d]")
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_EMPTY_RAW_TEXT = re.compile(r"(?<=<)(?=(?:textarea|title|script|style|iframe)\b[^<>]*/>).")


def read(source: str, *, xml: bool = False) -> list[Passage]:
    out = Collector(source)
    page = Page(out, xml=xml)
    page.feed(out.source)
    page.close()
    # Blank lines mean nothing here.
    return [
        Passage(found.role, found.run.sub(_INDENT, "")) if found.role is Role.PARAGRAPH else found
        for found in out.finish()
    ]


def read_xml(source: str) -> list[Passage]:
    return read(source, xml=True)


def entity(reference: str) -> str:
    """What stands for a character reference. A letter could not be fixed in place."""
    char = unescape(reference)
    if char.isspace():
        return " "
    if char == "&":
        return "＆"  # A stand-in must differ from the source.
    return char if len(char) == 1 and not char.isalpha() else OBJECT


def attribute_role(name: str) -> Role | None:
    """None for an attribute that holds a name or a target."""
    if _NOT_PROSE.fullmatch(name):
        return None
    return Role.MESSAGE if _SHOWN.fullmatch(name) else Role.VALUE


def _decode(run: Run) -> Run:
    return run.sub(_ENTITY, lambda match: entity(match[0]))


class Page:
    """Reads HTML into a collector, whole or in the pieces in which Markdown holds it."""

    def __init__(self, out: Collector, *, xml: bool = False, comments: Role = Role.COMMENT) -> None:
        self._out, self._xml, self._comments = out, xml, comments
        #: The element that is open and holds no prose, and the language of its text.
        self._hidden = ""
        self._script: Syntax | None = None
        #: Whether an element has ended with no text since. The next is then another item.
        self._between = False
        #: The tag that opened the hidden element, and the text that it has hidden.
        self._unread: list[Run] = []
        #: The use of the text in general, and the open element that has the other use.
        self._use: Use | None = None if xml else Use.PROSE
        self._exception = ""
        self._quoting = quoting.HTML

    def close(self) -> None:
        """Call at the end of the file."""
        if self._hidden:
            self._out.aside(Role.UNCLOSED, Run.join(self._unread))

    def feed(self, part: Run, *, inline: bool = False) -> None:
        """`inline` is for a tag in another format's text."""
        done = 0
        self._switch(inline)
        shown = _EMPTY_RAW_TEXT.sub("x", part.text)
        if self._xml:
            shown = _XML_NAME.sub(
                "x", _CDATA.sub(lambda m: "<" + "x" * (len(m[0]) - 2) + ">", shown)
            )
        lines = [0, *(end.end() for end in re.finditer("\n", shown))]
        for token in tokenize(shown, resolve_references=False, capture_source=True):
            start = lines[token.line - 1] + token.col
            piece = part.slice(start, start + len(token.source or token.data or ""))
            done = start + len(piece.text)
            if token.type is TokenType.TEXT and self._script:
                self._out.embed(self._script.reader(), piece.marked(Use.PROSE, quoting.SCRIPT))
                self._unread.append(piece)
            elif token.type is TokenType.TEXT:
                self.text(piece)
            elif token.type is TokenType.CHARACTER_REFERENCE:
                self.text(piece.stand_in(0, entity(piece.text)))
            elif token.type is TokenType.COMMENT and piece.text.startswith("<!--"):
                unread = self._comments is Role.HIDDEN and not piece.text.endswith("-->")
                self._out.aside(Role.UNCLOSED if unread else self._comments, piece)
            elif self._xml and piece.text in ("<![CDATA[", "]]>"):
                self._quoting = quoting.HTML if piece.text == "]]>" else quoting.CDATA
                self._switch(inline)
            elif token.tag and (name := _NAME.match(piece.text)):
                opening = token.type is TokenType.START_TAG
                self._tag(name[1].lower(), piece, opening, token.self_closing)
                self._switch(inline)
        # The tokenizer drops a tag that never ends.
        if done < len(part.text):
            self._out.aside(Role.UNCLOSED, part.slice(done))

    def _switch(self, inline: bool) -> None:
        usual = Use.DATA if self._use is None else self._use
        other = Use.PROSE if usual is Use.DATA else Use.DATA
        written = self._out.quoting if inline else (self._quoting,)
        self._out.switch(other if self._exception else usual, *written)

    def text(self, piece: Run) -> None:
        if self._hidden:
            self._unread.append(piece)
        else:
            self._out.add(piece)
            self._between = self._between and piece.text.isspace()

    def end_block(self) -> None:
        self._out.end()
        if self._hidden not in _LISTINGS:
            self._hidden = ""

    def _tag(self, name: str, tag: Run, opening: bool, empty: bool) -> None:
        if name in _BLOCKS:
            self.end_block()
        # An option needs no end tag.
        if name == self._exception or (
            self._exception == "option" and name in ("select", "optgroup")
        ):
            self._exception = ""
        if self._use is None:
            self._use = Use.PROSE if name in _DOCUMENTS else Use.DATA
        if self._hidden:
            if not opening and name in (self._hidden, "ruby"):
                self._hidden, self._script = "", None
        elif not opening:
            self._between = self._between or name not in _STYLES
        else:
            if self._between and name not in _STYLES | _CODE:
                self._out.end()
            if name in _CODE | _OBJECTS or (empty and name not in _BLOCKS | _STYLES):
                self._out.add(tag.stand_in(0))
            attributes = self._attributes(tag)
            submitted = name == "textarea" or (name == "option" and not _VALUES & attributes.keys())
            # Vue's templates may be in another language.
            submitted |= name == "template" and "lang" in attributes
            if not empty and (submitted if self._use is Use.PROSE else name in _PASSAGES):
                self._exception = self._exception or name
            # In data, these names may mean anything.
            is_data = self._use is Use.DATA and not self._exception and name not in _ALWAYS_CODE
            if not empty and not is_data and name in _CODE | _LISTINGS | _ANNOTATIONS:
                self._hidden, self._unread = name, [tag.stand_in(0)]
                if name in ("script", "style"):
                    default = "css" if name == "style" else "javascript"
                    script = for_language(attributes.get("lang", default))
                    self._script = script if script.format in ("code", "json") else UNKNOWN

    def _attributes(self, tag: Run) -> dict[str, str]:
        values = {}
        for match in _ATTRIBUTE.finditer(tag.text):
            name, value = match[1], tag.slice(*match.span(match.lastindex or 0))
            values[name] = value.text
            if not has_han(value.text):
                continue
            value = value.marked(
                Use.PROSE, quoting.BARE_ATTRIBUTE if match[4] else quoting.ATTRIBUTE
            )
            if _SCRIPTED.match(name):
                self._out.embed(for_language("javascript").reader(), value)
            elif role := attribute_role(name):
                self._out.aside(Role.VALUE if self._use is Use.DATA else role, _decode(value))
        return values
