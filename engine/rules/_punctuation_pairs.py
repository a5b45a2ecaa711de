"""Which brackets, quotes and title marks belong together."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from zhtypo.rules._punctuation import CLOSERS, OPENERS

CLOSER_OF = dict(zip(OPENERS + "(", CLOSERS + ")", strict=True))
OPENER_OF = {closer: opener for opener, closer in CLOSER_OF.items()}
ANY = f"[{OPENERS}{CLOSERS}()]"
QUOTES = "“‘「『"

#: What stands before the bracket of a list's number, as in 1) and 甲）.
_NUMBER = (
    r"(?:(?:^|[\s，。；：、,;:])(?:[一二三四五六七八九十]{1,3}|[甲乙丙丁]|[注例][ \d]*)"
    r"|(?<![A-Za-z\d.])(?:\d{1,2}(?:\.\d+)*[a-z]?|[A-Za-z]|[ivx]{2,4}))\Z"
)
#: How far a pair may reach beyond its paragraph: in characters, and in marks of its own form.
_REACH, _TITLE_REACH, _MOST_MARKS = 4000, 100, 100


@dataclass(frozen=True, slots=True)
class Pairing:
    """Offsets into a paragraph."""

    #: Each with the offset of the opener around it, or -1. Round brackets may differ in width.
    pairs: tuple[tuple[int, int, int], ...]
    #: The closers that come too late, as the last of “（”）.
    crossed: tuple[int, ...]
    #: In order.
    single: tuple[int, ...]


@lru_cache(2048)
def pairing(text: str) -> Pairing:
    pairs, crossed, single = [], [], []
    stack: list[int] = []
    #: By opener: the offsets of those in `stack`, and of those that were left open in a pair.
    opened: dict[str, list[int]] = {each: [] for each in OPENERS}
    passed: dict[str, list[int]] = {each: [] for each in OPENERS}
    for match in re.finditer(ANY, text):
        at, mark = match.start(), _wide(match[0])
        if mark in OPENERS:
            stack.append(at)
            opened[mark].append(at)
        elif opened[opener := OPENER_OF[mark]]:
            start = opened[opener].pop()
            while (inner := stack.pop()) != start:
                passed[_wide(text[inner])].append(opened[_wide(text[inner])].pop())
            pairs.append((start, at, stack[-1] if stack else -1))
        elif passed[opener]:
            passed[opener].pop()
            crossed.append(at)
        elif not _ends_number(text, at):
            single.append(at)
    single += [*stack, *(at for each in passed.values() for at in each)]
    return Pairing(tuple(pairs), tuple(crossed), tuple(sorted(single)))


def _wide(mark: str) -> str:
    return {"(": "（", ")": "）"}.get(mark, mark)


def _ends_number(text: str, at: int) -> bool:
    return text[at] in ")）" and re.search(_NUMBER, text[max(0, at - 12) : at]) is not None


def is_closed_later(source: str, end: int, opener: str) -> bool:
    """Whether what a paragraph leaves open is taken up after `end`, where that paragraph ends.

    This reads the source, which is whole when only some paragraphs have been read, and has the
    lines without Chinese too.
    """
    text = source[end : end + _reach(opener)]
    # A quotation of several paragraphs opens each of them, and closes only the last.
    if opener in QUOTES and re.match(rf"(?:[\s>*_/#\",]|\\n|\\par|<[^<>]*>)*{opener}", text):
        return True
    return _has_surplus(_marks(text, opener), CLOSER_OF[_wide(opener)])


def was_opened_earlier(source: str, start: int, closer: str) -> bool:
    opener = OPENER_OF[_wide(closer)]
    text = source[max(0, start - _reach(opener)) : start]
    return _has_surplus(_marks(text, opener)[::-1], opener)


def _reach(opener: str) -> int:
    return _TITLE_REACH if opener in "《〈" else _REACH


def _marks(text: str, opener: str) -> list[str]:
    if opener not in "(（":
        return re.findall(f"[{opener}{CLOSER_OF[opener]}]", text)
    marks, depth = [], 0
    for match in islice(re.finditer("[(（)）]", text), _REACH // 10):
        mark = _wide(match[0])
        if mark == "（" or depth or not _ends_number(text, match.start()):
            marks.append(mark)
            depth = max(0, depth + (1 if mark == "（" else -1))
    return marks


def _has_surplus(marks: list[str], wanted: str) -> bool:
    depth = 0
    for mark in marks[:_MOST_MARKS]:
        depth += 1 if mark == wanted else -1
        if depth > 0:
            return True
    return False
