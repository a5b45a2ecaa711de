"""Plain text."""

import re
from collections.abc import Iterator

from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.run import Run, Use

#: Lines for a program: `key=value`, a line of JSON, or a row whose fields are set off by tabs.
_DATA = re.compile(
    r"""^(?: (?: [ \t]*+ (?: [A-Za-z_][\w.-]*+[ ]?= | [{\[]?[ ]?"[^"\n]*+": )
               | [^\t\n]*+ (?<=\S)\t++\S ) .*\n? )++""",
    re.MULTILINE | re.ASCII | re.VERBOSE,
)


def read(source: str) -> Iterator[Passage]:
    whole, done = Run.of(source), 0
    if any(sign in source for sign in ("=", '":', "\t")):
        for match in _DATA.finditer(source):
            yield Passage(Role.LINES, whole.slice(done, match.start()))
            yield Passage(Role.LINES, whole.slice(*match.span()).marked(Use.DATA))
            done = match.end()
    yield Passage(Role.LINES, whole.slice(done))
