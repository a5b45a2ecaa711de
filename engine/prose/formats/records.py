"""Tables, logs, lyrics, and files of unknown type."""

import re
from collections.abc import Iterator

from zhtypo.prose import quoting
from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.run import Run, Use
from zhtypo.text.han import has_han

_FIELD = re.compile(r'"((?:[^"]|"")*+)"(?![^,;\n])|[^,\n]+')
_QUOTED = quoting.Quoting('"', quoting.doubled)
# Where the decimal mark is a comma, the separator is a semicolon.
_BARE = quoting.Quoting(banned='[,;"]')
_CELL = re.compile(r"[^\t\n]+")
_DOUBLE_QUOTE = re.compile('""')


def read_csv(source: str) -> Iterator[Passage]:
    whole = Run.of(source)
    for field in _FIELD.finditer(source):
        if not has_han(field[0]):
            continue
        if field[1] is None:
            yield Passage(Role.VALUE, whole.slice(*field.span()).marked(Use.DATA, _BARE))
        else:
            value = whole.slice(*field.span(1)).decode(_DOUBLE_QUOTE, lambda _: '"')
            yield Passage(Role.VALUE, value.marked(Use.DATA, _QUOTED))


def read_tsv(source: str) -> list[Passage]:
    whole = Run.of(source).marked(Use.DATA, quoting.literal('"'))
    return [Passage(Role.VALUE, whole.slice(*cell.span())) for cell in _CELL.finditer(source)]


def read_log(source: str) -> list[Passage]:
    return [Passage(Role.LINES, line) for line in Run.of(source).marked(Use.FIXED).lines()]


def read_lyrics(source: str) -> list[Passage]:
    return [Passage(Role.LINES, line) for line in Run.of(source).lines()]


def read_unknown(source: str) -> list[Passage]:
    return [Passage(Role.LINES, Run.of(source).marked(Use.DATA, quoting.UNKNOWN))]
