"""Which lines are running heads, and which go on in the next line, column or page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from zhtypo.prose.office.pdf.lines import Line

#: Each line with what joins it to the one before. A line feed leaves that to the text's reader.
Paragraph = list[tuple[str, Line]]

#: How many rows at the top and at the bottom of a page may be running heads.
_EDGE_ROWS = 2
#: How many lines on either side show where a line's margins are.
_NEAR = 10
#: In ems: the widest line spacing, and how far a wrapped line may stop short of the margin.
_PITCH, _SLACK = 4.2, 2.2
#: In ems: a line this wide is of running text, and one that others agree with need be only this.
_WIDE, _COLUMN = 16, 9

_FIGURES = re.compile(r"[\d\s]+|\b[ivxlc]+\b", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"[-—–·第\s]*(?:\d+|[ivxlc]+)[-—–·页頁\s]*(?:[/共][\d\s页頁]+)?", re.I)
_LEADER = re.compile(r"(?:[.·…] ?){4}\s*\w{1,5}$")
_FINISHED = re.compile(r"[。！？：；…!?:;][”’」』）)]*(?:\[[\d,-]+\])?$")
_ITEM = re.compile(
    r"""[·○※①-⑳\ufffc] | [-–*]\s | \d+(?:\.\d+)+\s | \d+[.)、．](?!\d) | [\[［]\d+[\]］]
      | [(（][\d一二三四五六七八九十]{1,3}[)）] | [一二三四五六七八九十]+、
      | 第\w{1,9}[编章节節条條]\s""",
    re.VERBOSE,
)
_PUNCTUATION = re.compile("[。，；：！？、]")
_BULLETS = "•●■◆▪"
_UNBREAKABLE = re.compile(r"[!-~]{0,20}")


def without_running_heads(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Drops page numbers, and what repeats at a height where most pages' edges repeat."""
    edges = [_edge_lines(lines) for lines in pages]
    seen: dict[tuple[str, int], set[int]] = defaultdict(set)
    for line in (line for lines in edges for line in lines):
        for height in _heights(line):
            seen[_FIGURES.sub("", line.text), height].add(line.page)
    repeated: Counter[int] = Counter()
    for (_, height), numbers in seen.items():
        repeated[height] += len(numbers) * (len(numbers) > 1)
    everyone = Counter(height for lines in edges for line in lines for height in _heights(line))

    def is_running(line: Line) -> bool:
        height = _heights(line)[1]
        repeats = len(seen[_FIGURES.sub("", line.text), height]) > 1
        is_margin = 2 * repeated[height] >= everyone[height]
        return (repeats and is_margin) or bool(_PAGE_NUMBER.fullmatch(line.text))

    dropped = {id(line) for lines in edges for line in lines if is_running(line)}
    return [[line for line in lines if id(line) not in dropped] for lines in pages]


