"""What the writer is told about a finding."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from unicodedata import normalize

from engine.baseline import Anchor
from engine.findings import Finding, Kind
from engine.fixes import is_sure
from engine.settings import Settings, Severity

_REASONS = {
    Kind.SOUND: "音近",
    Kind.SHAPE: "形近",
    Kind.DE: "“的、地、得”混用",
    Kind.EXTRA: "多字",
    Kind.MISSING: "漏字",
    Kind.SWAP: "字序颠倒",
    Kind.SCRIPT: "简繁混用",
    Kind.TERM: "与词表不符",
}
_TONE_MARKS = re.compile("[\u0300\u0301\u0304\u030c]")


@dataclass(frozen=True, slots=True)
class Note:
    """All that the editor may ask about a finding but its place, worked out in advance."""

    #: The source slice and what may replace it, with any markup that falls inside.
    text: str
    suggestions: tuple[str, ...]
    #: The suggestions as a reader sees them. The word itself is `anchor.text`.
    words: tuple[str, ...]
    #: Changes as the writer types beside the word, which is no news to the editor.
    anchor: Anchor = field(compare=False)
    kind: Kind
    severity: Severity
    sure: bool
    message: str

    @classmethod
    def of(cls, finding: Finding, anchor: Anchor, settings: Settings) -> "Note":
        markup = dict.fromkeys(map(ord, set(finding.text) - set(anchor.text)))
        words = tuple(suggestion.translate(markup) for suggestion in finding.suggestions)
        return cls(
            text=finding.text,
            suggestions=finding.suggestions,
            words=words,
            anchor=anchor,
            kind=finding.kind,
            severity=settings.severity_of(finding),
            sure=is_sure(finding),
            message=message(finding.kind, anchor.text, words[0]),
        )


@lru_cache(maxsize=4096)
def message(kind: Kind, wrong: str, right: str) -> str:
    reason = _REASONS[kind]
    if kind is Kind.SOUND:
        from engine.phonetics import reading

        typed, meant = reading(wrong), reading(right)
        # An input method knows no tones, so neither do the slips made with one.
        if meant and _toneless(typed) == _toneless(meant):
            reason = f"同音（{meant}）"
        elif typed and meant:
            reason = f"音近（{typed} / {meant}）"
    verb = "应为" if kind is Kind.TERM else "疑为"
    return f"“{wrong}”{verb}“{right}”：{reason}"


def _toneless(pinyin: str) -> str:
    return _TONE_MARKS.sub("", normalize("NFD", pinyin))
