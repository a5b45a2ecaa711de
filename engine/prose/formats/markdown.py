"""Markdown and MDX, parsed by pulldown-cmark."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import pyromark
from pyromark import Options

from zhtypo.prose import quoting, stray
from zhtypo.prose.formats.html import Page, entity
from zhtypo.prose.passage import Collector, Passage, Role, read_embedded
from zhtypo.prose.run import Run, Use
from zhtypo.prose.syntax import for_language
from zhtypo.text.han import OBJECT, has_han

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
#: The text of these links is also their target, so a fix would break them.
_NAMED_LINKS = ("Autolink", "Email", "Shortcut", "Collapsed", {"WikiLink": {"has_pothole": False}})
#: How deep admonitions and components may nest before the rest is taken for code.
_DEEPEST = 8

# The parser's own option would find front matter between any two rules.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?!\n)(.*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
#: Opens or closes a container, in MkDocs, VitePress, Docusaurus and the like.
_CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===|:{3,})[ \t]*[A-Za-z-]*")
_MODULE = re.compile(r"(?:import|export) ")
_CONTAINERS = {"BlockQuote", "List", "Item", "FootnoteDefinition", "Table", "TableHead", "TableRow"}
# A target with punctuation in it is a remark, as in `[注]: 一句话。`
_DROPPED = re.compile(
    r"""\[[^\[\]]*\]:(?:\s*+(?P<target>[^\s/#<]++)(?!\S)|\s*+\S*+) | \[![A-Za-z]+\]
      | (?P<text>[^\s|"'()\[][^|"'()\n]*)""",
    re.VERBOSE,
)
_TEX = re.compile(r"\\[A-Za-z]")
#: Taking a pair of dollar signs for text may pair others, so the text is parsed up to this often.
_PASSES = 4
_EXPRESSION = re.compile(r"\{[^{}]*\}")


def read(source: str, *, mdx: bool = False, depth: int = 0) -> list[Passage]:
    out, start = Collector(source), 0
    if not depth and (front := _FRONT_MATTER.match(source)):
        start = front.end()
        if has_han(front[2]):
            syntax = for_language("yaml" if front[1] == "---" else "toml")
            out.embed(syntax.reader(), out.source.slice(*front.span(2)))
    _Document(out, mdx, depth).read(_events(source, start), start)
    return out.finish()


def read_mdx(source: str) -> Iterator[Passage]:
    for passage in read(source, mdx=True):
        if passage.role is not Role.PARAGRAPH:
            yield passage
            continue
        for match in _EXPRESSION.finditer(passage.run.text):
            expression = passage.run.slice(*match.span())
            if match[0].startswith("{/"):
                yield Passage(Role.HIDDEN, expression)
            elif has_han(match[0]):
                code = Run(expression.text, expression.offsets, ends=expression.ends)
                yield from read_embedded(for_language("jsx").reader(), code)
        run = passage.run.sub(_EXPRESSION, lambda match: "" if match[0][1] == "/" else OBJECT)
        yield Passage(passage.role, run)


#: The kind of an event, the details of its tag, and its range in code points.
_Event = tuple[str, Any, int, int]


def _events(source: str, start: int) -> Iterator[_Event]:
    """Start and end events are named after their tag, as `Link` and `/Link`."""
    data = bytearray(source[start:].encode())
    for _ in range(_PASSES):
        events = list(pyromark.events_with_range(data.decode(), options=_OPTIONS))
        if b"$" not in data or not _hide_dollars(data, events):
            break
    offsets, byte = {}, 0
    for edge in sorted({span[side] for _, span in events for side in ("start", "end")}):
        start += len(data[byte:edge].decode())
        offsets[edge], byte = start, edge
    for event, span in events:
        kind, detail = _unpack(event)
        if kind in ("Start", "End"):
            tag, detail = _unpack(detail)
            kind = tag if kind == "Start" else "/" + tag
        yield kind, detail, offsets[span["start"]], offsets[span["end"]]


def _hide_dollars(data: bytearray, events: Iterable[tuple[Any, Any]]) -> bool:
    """Blot out the dollar signs of prices and variables that were taken for a formula's."""
    found = False
    for event, span in events:
        if isinstance(event, str) or not has_han(formula := event.get("InlineMath", "")):
            continue
        start, end = span["start"], span["end"]
        opens_next = data[end : end + 1].isalnum()
        after_number = data[start - 1 : start].isdigit() and formula[-1].isdigit()
        if not _TEX.search(formula) and (
            opens_next or after_number or stray.PUNCTUATION.search(formula)
        ):
            data[start], found = ord("%"), True
            if data[end : end + 1].isdigit() or after_number:
                data[end - 1] = ord("%")
    return found


def _unpack(value: str | Mapping[str, Any]) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class _Document:
    def __init__(self, out: Collector, mdx: bool, depth: int) -> None:
        self._out, self._mdx, self._depth = out, mdx, depth
        self._source = out.source.text
        self._quoting = quoting.MDX if mdx else quoting.MARKDOWN
        out.switch(Use.PROSE, self._quoting)
        self._page = Page(out, comments=Role.HIDDEN)
        #: Whether the current line, and the last paragraph, open a container.
        self._in_title = self._in_container = False

    def read(self, events: Iterator[_Event], done: int) -> None:
        out, source = self._out, self._source
        line_start = True
        for kind, detail, start, end in events:
            if start > done + 2:
                self._dropped(done, start)
            done = max(done, start if kind.lstrip("/") in _CONTAINERS else end)
            match kind:
                case "Text":
                    self._text(detail, start, end, line_start)
                case "SoftBreak" if not self._in_title:
                    out.stand_in(start, "\n")
                case "Code" | "InlineMath" | "DisplayMath":
                    self._page.text(out.source.stand_in(start))
                case "InlineHtml":
                    self._page.feed(out.source.slice(start, end), inline=True)
                case "Link" | "Image":
                    self._link(kind, detail, start, end, events)
                case "Strikethrough" | "/Strikethrough" if not source.startswith("~~", start):
                    # A single tilde is far more often a range, as in 3~5.
                    out.stand_in(start if kind[0] != "/" else end - 1, "~")
                case "Strikethrough":
                    out.stand_in(start)
                    out.open_aside()
                case "/Strikethrough" | "/Image":
                    out.close_aside()
                case "Emphasis" | "/Emphasis" | "Strong" | "/Strong" | "/Link":
                    pass
                case "FootnoteReference" | "TaskListMarker":
                    pass
                case "HtmlBlock":
                    self._page.end_block()
                    self._page.feed(self._contents(kind, events))
                    self._page.end_block()
                    out.switch(Use.PROSE, self._quoting)
                case "CodeBlock":
                    self._code_block(detail, self._contents(kind, events), start, end)
                case "Paragraph" if self._mdx and _MODULE.match(source, start):
                    self._contents(kind, events)
                    out.embed(for_language("jsx").reader(), out.source.slice(start, end))
                case _:
                    self._page.end_block()
                    self._in_title = False
                    self._in_container &= kind in ("SoftBreak", "HardBreak", "/Paragraph")
            line_start = kind in ("Paragraph", "Item", "SoftBreak", "HardBreak")
        self._dropped(done, len(source))
        self._page.close()

    def _dropped(self, start: int, end: int) -> None:
        """Read what the parser passes over: link definitions, and a table's surplus cells."""
        for match in _DROPPED.finditer(self._source, start, end):
            group = match.lastgroup
            if group and (group != "target" or stray.PUNCTUATION.search(match[group])):
                text = self._out.source.slice(*match.span(group))
                self._out.aside(Role.LINES, text.marked(Use.PROSE, quoting.LINK_TITLE))

    def _text(self, text: str, start: int, end: int, line_start: bool) -> None:
        source = self._out.source
        if line_start and (marker := _CONTAINER.match(source.text, start, end)):
            self._out.end()
            self._in_title, self._in_container = True, not marker[0].startswith(":")
            start = marker.end()
        piece = source.slice(start, end)
        if piece.text.startswith("&") and piece.text != text:
            piece = piece.stand_in(0, entity(piece.text))
        self._page.text(piece)

    def _link(self, kind: str, link: Any, start: int, end: int, events: Iterator[_Event]) -> None:
        out, title = self._out, link["title"]
        if title and (at := self._source.rfind(title, start, end)) >= end - len(title) - 4:
            text = out.source.slice(at, at + len(title))
            out.aside(Role.PARAGRAPH, text.marked(Use.PROSE, quoting.LINK_TITLE))
        if link["link_type"] in _NAMED_LINKS:
            out.stand_in(start)
            self._contents(kind, events)
        elif kind == "Image":
            out.stand_in(start)
            out.open_aside()

    def _code_block(self, style: Any, code: Run, start: int, end: int) -> None:
        self._page.end_block()
        # A fence that is closed has more after its code. One in a list or a quote ends with that.
        if (
            style != "Indented"
            and code.text
            and not self._source[code.offsets[-1] + 1 : end].strip()
        ):
            self._out.aside(Role.UNCLOSED, self._out.source.slice(start, end))
        # What is indented under an admonition is Markdown, and MDX has no indented code at all.
        if style == "Indented" and (self._in_container or self._mdx) and self._depth < _DEEPEST:
            self._out.embed(partial(read, mdx=self._mdx, depth=self._depth + 1), code)
        self._in_container = False

    def _contents(self, tag: str, events: Iterator[_Event]) -> Run:
        """Consume the events up to the end of `tag`, and return their text."""
        lines = []
        for kind, _, start, end in events:
            if kind == "/" + tag:
                break
            if kind in ("Text", "Html"):
                lines.append(self._out.source.slice(start, end))
        return Run.join(lines)
