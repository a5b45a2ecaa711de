"""Which format a file is in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import PureWindowsPath

from zhtypo.prose import escapes
from zhtypo.prose.passage import Passage, Reader, read_embedded
from zhtypo.prose.run import Run


@dataclass(frozen=True, slots=True)
class Syntax:
    #: Unique, and the same from run to run. For code, it is the name of a Pygments lexer.
    name: str
    #: The module of `zhtypo.prose.formats` that reads it, and the function there.
    format: str
    function: str = "read"

    @property
    def has_comments(self) -> bool:
        """Whether a directive can be added to such a file without changing what it says."""
        return self.format not in _WITHOUT_COMMENTS

    @property
    def is_prose(self) -> bool:
        """Whether it is a kind of document, as against source code, data or a record."""
        return self.format in _DOCUMENTS and self.name != "xml"

    def reader(self) -> Reader:
        read = getattr(import_module(f"zhtypo.prose.formats.{self.format}"), self.function)
        reader: Reader = partial(read, language=self.name) if self.format == "code" else read
        patterns = _ESCAPES.get(self.format)
        return partial(_read_unescaped, reader, patterns) if patterns else reader


def _read_unescaped(
    reader: Reader, patterns: Iterable[re.Pattern[str]], source: str
) -> Iterable[Passage]:
    if not escapes.has_escaped_han(source):
        return reader(source)
    run = Run.of(source)
    for pattern in patterns:
        run = run.decode(pattern, escapes.decode)
    return read_embedded(reader, run)


_DOCUMENTS = {
    *("plain", "markdown", "rst", "latex", "typst", "asciidoc", "org", "html", "notebook"),
    *("mail", "rtf", "office"),
}
# Git drops a message's `#` lines only if it opened the editor itself.
_WITHOUT_COMMENTS = {
    "plain",
    "records",
    "json",
    "notebook",
    "po",
    "subtitles",
    "commit",
    "patch",
    "mail",
    "rtf",
    "office",
}
_ALL_ESCAPES = escapes.BACKSLASH, escapes.REFERENCE
#: The escapes in which each format may hold Chinese.
_ESCAPES = {
    **dict.fromkeys(("code", "json", "yaml", "toml", "po", "records", "patch"), _ALL_ESCAPES),
    **dict.fromkeys(("html", "markdown", "asciidoc", "subtitles"), (escapes.REFERENCE,)),
    **dict.fromkeys(("plain", "typst"), (escapes.BACKSLASH,)),
}

PLAIN = Syntax("text", "plain")
#: A file of a type that nothing here knows. Some program does.
UNKNOWN = Syntax("unknown", "records", "read_unknown")
MARKDOWN = Syntax("markdown", "markdown")
MDX = Syntax("mdx", "markdown", "read_mdx")
_COMMIT = Syntax("git-commit", "commit")
_JSON = Syntax("json", "json")
_NOTEBOOK = Syntax("notebook", "notebook")

#: The names that each syntax goes by, as a file extension, a language id or a Pygments lexer.
_NAMES = {
    PLAIN: "txt text plaintext groff nroff wikitext bbcode trac-wiki",
    MARKDOWN: "md markdown mdown mkd mkdn qmd rmd quarto pandoc",
    MDX: "mdx markdown.mdx",
    _COMMIT: "git-commit gitcommit scminput",
    _JSON: "json jsonc jsonl ndjson arb jsonld",
    _NOTEBOOK: "ipynb",
    Syntax("csv", "records", "read_csv"): "csv",
    Syntax("tsv", "records", "read_tsv"): "tsv",
    Syntax("log", "records", "read_log"): "log",
    Syntax("lrc", "records", "read_lyrics"): "lrc",
    Syntax("gherkin", "gherkin"): "feature gherkin cucumber",
    Syntax("diff", "patch"): "diff patch udiff rej",
    Syntax("mail", "mail"): "eml email mail mht mhtml",
    Syntax("rtf", "rtf"): "rtf",
    Syntax("org", "org"): "org orgmode",
    Syntax(
        "html+django", "code"
    ): "j2 jinja jinja2 jinja-html njk nunjucks liquid htmldjango django-html",
    Syntax("html+handlebars", "code"): "mustache gohtml",
    Syntax("erb", "code"): "erb eruby",
    Syntax("server-page", "code"): "ejs asp aspx ascx master aspx-vb aspx-cs jsp jspf",
    Syntax("rst", "rst"): "rst rest restructuredtext",
    Syntax("latex", "latex"): "tex latex ltx sty plaintex",
    Syntax("typst", "typst"): "typ typst",
    Syntax("asciidoc", "asciidoc"): "adoc asciidoc",
    Syntax("html", "html"): "html htm xhtml vue svelte astro wxml cshtml razor ftl ftlh",
    Syntax("xml", "html", "read_xml"): "xml svg xsl xslt xaml resx xlf xliff dita plist",
    Syntax("subtitles", "subtitles"): "srt vtt webvtt",
    Syntax("ass", "subtitles", "read_ass"): "ass ssa",
    Syntax("yaml", "yaml"): "yaml yml dockercompose github-actions-workflow",
    Syntax("toml", "toml"): "toml",
    Syntax("po", "po"): "po pot gettext",
}
_BY_NAME = {name: syntax for syntax, names in _NAMES.items() for name in names.split()}
_COMMIT_FILES = {"COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG", "EDIT_DESCRIPTION"}
#: Text files that programs read.
_LISTS = re.compile(
    r"(?:requirements|constraints|robots|\w*(?:words|dict|vocab|labels)|classes)(?:[_.-].*)?\.txt",
    re.IGNORECASE | re.ASCII,
)
#: An extension, and not the end of a name such as `1.前言` or `v1.2`.
_EXTENSION = re.compile(r"\.[A-Za-z][\w+-]*\Z", re.ASCII)
#: Editors' language ids that Pygments knows under another name.
_LEXER_NAMES = {
    "jade": "pug",
    "javascriptreact": "jsx",
    "typescriptreact": "tsx",
    "shellscript": "bash",
    "cuda-cpp": "cuda",
    "c-sharp": "csharp",
    "vb": "vb.net",
}


def syntax_for(path: str | None = None, language_id: str | None = None) -> Syntax:
    """The syntax of a file, from an editor's language id or else its name."""
    # A Windows path has both kinds of separator.
    by_path = _for_file(PureWindowsPath(path)) if path else PLAIN
    by_id = for_language(language_id) if language_id else PLAIN
    if by_id == PLAIN or (by_id, by_path) in ((MARKDOWN, MDX), (_JSON, _NOTEBOOK)):
        return by_path
    return by_id


