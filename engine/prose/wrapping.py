"""Deciding which line breaks fall inside a sentence, and joining lines across them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from zhtypo.prose.passage import Role
from zhtypo.prose.run import Run
from zhtypo.text.han import HAN_RANGES, has_han

#: One line this wide may have been wrapped. Titles and list items are mostly narrower.
_USUAL_MARGIN = 40
#: Narrower lines count only when several agree, and never below this width.
_LEAST_MARGIN = 20
#: How far a wrapped line may miss the margin: punctuation may not start a line.
_SLACK = 4
#: The share of a block's unfinished lines that must look wrapped for any of them to be joined.
_MAJORITY = 2 / 3
#: In markup, lines are joined unless this many are unfinished and under this share look wrapped.
#: Text that is cut at random splits a word or ends at a comma on about every second line.
_LEAST_LIST, _MINORITY = 5, 1 / 5
#: A comment line this wide reaches the margin of the code around it.
_CODE_MARGIN = 56

_WIDE = re.compile("[‘-”…—\u2e80-\U0010ffff]")
_STOP = re.compile(r"[。！？…!?.][”’」』）)\"']*$")
_FINISHED = re.compile(rf"{_STOP.pattern}|[；：;:]$|[}}\]'],?$")
_LATIN_WORD = re.compile(r"[!-~]*")
_HAN_PAIR = re.compile(f"[{HAN_RANGES}]{{2}}")
_ITEM = re.compile(
    r"""[-*+>|\#]+\s | [•·●■◆※①-⑳{] | \d+[.)、．](?!\d) | [(（]\w{1,3}[)）]
      | [一二三四五六七八九十]+、 | 第\w{1,5}[章节節条條]\s
      | [@:\\][A-Za-z] | [\w.*-]{1,30}(?:\s?\([^()]{0,60}\))?\s?(?:[:：]|\s--?\s)""",
    re.VERBOSE | re.ASCII,
)


def join_lines(lines: Sequence[Run]) -> Run:
    """One run from lines that are not blank. Only Latin text needs a space between them."""
    parts = [lines[0].strip()]
    for above, line in pairwise(lines):
        text = line.strip()
        if not (_WIDE.match(parts[-1].text[-1]) or _WIDE.match(text.text)):
            parts.append(above.stand_in(len(above.text) - 1, " "))
        parts.append(text)
    return Run.join(parts)


def paragraphs(run: Run) -> Iterator[list[Run]]:
    """The groups of lines between blank lines."""
    group: list[Run] = []
    for line in run.lines():
        if not line.text.isspace():
            group.append(line)
        elif group:
            yield group
            group = []
    if group:
        yield group


def unwrap(lines: Sequence[Run], role: Role) -> Iterator[Run]:
    """A run for each line of a paragraph, but one for lines that belong together."""
    wrapped = _wrapped([line.text.rstrip() for line in lines], role) if len(lines) > 1 else ()
    start = 0
    for index in range(len(lines)):
        if index not in wrapped:
            yield join_lines(lines[start : index + 1])
            start = index + 1


def _wrapped(lines: Sequence[str], role: Role) -> Collection[int]:
    """The indexes of the lines that go on in the next."""
    unfinished = [
        index
        for index, (line, below) in enumerate(pairwise(lines))
        if has_han(line) and has_han(below)
        if not _FINISHED.search(line[-8:]) and not _ITEM.match(below.lstrip())
    ]
    if role is Role.PARAGRAPH:
        is_list = len(unfinished) >= _LEAST_LIST and (
            len(_evident(lines, unfinished, role)) < _MINORITY * len(unfinished)
        )
        return () if is_list else range(len(lines) - 1)
    evident = _evident(lines, unfinished, role) if unfinished else set()
    return evident if role is Role.COMMENT or len(evident) >= _MAJORITY * len(unfinished) else ()


def _evident(lines: Sequence[str], unfinished: Sequence[int], role: Role) -> set[int]:
    """The unfinished lines that show a sign of having been wrapped."""
    widths = [len(line) + len(_WIDE.findall(line)) for line in lines]
    full = _full(lines, widths, unfinished)
    punctuated = any("。" in line[:-1] for line in lines)
    evident, before_stop = set(), set()
    for index in reversed(unfinished):
        line, below = lines[index], lines[index + 1]
        if _STOP.search(below[-8:]) or (index + 1 in before_stop and index + 1 in evident):
            before_stop.add(index)
        # Items of one length look full too, but no full stop follows them or falls in them.
        wrapped = index in full and (index in before_stop or punctuated)
        if role is Role.COMMENT:
            # Comments often have no full stop. Whoever does end one so would have put a stop on
            # the lines above too, but for a title, which is short.
            wrapped |= index in full and widths[index] >= _CODE_MARGIN
            wrapped |= index in before_stop and 3 * widths[index] >= 2 * widths[index + 1]
        if wrapped or _breaks_off(line, below):
            evident.add(index)
    return evident


def _full(lines: Sequence[str], widths: Sequence[int], unfinished: Sequence[int]) -> set[int]:
    """The unfinished lines that reach a common margin."""
    margin = sorted(widths[index] for index in unfinished)[len(unfinished) * 3 // 4]
    limit = margin + _SLACK + margin // 10
    # A table or a URL may stick out here and there.
    if sum(width > limit for width in widths) > len(lines) // 10:
        return set()
    full = set()
    for index in unfinished:
        below = lines[index + 1].lstrip()
        next_word = len(below) - len(_LATIN_WORD.sub("", below, count=1))
        if margin - _SLACK - next_word <= widths[index] and max(widths[index : index + 2]) <= limit:
            full.add(index)
    # A line that ends at the margin and with a stop, or in Latin, confirms the margin too.
    agreeing = len(full | {i for i in range(len(lines) - 1) if 0 <= margin - widths[i] <= 2})
    if len(full) > 1 or agreeing >= max(2, _MAJORITY * (len(lines) - 1)):
        return full if margin >= _LEAST_MARGIN else set()
    # Some line is the longest of any list, but only in a short paragraph is it the only full one.
    return full if margin >= _USUAL_MARGIN and len(lines) <= 3 else set()


def _breaks_off(line: str, below: str) -> bool:
    """Whether the line ends at a comma or in the middle of a word."""
    below = below.lstrip()
    if line[-1] in "，、,（“《" or below[0] in "，、。）”》":
        return True
    if not _HAN_PAIR.match(line[-1] + below[0]):
        return False
    import rjieba

    tail, head = line[-4:], below[:4]
    apart = len(rjieba.cut(tail, hmm=False)) + len(rjieba.cut(head, hmm=False))
    return len(rjieba.cut(tail + head, hmm=False)) < apart
