"""Which format a file is in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Syntax:
    #: Unique, and the same from run to run.
    name: str
    #: The module of `engine.prose.formats` that reads it.
    format: str


PLAIN = Syntax("text", "plain")
MARKDOWN = Syntax("markdown", "markdown")


def syntax_for(path: str | None = None, language_id: str | None = None) -> Syntax:
    """The syntax of a file, from its name and an editor's language id. Plain text if unknown."""
    if language_id == "markdown" or (path or "").lower().endswith((".md", ".markdown")):
        return MARKDOWN
    return PLAIN
