"""Chinese that a parser did not place. It is read unless it is plainly a name in code."""

import re
from collections.abc import Iterable, Iterator

from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.quoting import UNKNOWN
from zhtypo.prose.run import Run, Use
from zhtypo.text.han import HAN_RANGES, has_han

_WIDE = f"[{HAN_RANGES}，。、；：！？“”‘’（）《》「」…—]"
#: Chinese, with the Latin words and numbers in it.
STRETCH = re.compile(f"{_WIDE}++(?:[ ,0-9A-Za-z]++{_WIDE}++)*+")
#: No name has these.
PUNCTUATION = re.compile("[，。、；：！？]")
_LONG = re.compile(f"[{HAN_RANGES}]{{5}}")


def is_sentence(text: str) -> bool:
    """Whether the text is more than a word or a label."""
    return has_han(text) and bool(PUNCTUATION.search(text) or _LONG.search(text))


def sentences(source: Run, broken: Iterable[tuple[int, int]]) -> Iterator[Passage]:
    """The sentences in the ranges of a data file that do not parse, which come in order."""
    merged: list[tuple[int, int]] = []
    for start, end in broken:
        merged.append((merged.pop()[0] if merged and merged[-1][1] == start else start, end))
    for start, end in merged:
        for match in STRETCH.finditer(source.text, start, end):
            if is_sentence(match[0]):
                yield Passage(Role.VALUE, source.slice(*match.span()).marked(Use.DATA, UNKNOWN))
