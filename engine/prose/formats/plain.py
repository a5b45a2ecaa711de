"""Plain text."""

from engine.prose.passage import Passage, Role
from engine.prose.run import Run


def read(source: str) -> list[Passage]:
    return [Passage(Role.LINES, Run.of(source))]


def read_records(source: str) -> list[Passage]:
    """Text whose lines never belong together, such as a table or a log."""
    return [Passage(Role.LINES, line) for line in Run.of(source).lines()]
