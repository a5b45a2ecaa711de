"""Telling a typo that is being talked about from one that was made."""

import re
from collections.abc import Sequence

from zhtypo.findings import Kind, Suspect
from zhtypo.prose import Document, Run
from zhtypo.prose.sentences import MAX_LENGTH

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
_SIC = re.compile(
    r"(?:[（(\[［【〔]|——)\s*(?:[编編]者?[注按]：)?(?:原文?(?:即?如此|照[录錄])|[sS]ic\b)"
)
_SPELT = re.compile(r"[写寫打拼][成作为為]了?\s*$|不是\s*$")
_MISSPELT = re.compile(
    r"(?:[错錯误誤][写寫打拼][成作为為]|[误誤][作为為]|[写寫打拼][错錯][成为為])了?\s*$"
)
_CLAUSE_END = re.compile(r"\W|$")
#: What opens a line that shows a mistake, before the line that corrects it.
_LABEL = re.compile(
    r"\W*(?:[错錯][误誤]?|[误誤]|反例|原[句文]|病句|修改前)\w{0,2}[:：】\]]|\s*[❌✗✘×]"
)
_ABOUT_SPELLING = re.compile(
    f"{_MISTAKE.pattern}|[写寫打拼][成作]|[写寫]法|拼[写寫]|原文|同音字|[谐諧]音"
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
    if _SIC.search(sentence, end):
        return True
    # With no quotation marks, the word must be all that follows 写成.
    if _CLAUSE_END.match(after) and (
        _MISSPELT.search(before)
        or (_SPELT.search(before) and any(each in before + after for each in replacements))
    ):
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


def is_shown_as_wrong(document: Document, run: Run, suspect: Suspect) -> bool:
    """Whether the writer marks the suspect as a mistake, in its sentence or in the next."""
    return bool(
        is_quoted_on_purpose(run.text, suspect.start, suspect.end, suspect.replacements)
        or _SIC.match(document.around(run)[1])
        or (_LABEL.match(run.text) and _is_corrected_nearby(document, run, suspect))
    )


def may_be_example(document: Document, run: Run, suspect: Suspect) -> bool:
    """Too weak a sign to keep quiet on, but enough not to change the text unasked."""
    near = max(suspect.start - MAX_LENGTH, 0), suspect.end + MAX_LENGTH
    is_a_typo = suspect.kind.is_spelling and suspect.kind is not Kind.TERM
    return bool(
        _ABOUT_SPELLING.search(run.text, *near)
        or _LABEL.match(run.text)
        or (is_a_typo and _is_corrected_nearby(document, run, suspect))
    )


def _is_corrected_nearby(document: Document, run: Run, suspect: Suspect) -> bool:
    """Whether this sentence or one beside it has the suspect's whole clause, spelled rightly."""
    text = run.text
    lead = _CLAUSE_END.split(text[: suspect.start][::-1], maxsplit=1)[0][::-1]
    tail = _CLAUSE_END.split(text[suspect.end :], maxsplit=1)[0]
    return any(
        re.search(rf"(?<!\w){re.escape(lead + right + tail)}(?!\w)", each)
        for right in suspect.replacements[:1]
        for each in (text, *document.around(run))
        if lead + right + tail in each
    )


def _leads_to(before: str, replacement: str, after: str) -> bool:
    """Whether an arrow or 改为 leads from the phrase around the typo to that phrase corrected."""
    for link in _LINK.finditer(after):
        lead, found, _ = after[link.end() :].partition(replacement + after[: link.start()])
        if found and before.endswith(lead):
            return True
    return False