def without_watermarks(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """What stands in one spot on most pages is kept on the first, in case it heads a table."""

    def spot(line: Line) -> tuple[str, int, int]:
        return line.text, round(line.left), round(line.middle)

    found: dict[tuple[str, int, int], list[int]] = defaultdict(list)
    for line in (line for lines in pages for line in lines):
        found[spot(line)].append(line.page)
    least = max(3, len(pages) // 2)
    return [
        [it for it in lines if len(on := found[spot(it)]) < least or it.page == on[0]]
        for lines in pages
    ]


def _edge_lines(lines: Sequence[Line]) -> list[Line]:
    """Those of the outer rows. A sentence that fills its line, or ends there, is of the text."""
    found: dict[int, Line] = {}
    for sign in (1, -1):
        rows, last = 0, None
        for line in sorted(lines, key=lambda each: sign * each.middle):
            rows += last is None or abs(line.middle - last.middle) > line.em / 2
            if rows > _EDGE_ROWS:
                break
            if "。" not in line.text:
                found[id(line)] = line
            last = line
    return list(found.values())


def _heights(line: Line) -> range:
    return range(round(line.middle / 2) - 1, round(line.middle / 2) + 2)


def paragraphs(pages: Sequence[Sequence[Line]]) -> list[Paragraph]:
    """In the order of their first lines, so that a footnote follows the text that passes it."""
    done: list[Paragraph] = []
    #: Those that broke off at the foot of a column, on this page or the one before.
    waiting: list[Paragraph] = []
    for lines in pages:
        current: Paragraph = []
        for index, line in enumerate(lines):
            near = _near(lines, index)
            joint = _joint(current, line, _near(lines, index - 1), near) if current else None
            if joint is None:
                if current and _breaks_off(lines, index - 1):
                    waiting.append(current)
                waiting = [each for each in waiting[-_NEAR:] if each[-1][1].page >= line.page - 1]
                current = _resumed(waiting, line, near)
                joint = _space(current[-1][1], line) if current else ""
                if not current:
                    done.append(current)
            current.append((joint, line))
        if current and _breaks_off(lines, len(lines) - 1):
            waiting.append(current)
    return done


def _near(lines: Sequence[Line], index: int) -> list[Line]:
    """The other lines of the same column."""
    line = lines[index]
    return [
        other
        for other in lines[max(0, index - _NEAR) : index + _NEAR + 1]
        if other is not line and other.left < line.right and line.left < other.right
    ]


def _joint(
    paragraph: Paragraph, below: Line, near_above: Sequence[Line], near: Sequence[Line]
) -> str | None:
    """What joins a line to the paragraph above it, or None if it starts another."""
    above = paragraph[-1][1]
    if not (_is_below(above, below) and _is_like(above, below)) or _LEADER.search(above.text[-20:]):
        return None
    if below.text[0] in _BULLETS:
        return None
    is_finished = _FINISHED.search(above.text[-12:])
    is_indented = below.left > above.left + 0.8 * below.em
    if _ITEM.match(below.text):
        is_level = below.left > above.left - 0.8 * below.em
        if is_finished or is_indented or (is_level and _ITEM.match(paragraph[0][1].text)):
            return None
    if is_finished:
        hangs = len(paragraph) > 1 and not is_indented and paragraph[0][1].left < below.left - 1
        if _is_indented(below, near) and not hangs:
            return None
    pitch = paragraph[-2][1].middle - above.middle if paragraph[1:] else 0
    is_set_off = 0 < 1.4 * pitch < above.middle - below.middle
    if _is_full(above, near_above, below) and not is_set_off:
        return _space(above, below)
    # In a cell or a narrow block, only the words can tell.
    ends_sentence = below.text.endswith("。") and below.right < above.right and not is_indented
    if ends_sentence and not is_finished and above.right - above.left >= _COLUMN * above.em:
        return _space(above, below)
    may_wrap = above.right >= below.right - _SLACK * above.em and len(above.text) > 2
    return "\n" if (may_wrap and not is_finished) or above.text[-1] in "，、" else None


def _is_below(above: Line, below: Line) -> bool:
    is_next = 0.6 * above.em < above.middle - below.middle < _PITCH * max(above.em, below.em)
    return is_next and below.left < above.right and below.right > above.left - 4 * above.em


def _is_like(one: Line, other: Line) -> bool:
    """Whether the two are of one size. A Latin font's height says little, as do two glyphs."""
    tolerance = 0.08 if all(each.is_chinese and each.text[2:] for each in (one, other)) else 0.5
    return abs(one.em - other.em) <= tolerance * one.em


def _is_indented(line: Line, near: Sequence[Line]) -> bool:
    return any(0.8 * line.em < line.left - other.left < 5 * line.em for other in near)


def _is_full(line: Line, near: Sequence[Line], below: Line | None = None) -> bool:
    """Whether it reaches the right margin of running text."""
    word = _UNBREAKABLE.match(below.text) if below else None
    slack = (_SLACK + 0.6 * len(word[0] if word else "")) * line.em
    beyond = sum(other.right > line.right + slack for other in near)
    level = sum(-line.em < other.right - line.right <= slack for other in near)
    width = (line.right - line.left) / line.em
    is_column = level > 1 and (below is None or abs(below.left - line.left) <= 4 * line.em)
    return (not beyond or level > 2 * beyond) and width >= (_COLUMN if is_column else _WIDE)


def _breaks_off(lines: Sequence[Line], index: int) -> bool:
    """Whether a line is full, and nothing like it follows just below."""
    line = lines[index]
    goes_on = any(
        _is_below(line, other) and _is_like(line, other) for other in lines[index + 1 :][:1]
    )
    is_text = line.right - line.left >= _COLUMN * line.em and not _LEADER.search(line.text[-20:])
    return is_text and not goes_on and _is_full(line, _near(lines, index))


def _resumed(waiting: list[Paragraph], line: Line, near: Sequence[Line]) -> Paragraph:
    """Takes the paragraph that goes on at this line, or gives a new one."""
    # A running head that does not repeat, or a title, stands alone and has no sentence's marks.
    is_label = not any(_is_below(line, other) and _is_like(line, other) for other in near)
    is_text = bool(_PUNCTUATION.search(line.text)) or line.right - line.left >= _COLUMN * line.em
    if is_label and not _PUNCTUATION.search(line.text):
        return []
    for index in reversed(range(len(waiting))):
        last = waiting[index][-1][1]
        is_next_column = (
            is_text and line.left > last.right and line.middle > last.middle + 3 * line.em
        )
        is_elsewhere = line.page > last.page or is_next_column
        if is_elsewhere and _is_like(last, line) and line.is_chinese == last.is_chinese:
            paragraph = waiting.pop(index)
            # Only the last of a size can go on, and only at the first line of that size.
            waiting[:] = [each for each in waiting if not _is_like(each[-1][1], line)]
            is_finished = _FINISHED.search(last.text[-12:])
            is_indented, is_item = _is_indented(line, near), _ITEM.match(line.text)
            is_new = (is_indented or is_item) if is_finished else (is_indented and is_item)
            return [] if is_new else paragraph
    return []


def _space(above: Line, below: Line) -> str:
    is_latin = above.text[-1].isascii() and below.text[0].isascii()
    return " " if is_latin and not above.text.endswith("-") else ""
