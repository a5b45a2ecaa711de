"""Telling a typo that is being talked about from one that was made."""

import re
from collections.abc import Iterator, Sequence

#: A quoted typo is a word or a short phrase. Anything longer is speech or a title.
_MOST_CONTEXT = 6

_OPENING, _CLOSING = "“‘「『\"'【", "”’」』\"'】"
_BEFORE = re.compile(rf"[{_OPENING}](\w{{0,{_MOST_CONTEXT}}})$")
_AFTER = re.compile(rf"(\w{{0,{_MOST_CONTEXT}}})[{_CLOSING}]")
_ARROW = re.compile(r"\s*(?:[-=]{1,2}>|[→⇒➜⟶])\s*")

#: Words that name a spelling mistake.
_MISTAKE = re.compile(
    "[错錯][别別]?字|[别別]字|[笔筆][误誤]|[错錯误誤][写寫拼]|[写寫打拼][错錯]|拼[写寫]"
    "|[错錯][误誤]的?[写寫]法|(?i:typo)"
)
#: What comes right after, or right before, a spelling that is being corrected.
_CORRECTED_TO = re.compile(
    rf"\s*[，,]?\s*(?:[应應][该該当當]?(?:改?[为為]|是|[写寫]?作|[写寫]成)|[更纠糾订訂改]正[为為成])"
    rf"\s*[{_OPENING}]"
)
_WRITTEN_AS = re.compile(rf"(?:[{_CLOSING}]\s*|不要|[别別勿]|不能)[写寫打拼][成作]了?\s*$")

#: How far from the typo its correction or a telling word is looked for.
_REACH = 40


def is_quoted_on_purpose(sentence: str, start: int, end: int, replacements: Sequence[str]) -> bool:
    """Whether the sentence shows `sentence[start:end]` as an example of a wrong spelling.

    Quotation marks alone are no sign of that. The right spelling, or a word such as 错别字, must
    be there too.
    """
    before, after = sentence[max(0, start - _REACH) : start], sentence[end : end + _REACH]
    if any(_points_to(before, replacement, after) for replacement in replacements):
        return True
    opening, closing = _BEFORE.search(before), _AFTER.match(after)
    if not opening or not closing:
        return False
    left, right = before[: opening.start()], after[closing.end() :]
    if _CORRECTED_TO.match(right) or _WRITTEN_AS.search(left) or _MISTAKE.search(f"{left} {right}"):
        return True
    corrected = (opening[1] + replacement + closing[1] for replacement in replacements)
    return any(phrase in f"{left} {right}" for phrase in corrected if len(phrase) > 1)


def _points_to(before: str, replacement: str, after: str) -> bool:
    """Whether an arrow or 改为 leads from the phrase around the typo to the corrected phrase."""
    for rest, target in _targets(after):
        lead, found, _ = target.partition(replacement + rest)
        if found and before.endswith(lead):
            return True
    return False


_LINK = re.compile(
    rf"[{_CLOSING}]?(?:{_ARROW.pattern}|\s*(?:[应應]?[修更]?改[为為成]|[更纠糾]正[为為]|[应應][为為])\s*)"
    rf"[{_OPENING}]?"
)


def _targets(after: str) -> Iterator[tuple[str, str]]:
    for link in _LINK.finditer(after):
        yield after[: link.start()], after[link.end() :]