@lru_cache(256)
def for_language(language: str) -> Syntax:
    name = _LEXER_NAMES.get(language.lower(), language.lower())
    if name in _BY_NAME:
        return _BY_NAME[name]
    from pygments.lexers import get_all_lexers

    for _, aliases, _, _ in get_all_lexers(plugins=False):
        if name in aliases:
            return _BY_NAME.get(aliases[0]) or Syntax(aliases[0], "code")
    return PLAIN


def _for_file(path: PureWindowsPath) -> Syntax:
    if path.name in _COMMIT_FILES:
        return _COMMIT
    if _LISTS.fullmatch(path.name):
        return UNKNOWN
    if path.name != "CMakeLists.txt" and (known := _BY_NAME.get(path.suffix[1:].lower())):
        return known
    if path.suffix in (".pl", ".sql"):  # Pygments would choose Prolog and Transact-SQL.
        return for_language(path.suffix[1:])
    # Pygments takes tens of milliseconds to answer, so files with one extension share an answer.
    name = path.name if _whole_names().match(path.name) else "_" + path.suffix.lower()
    return _by_pygments(name) or (UNKNOWN if _EXTENSION.search(path.name) else PLAIN)


@cache
def _whole_names() -> re.Pattern[str]:
    """Matches the file names that Pygments knows by more than a lower-case extension."""
    from pygments.lexers import get_all_lexers

    globs = (glob for _, _, globs, _ in get_all_lexers(plugins=False) for glob in globs)
    return re.compile("|".join(translate(g) for g in globs if not re.fullmatch(r"\*\.[a-z\d]+", g)))


@lru_cache(1024)
def _by_pygments(name: str) -> Syntax | None:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(name)
    return for_language(lexer.aliases[0]) if lexer and lexer.aliases else None
