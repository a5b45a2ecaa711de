"""From a passage to runs: what is not prose goes, and wrapped lines are joined."""

import re
from collections.abc import Iterator

from engine.han import HAN_RANGES
from engine.prose.passage import Passage, Role
from engine.prose.run import OBJECT, Run
from engine.prose.wrapping import join_lines, paragraphs, unwrap

# Chinese is written right up against a URL, so it belongs to one only after a separator.
_URL = re.compile(
    rf"""(?:(?<![A-Za-z])[A-Za-z]{{2,10}}://|(?<![A-Za-z])www\.)
         (?:[!\#-&*-;=?-\[\]_a-z~]|\([\w%-]*\)|(?<=[/=\#_+-])[{HAN_RANGES}]+)+(?<![.,;:!?])""",
    re.VERBOSE,
)


def flow(passage: Passage) -> Iterator[Run]:
    run = passage.run.sub(_URL, OBJECT)
    for lines in paragraphs(run):
        if passage.role is Role.PARAGRAPH:
            yield join_lines(lines)
        else:
            yield from unwrap(lines, comment=passage.role is Role.COMMENT)
