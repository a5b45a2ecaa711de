"""Deciding which line breaks fall inside a sentence, and joining lines across them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median_low

from engine.han import HAN_RANGES, has_han
from engine.prose.run import Run

#: One line this wide may have been wrapped. Titles and list items are mostly narrower.
_USUAL_MARGIN = 40
#: Narrower lines count only when several agree, and never below this width.
_LEAST_MARGIN = 20
#: How far a wrapped line may miss the margin: punctuation may not start a line.
_SLACK = 4
#: The share of a block's unfinished lines that must look wrapped for any of them to be joined.
_MAJORITY = 2 / 3

_WIDE = re.compile("[‘-”…—\u2e80-\U0010ffff]")
_FINISHED = re.compile(r"[。！？；：…!?;:.][”’」』）)\"']*$")
_LATIN_WORD = re.compile(r"[!-~]*")
_HAN_PAIR = re.compile(f"[{HAN_RANGES}]{{2}}")
_ITEM = re.compile(
    r"""[-*+>|\#]+\s | [•·●■◆※①-⑳] | \d+[.)、．](?!\d) | [(（]\w{1,3}[)）]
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


def unwrap(lines: Sequence[Run], *, comment: bool = False) -> Iterator[Run]:
    """A run for each line, but one for lines that were evidently wrapped."""
    texts = [line.text.rstrip() for line in lines]
    wrapped = _wrapped(texts, comment) if len(lines) > 1 else set()
    start = 0
    for index in range(len(lines)):
        if index not in wrapped:
            yield join_lines(lines[start : index + 1])
            start = index + 1


def _wrapped(lines: Sequence[str], comment: bool) -> set[int]:
    """The indexes of the lines that go on in the next."""
    finished = [_FINISHED.search(line[-8:]) is not None for line in lines]
    unfinished = [
        index
        for index, (line, below) in enumerate(pairwise(lines))
        if not finished[index] and has_han(line) and has_han(below)
        if not _ITEM.match(below.lstrip())
    ]
    if not unfinished:
        return set()
    widths = [len(line) + len(_WIDE.findall(line)) for line in lines]
    wrapped = _full(lines, widths, unfinished)
    for index in reversed(unfinished):
        leads_to_stop = finished[index + 1] or index + 1 in wrapped
        if comment:
            # Whoever ends a comment with a full stop would have put one on the lines above too,
            # but for a title, which is short.
            if leads_to_stop and 3 * widths[index] >= 2 * widths[index + 1]:
                wrapped.add(index)
        elif not leads_to_stop and "。" not in lines[index]:
            # Items of one length look full too.
            wrapped.discard(index)
    wrapped |= {i for i in unfinished if i not in wrapped and _breaks_off(lines[i], lines[i + 1])}
    return wrapped if comment or len(wrapped) >= _MAJORITY * len(unfinished) else set()


def _full(lines: Sequence[str], widths: Sequence[int], unfinished: Sequence[int]) -> set[int]:
    """The unfinished lines that reach a common margin."""
    margin = median_low(widths[index] for index in unfinished)
    full = set()
    for index in unfinished:
        below = lines[index + 1].lstrip()
        next_word = len(below) - len(_LATIN_WORD.sub("", below, count=1))
        reaches = margin - _SLACK - next_word <= widths[index]
        if reaches and max(widths[index : index + 2]) <= margin + _SLACK + margin // 10:
            full.add(index)
    return full if margin >= (_LEAST_MARGIN if len(full) > 1 else _USUAL_MARGIN) else set()


def _breaks_off(line: str, below: str) -> bool:
    """Whether the line ends at a comma or in the middle of a word."""
    below = below.lstrip()
    if line[-1] in "，、,（“《" or below[0] in "，、。）”》":
        return True
    if not _HAN_PAIR.match(line[-1] + below[0]):
        return False
    import rjieba

    tail = line[-4:]
    return len(tail) not in accumulate(map(len, rjieba.cut(tail + below[:4], False)))
