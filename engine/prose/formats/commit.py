"""Git commit messages."""

import re

from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.run import Run

_SCISSORS = re.compile(r"^\S -+ >8 -+$|^diff --git ", re.MULTILINE)
_TRAILER = re.compile(r"^(?:[A-Za-z-]+-(?:[Bb]y|[Tt]o)|Cc): .*", re.MULTILINE)
# Git's own comments have a space. `#12` is the writer's, and `git commit -m` keeps it.
_COMMENT = re.compile(r"^#(?!\S).*\n?", re.MULTILINE)


def read(source: str) -> list[Passage]:
    message = next(Run.of(source).split(_SCISSORS))
    passages = [
        Passage(Role.HIDDEN, message.slice(*comment.span()))
        for comment in _COMMENT.finditer(message.text)
    ]
    message = message.sub(_COMMENT, "").sub(_TRAILER, "").strip()
    subject = len(message.text.partition("\n")[0])
    parts = message.slice(0, subject), message.slice(subject)
    return [*passages, *(Passage(Role.LINES, part) for part in parts)]
