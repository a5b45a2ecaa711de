"""The `zhtypo: disable` family of comments: what they switch off, and how to add one."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from zhtypo.prose import read_document
from zhtypo.prose.passage import Role
from zhtypo.prose.reading import read_passages
from zhtypo.prose.syntax import MDX, PLAIN, Syntax
from zhtypo.text.ranges import Ranges

_DIRECTIVE = (
    r"(?<![A-Za-z0-9])zhtypo[:：][ \t]*"
    r"(?P<verb>enable|disable(?:-line|-next-line|-file)?)(?!-?[A-Za-z])"
)
# A directive that is shown as code is an example.
_CODE_SPAN = r"(?<!`)(?P<ticks>`{1,2})[^`\r\n]+(?P=ticks)"
_FENCE = (
    r"(?<![^\r\n])[ \t>]*+(?P<fence>`{3,}+(?![^\r\n]*`)|~{3,}+)"
    r"(?s:.*?)(?:[\r\n][ \t>]*+(?P=fence)|\Z)"
)
_IN_TEXT = re.compile(f"{_CODE_SPAN}|{_DIRECTIVE}")
_IN_MARKDOWN = re.compile(f"{_FENCE}|{_IN_TEXT.pattern}")
_LINE_END = re.compile(r"\r\n?|\n")
_LINE_ENDS = re.compile(r"[\r\n](?:[ \t]*+[\r\n])*+")
_HEADING_END = re.compile(r"#.*?( #+| ?\{[^{}]*\})\s*")

#: Ways to write a comment, with @ for its text.
_CODE_FORMS = (
    *("// @", "# @", "-- @", "; @", "% @", "/* @ */", "(* @ *)", "! @", "' @", '" @'),
    *("REM @", "{# @ #}", "{{! @ }}", "<%-- @ --%>", "{* @ *}", "## @", "-# @", "<!-- @ -->"),
)
_FORMS = {
    **dict.fromkeys(("markdown", "mdx", "yaml", "toml", "gherkin", "org", "properties"), ("# @",)),
    **dict.fromkeys(("typst", "asciidoc"), ("// @",)),
    **dict.fromkeys(("javascript", "jsx", "tsx"), ("// @", "{/* @ */}")),
    **dict.fromkeys(("html", "php"), ("<!-- @ -->", "// @", "/* @ */")),
    "typescript": ("// @", "<!-- @ -->"),
    "ini": ("; @",),
    "pug": ("//- @",),
    "xml": ("<!-- @ -->",),
    "latex": ("% @",),
    "rst": (".. @",),
}


@dataclass(frozen=True, slots=True)
class Insertion:
    offset: int
    text: str


def disabled_ranges(source: str, syntax: Syntax = PLAIN) -> list[tuple[int, int]]:
    """The source ranges in which nothing is reported. They are sorted and do not touch."""
    if "zhtypo" not in source:
        return []
    # Blank lines count with the line above: formatters put one after a comment.
    starts = [0, *(end.end() for end in _LINE_ENDS.finditer(source)), len(source), len(source)]
    ranges, off_since = [], None
    for match in (_IN_MARKDOWN if syntax.format == "markdown" else _IN_TEXT).finditer(source):
        line = bisect_right(starts, match.start()) - 1
        match match["verb"]:
            case "disable-file":
                return [(0, len(source))]
            case "disable-line":
                ranges.append((starts[line], starts[line + 1]))
            case "disable-next-line":
                ranges.append((match.start(), starts[line + 2]))
            case "disable" if off_since is None:
                off_since = match.start()
            case "enable" if off_since is not None:
                ranges.append((off_since, match.end()))
                off_since = None
    if off_since is not None:
        ranges.append((off_since, len(source)))
    return Ranges(ranges).spans


def disable_line_edit(source: str, offset: int, syntax: Syntax) -> Insertion | None:
    """A comment that switches off the line of `offset`, or None where no comment can go.

    The file is read again with the comment in it, to be sure that it is one and that the prose
    around it stays as it was.
    """
    if not syntax.has_comments:
        return None
    prose = None
    for edit in _candidates(source, offset, syntax):
        edited = source[: edit.offset] + edit.text + source[edit.offset :]
        if _in_comment(edited, edit.offset + edit.text.index("zhtypo"), syntax):
            prose = prose or _prose(source, syntax)
            if _prose(edited, syntax) == prose:
                return edit
    return None


def _candidates(source: str, offset: int, syntax: Syntax) -> Iterator[Insertion]:
    start = max(source.rfind("\n", 0, offset), source.rfind("\r", 0, offset)) + 1
    start += start == 0 and source.startswith("\ufeff")
    line_end = _LINE_END.search(source, offset)
    line = source[start : line_end.start() if line_end else None]
    if syntax.format == "markdown":
        # A comment on a line of its own would end a paragraph, a list or a table.
        form = "{/* @ */}" if syntax == MDX else "<!-- @ -->"
        end = start + len(line.rstrip().rstrip("|\\").rstrip())
        if heading := _HEADING_END.fullmatch(line):
            end = start + heading.start(1)
        yield Insertion(end, form.replace("@", "zhtypo: disable-line"))
    # Nothing may come between continued lines, or before `<?xml` or `#!`.
    elif source.endswith(("\\\n", "\\\r\n"), 0, start) or line.startswith(("<?", "#!")):
        return
    found = line_end or _LINE_END.search(source)
    newline = (found[0] if found else "\n") * (2 if syntax.format == "rst" else 1)
    indent = line[: len(line) - len(line.lstrip(" \t"))]
    for form in _comment_forms(syntax):
        yield Insertion(start, indent + form.replace("@", "zhtypo: disable-next-line") + newline)


@cache
def _comment_forms(syntax: Syntax) -> tuple[str, ...]:
    if syntax.name in _FORMS or syntax.format != "code":
        return _FORMS.get(syntax.name, ())
    # The lexer knows which of them the language has.
    return tuple(form for form in _CODE_FORMS if _in_comment(form, form.index("@"), syntax))


def _in_comment(source: str, offset: int, syntax: Syntax) -> bool:
    return any(
        passage.role in (Role.COMMENT, Role.HIDDEN) and offset in passage.run.offsets
        for passage in read_passages(source, syntax)
    )


def _prose(source: str, syntax: Syntax) -> list[str]:
    return [run.text for run in read_document(source, syntax).paragraphs]
