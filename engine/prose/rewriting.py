"""Writing a replacement back into the source that a run was read from."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import TYPE_CHECKING

from zhtypo.prose.escapes import encode_like
from zhtypo.prose.quoting import TEXT

if TYPE_CHECKING:
    from zhtypo.prose.run import Run

#: The characters on either side of a link's text, an emphasis or an element.
_ENCLOSED = re.compile(r"[\[*_~>{`][\]*_~<}`]")
#: How much of the source on either side a quoting may look at.
_REACH = 8


def rewrite(run: "Run", source: str, start: int, end: int, replacement: str) -> tuple[str, bool]:
    """The new source for `run.text[start:end]`, and whether it reads exactly `replacement`."""

    def stands_in(index: int) -> bool:
        first, last = run.locate(index, index + 1)
        return last - first == 1 and source[first] != run.text[index]

    def joined(index: int) -> bool:
        """Whether the characters before and at `index` are neighbours in the source too."""
        return (
            0 < index < len(run.text)
            and run.offsets[index] <= run.locate(index - 1, index)[1]
            and not (stands_in(index - 1) or stands_in(index))
        )

    edges = [start, *(i for i in range(start + 1, end) if not joined(i)), end]
    pieces = list(pairwise(edges))
    cuts = _align(run.text[start:end], replacement, (edge - start for edge in edges))
    # Emptying a piece that has markup on both sides would leave `****` or a blank line.
    needed = [not joined(left) and not joined(right) for left, right in pieces]
    _keep_filled(cuts, needed)

    unchanged = source[slice(*run.locate(start, end))], False
    result, done, intact = [], run.offsets[start], True
    for (left, right), cut, alone in zip(pieces, pairwise(cuts), needed, strict=True):
        first, last = run.locate(left, right)
        text = replacement[slice(*cut)]
        if stands_in(left):
            # What a stand-in stands for may reach as far as the next character.
            before, kept, after = text.partition(run.text[left])
            if (before or after) and run.quoting and run.quoting[-1].recode:
                return unchanged
            if after and right < end:
                last = run.offsets[right]
            else:
                kept, before, after = "" if after else kept, before + after, ""
            (before, sound), (after, exact) = (
                _quote(run, source, first, last, part) for part in (before, after)
            )
            new, exact = before + source[first:last] + after, exact and sound and bool(kept)
        elif (
            alone and not text and _ENCLOSED.fullmatch(source[first - 1] + source[last : last + 1])
        ):
            return unchanged
        elif written := _write(run, source, left, right, text):
            new, exact = written
        else:
            return unchanged
        intact &= exact and bool(text or not alone)
        result += [source[done:first], new]
        done = last
    return "".join(result), intact


def _write(run: "Run", source: str, left: int, right: int, new: str) -> tuple[str, bool] | None:
    """Replace neighbouring characters. Those that do not change stay as they were written."""
    old = run.text[left:right]
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    first, last = run.locate(left, right)
    start = run.locate(left, left + head)[1] if head else first
    end = run.offsets[right - tail] if tail else last
    text, exact = _quote(run, source, start, end, new[head : len(new) - tail])
    if run.quoting and (recode := run.quoting[-1].recode):
        recoded = recode(source[first:last], old, old[:head] + text + old[len(old) - tail :])
        return None if recoded is None else (recoded, exact)
    for index in (*range(left + head, right), *range(left, left + head)):
        sample = source[slice(*run.locate(index, index + 1))]
        if len(sample) > 1 and not run.text[index].isascii():
            text = encode_like(text, sample)
            break
    return source[first:start] + text + source[end:last], exact


def _common(one: str, other: str) -> int:
    """The length of their common start."""
    size = min(len(one), len(other))
    return next((index for index in range(size) if one[index] != other[index]), size)


def _quote(run: "Run", source: str, start: int, end: int, text: str) -> tuple[str, bool]:
    before = source[max(0, start - _REACH) : start].replace("\r", "\n").lstrip("\ufeff")
    after = source[end : end + _REACH].replace("\r", "\n")
    intact = True
    for quoting in run.quoting or (TEXT,):
        text, exact = quoting.write(before, text, after)
        intact &= exact
    return text, intact


def _align(old: str, new: str, positions: Iterable[int]) -> list[int]:
    """The place in `new` of each position in `old`. An insertion goes with the text before it."""
    places = list(range(len(old) + 1))
    if len(old) != len(new):
        for _, left, right, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
            places[left:right] = (min(first + i, last) for i in range(right - left))
        places[0], places[-1] = 0, len(new)
    return [places[position] for position in positions]


def _keep_filled(cuts: list[int], needed: Sequence[bool]) -> None:
    """Move the inner cuts so that each needed piece has a character, while there are enough."""
    for i in range(1, len(cuts) - 1):
        cuts[i] = max(cuts[i], cuts[i - 1] + needed[i - 1])
    for i in reversed(range(1, len(cuts) - 1)):
        cuts[i] = max(0, min(cuts[i], cuts[i + 1] - needed[i]))
