"""Telling a typo that is being talked about from one that was made."""

import re
from collections.abc import Sequence

#: How far from the typo its correction or a telling word is looked for.
_REACH = 40

_OPENING, _CLOSING = "[“‘「『\"'【]", "[”’」』\"'】]"
# A quoted typo is a word or a short phrase. Anything longer is speech or a title.
_BEFORE = re.compile(rf"{_OPENING}(\w{{0,6}})$")
_AFTER = re.compile(rf"(\w{{0,6}}){_CLOSING}")

#: What leads from a wrong spelling to the right one.
_LINK = re.compile(
    rf"{_CLOSING}?\s*(?:[-=]{{1,2}}>|[→⇒➜⟶]|[应應]?[修更]?改[为為成]|[更纠糾]正[为為]|[应應][为為])"
    rf"\s*{_OPENING}?"
)
_MISTAKE = re.compile(
    "[错錯][别別]?字|[别別]字|[笔筆][误誤]|[错錯误誤][写寫拼]|[写寫打拼][错錯]|拼[写寫][错錯]"
    "|[错錯][误誤]的?[写寫]法|(?i:typo)"
)
_SHOULD_BE = re.compile(
    rf"[\s，,]*(?:[应應][该該当當]?(?:改?[为為]|是|[写寫]?作|[写寫]成)|[更纠糾订訂改]正[为為成])\s*{_OPENING}"
)
_WRITTEN_AS = re.compile(rf"(?:{_CLOSING}\s*|不要|[别別勿]|不能)[写寫打拼][成作]了?\s*$")


def is_quoted_on_purpose(sentence: str, start: int, end: int, replacements: Sequence[str]) -> bool:
    """Whether the sentence shows `sentence[start:end]` as an example of a wrong spelling.

    Quotation marks alone are no sign of that. The right spelling, or a word such as 错别字, must
    be there too.
    """
    before, after = sentence[max(0, start - _REACH) : start], sentence[end : end + _REACH]
    if any(_leads_to(before, replacement, after) for replacement in replacements):
        return True
    opening, closing = _BEFORE.search(before), _AFTER.match(after)
    if not opening or not closing:
        return False
    left, right = before[: opening.start()], after[closing.end() :]
    around = f"{left} {right}"
    if _SHOULD_BE.match(right) or _WRITTEN_AS.search(left) or _MISTAKE.search(around):
        return True
    corrected = (re.escape(opening[1] + each + closing[1]) for each in replacements)
    return any(re.search(_OPENING + phrase + _CLOSING, around) for phrase in corrected)


def _leads_to(before: str, replacement: str, after: str) -> bool:
    """Whether an arrow or 改为 leads from the phrase around the typo to that phrase corrected."""
    for link in _LINK.finditer(after):
        lead, found, _ = after[link.end() :].partition(replacement + after[: link.start()])
        if found and before.endswith(lead):
            return True
    return False
