"""What is written into a file about a finding. Like its message, it is always Chinese."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from zhtypo.findings import Finding
from zhtypo.text.han import OBJECT

#: What XML cannot hold.
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Note:
    start: int
    end: int
    #: What the range holds, and what it should, if that is known.
    text: str
    replacement: str | None
    #: Lines that give the reason and the suggestions.
    comment: str
    #: Whether the user has chosen the replacement already, and so needs no reason.
    is_chosen: bool


def notes_for(findings: Sequence[Finding], chosen: Mapping[int, str] | None) -> list[Note]:
    notes = []
    for each in sorted(findings, key=lambda finding: finding.start):
        if chosen is None:
            first, shown = next(iter(each.suggestions), None), each.replacements
        elif chosen.get(each.start, each.text) != each.text:
            first, shown = chosen[each.start], (chosen[each.start],)
        else:
            continue
        comment = _comment(each, shown)
        notes.append(Note(each.start, each.end, each.text, first, comment, chosen is not None))
    return notes


def _comment(finding: Finding, replacements: Sequence[str]) -> str:
    lines = [finding.message]
    shown = [_quoted(each) if each else "删去" for each in replacements]
    if shown and shown[0] not in finding.message:
        lines.append(f"建议：{_quoted(finding.text)} → {shown[0]}")
    if shown[1:]:
        lines.append(f"其他建议：{'、'.join(shown[1:])}")
    if (related := finding.related) and related.path:
        lines.append(f"参见 {PurePath(related.path).name} 中的{_quoted(related.text)}")
    return legible("\n".join(lines))


def _quoted(text: str) -> str:
    return "“" + text.replace("\n", "") + "”"


def legible(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text).replace(OBJECT, "□")
