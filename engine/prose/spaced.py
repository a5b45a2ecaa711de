"""Text with a space between every two characters, as OCR and letter-spaced titles have it."""

import re

from zhtypo.prose.run import Run, Use
from zhtypo.text.han import HAN_RANGES, count_han
from zhtypo.text.script import to_simplified

#: Far cheaper than `_STRETCH`, and found wherever that is.
HINT = re.compile(r" [^\0-\x7f] [^\0-\x7f][ ，。！？]")
#: Hardly a sentence is without one of these, and hardly a list of characters has one.
FUNCTION_WORD = re.compile("[的了是在不我你他她它这這有和们們就也都很请請把被吗嗎]")

_LETTER = f"[{HAN_RANGES}]"
_MARK = "[，。、；：！？“”‘’（）《》「」,.;:!?]"
_STRETCH = (
    rf"(?<!{_LETTER}){_LETTER}(?:(?: ?(?:{_MARK} ?){{1,3}}| ){_LETTER}(?!{_LETTER})){{3,}}"
    rf"(?: ?{_MARK}){{0,3}}"
)
_SPACE = re.compile(" ")


def closed_up(run: Run) -> Run:
    """Without those spaces, which are then kept in a fix as markup is."""
    if run.use is not Use.PROSE or not HINT.search(run.text):
        return run
    spans = [each.span() for each in re.finditer(_STRETCH, run.text) if _is_text(each[0], run.text)]
    inside = {at for span in spans for at in range(*span)}
    return run.decode(_SPACE, lambda space: "" if space.start() in inside else None)


def _is_text(stretch: str, paragraph: str) -> bool:
    """As against a list, such as 金 木 水 火 土."""
    han = count_han(stretch)
    if han < 4 or 2 * stretch.count(" ") < han or not HINT.search(stretch):
        return False
    if FUNCTION_WORD.search(stretch):
        return True
    if re.search(f"{_LETTER}{{3}}", paragraph):
        return False
    import rjieba

    words = rjieba.cut(to_simplified(stretch.replace(" ", "")), hmm=False)
    return 2 * sum(len(word) for word in words if len(word) > 1) > han
