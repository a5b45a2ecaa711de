"""Plain text."""

from engine.prose.passage import Passage, Role
from engine.prose.run import Run


def read(source: str) -> list[Passage]:
    return [Passage(Role.LINES, Run.of(source))]
