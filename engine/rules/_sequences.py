"""Sorts a document's items into sequences, and finds where one breaks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from zhtypo.rules._items import Item
from zhtypo.text.numerals import in_chinese
from zhtypo.text.script import fold

#: A longer leap is more likely an excerpt, or no numbering at all.
_LONGEST_LEAP = 3
#: Lists of one style nest no deeper than this.
_DEEPEST = 4
#: How much source is searched for an item that seems to be missing.
_FARTHEST = 200_000
#: The points of an argument, which may also be put as 首先 or 其次, and lie close together.
_IN_SPEECH = ("第#，", "第#,", "第#、", "第#：", "#是")
_LONGEST_POINT = 1000
#: These belong to no level.
_CAPTIONS = "图表"
#: Numbered through a whole document, whatever headings lie between.
_THROUGHOUT = re.compile("第#[条章回]|附?[图表件录]")
_EXCERPT = re.compile(
    "[节摘]录|节选|摘[编要引]|[（(][略下中][略]?[）)]|从略|省略|^\\W*(?:…|\\.\\.\\.)|…\\s*$",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Break:
    #: Of the same sequence, or else its parent.
    previous: Item
    item: Item
    #: The number that would be in order.
    expected: int

    @property
    def is_repeat(self) -> bool:
        return (self.item.number, self.item.style) == (self.previous.number, self.previous.style)


@dataclass(slots=True)
class _Sequence:
    items: list[Item]
    #: The styles of the levels above it.
    parents: frozenset[str]
    #: Whether an item of such a level has come since its last one.
    is_closed: bool = False
    #: Whether its numbers have run on under a new parent, as in government reports.
    runs_on: bool = False
    breaks: list[Break] = field(default_factory=list)

    def takes(self, number: int) -> bool:
        """After a break, the writer goes on from the wrong number or from the right one."""
        last = self.items[-1]
        fault = self.breaks[-1] if self.breaks and self.breaks[-1].item is last else None
        return number == last.number + 1 or (
            fault is not None and 0 <= number - fault.expected <= 1
        )


def breaks(items: Iterable[Item], source: str) -> Iterator[Break]:
    for sequence in _sequences(items):
        if sequence.breaks and _is_whole(sequence, source):
            after = {item.offset: following for item, following in pairwise(sequence.items)}
            yield from (
                b for b in sequence.breaks if _is_fault(b, after.get(b.item.offset), source)
            )


def _sequences(items: Iterable[Item]) -> list[_Sequence]:
    every: list[_Sequence] = []
    by_style: dict[str, list[_Sequence]] = {}
    #: The open levels, outermost first.
    levels: list[_Sequence] = []
    for item in items:
        recent = by_style.setdefault(item.style, [])
        sequence = _place(item, recent)
        if sequence is None:
            styles = [level.items[0].style for level in levels]
            above = styles[: styles.index(item.style)] if item.style in styles else styles
            sequence = _Sequence([], frozenset(above))
            if item.number == 2 and levels and (parent := levels[-1].items[-1]).style in above:
                sequence.breaks.append(Break(parent, item, 1))
            every.append(sequence)
            recent[:] = [*recent[1 - _DEEPEST :], sequence]
        sequence.runs_on |= (
            sequence.is_closed and bool(sequence.items) and sequence.takes(item.number)
        )
        sequence.items.append(item)
        sequence.is_closed = False
        if item.style[0] in _CAPTIONS:
            continue
        for level in levels:
            level.is_closed |= item.style in level.parents
        levels = [level for level in levels if level.items[0].style in sequence.parents]
        levels = [*levels[-2 * _DEEPEST :], sequence]
    return every


def _place(item: Item, recent: list[_Sequence]) -> _Sequence | None:
    """The sequence that an item goes on with, in order or not. None if it begins one."""
    for depth in reversed(range(len(recent))):
        # A list may hold another of its own style, but one that has ended stays so.
        is_open = depth == len(recent) - 1 or not recent[depth].is_closed
        if is_open and item.number > 1 and recent[depth].takes(item.number):
            del recent[depth + 1 :]
            return recent[depth]
    if not recent:
        return None
    sequence, last = recent[-1], recent[-1].items[-1]
    if item.number == 1 and last.number == 0:
        return sequence
    if sequence.is_closed and not (sequence.runs_on or _THROUGHOUT.match(item.style)):
        return None
    if item.number <= 1 and (last.number != 1 or sequence.is_closed):
        return None
    sequence.breaks.append(Break(last, item, last.number + 1))
    return sequence


def _is_fault(fault: Break, following: Item | None, source: str) -> bool:
    previous, item = fault.previous, fault.item
    between = fold(source[max(previous.offset + 1, item.offset - _FARTHEST) : item.offset])
    if item.style.startswith(_IN_SPEECH) and item.offset - previous.offset > _LONGEST_POINT:
        return False
    # One number is mistyped if the next is where it should be.
    is_lone = following is not None and following.number == fault.expected + 1
    if fault.is_repeat:
        # A table or a chapter that goes on, a running head, or a table of contents of one entry.
        titles = (re.sub(r"\s*[（(].*", "", each.title) for each in (previous, item))
        shorter, longer = sorted(titles, key=len)
        is_alt_text = item.style[0] in _CAPTIONS and "](" in between and len(between) < 300
        if is_alt_text or (longer and longer.startswith(shorter[:12])):
            return False
        if item.number == 1:
            # Or a list of one item is followed by another list, or every item is left to be 1.
            is_close = len(between) < 200 or item.style[0] in _CAPTIONS
            is_new = re.search("^#|第.{1,3}章", between, re.MULTILINE)
            return is_lone or (is_close and not is_new and not item.style.endswith(("1.", "1)")))
        return not (item.number == 2 and _is_there(item, 1, between))
    missing = item.number - 1 if item.number > fault.expected else fault.expected
    if _is_there(item, missing, between) or _EXCERPT.search(between[-40:].rpartition("\n")[0]):
        return False
    return is_lone or 0 < item.number - fault.expected < _LONGEST_LEAP


def _is_there(item: Item, number: int, text: str) -> bool:
    """Whether the missing item is only unread: it has no Chinese, runs on, or is struck out."""
    lead, _, mark = item.style.partition("#")
    forms = {str(number), in_chinese(number % 10_000), fold(item.numeral_for(number) or "")}
    numeral = f"0?(?:{'|'.join(filter(None, forms))})(?![\\d十百])"
    if mark == "①":
        return chr(ord("①") + number - 1) in text
    if item.style.startswith(_IN_SPEECH):
        return bool(re.search(f"[第其]{numeral}|{numeral}[是要则、]|首先|其次|再次", text))
    if lead == "第":
        # Also the end of a span of articles that were deleted.
        return bool(
            re.search(rf"(?:^\W{{0,9}}|[至、。]\s?)第\s?{numeral}\s?{mark}", text, re.MULTILINE)
        )
    if lead == "(":
        return bool(re.search(rf"(?<!第)[（(]\s?{numeral}\s?[）)]", text))
    if lead:
        spaced = r"\s?".join("[-.－–—]" if char in "-." else char for char in lead)
        return bool(re.search(rf"(?:^\W{{0,9}}|[\[>\"{{]){spaced}\s?{numeral}", text, re.MULTILINE))
    closing = r"\\?[、.．,，:：）)\s]"
    start = r"(?<![\d十第])" if mark[0] != "1" else r"(?:^\W{0,9}|(?<=[。；：;:，、>\s]))"
    return bool(re.search(rf"{start}{numeral}{closing}", text, re.MULTILINE))


def _is_whole(sequence: _Sequence, source: str) -> bool:
    """As against an excerpt, or numbers that only look like a list."""
    first, count = sequence.items[0], len(sequence.breaks)
    steps = sum(b.number == a.number + 1 for a, b in pairwise(sequence.items))
    opening = fold(source[max(first.offset - 60, 0) : first.offset])
    if re.search("[节摘]录|节选|摘编|相关条[文款]|法律依据|法条", opening):
        return False
    if first is sequence.breaks[0].item:
        return steps >= count and not _THROUGHOUT.match(first.style) and first.style[0] in "(#"
    leaps = any(each.item.number > each.expected + 1 for each in sequence.breaks)
    if first.style[0].isdecimal() and (first.number == 0 or re.search("版本|更新|日志", opening)):
        return False
    if first.number > 1 or (leaps and first.style == "第#条"):
        return steps >= 3 * count
    # Articles are quoted a few at a time, and versions look like sections.
    needs_steps = first.style == "第#条" or first.style[0].isdecimal()
    return steps >= count if needs_steps or count > 1 else True
