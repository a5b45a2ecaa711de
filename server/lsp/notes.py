"""What the writer is told about a finding."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from unicodedata import name, normalize

from engine.baseline import Anchor
from engine.findings import Finding, Kind
from engine.orthography.lookalikes import impostor
from engine.orthography.strays import lean_of
from engine.prose import escapes
from engine.script import to_simplified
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
#: By the first word of the character's Unicode name.
_IMPOSTORS = {
    "KANGXI": "部首符号",
    "CJK": "部首或兼容字符",
    "KATAKANA": "日文假名",
    "KATAKANA-HIRAGANA": "日文长音符",
    "BOPOMOFO": "注音符号",
    "HANGUL": "韩文字母",
    "ZERO": "不可见字符",
    "SOFT": "不可见字符",
}
_LETTER = re.compile("[a-z]")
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
    safe: bool
    message: str

    @classmethod
    def of(cls, finding: Finding, anchor: Anchor, settings: Settings) -> "Note":
        markup = dict.fromkeys(map(ord, set(_unescaped(finding.text)) - set(anchor.text)))
        words = tuple(_unescaped(each).translate(markup) for each in finding.suggestions)
        return cls(
            text=finding.text,
            suggestions=finding.suggestions,
            words=words,
            anchor=anchor,
            kind=finding.kind,
            severity=settings.severity_of(finding),
            safe=finding.safe,
            message=message(finding.kind, anchor.text, words[0]),
        )


@lru_cache(maxsize=4096)
def message(kind: Kind, wrong: str, right: str) -> str:
    verb = "应为" if kind is Kind.TERM else "疑为"
    return f"“{wrong}”{verb}“{right}”：{_reason(kind, wrong, right)}"


def _reason(kind: Kind, wrong: str, right: str) -> str:
    if kind is not Kind.TERM and (char := impostor(wrong, right)):
        # The two words look the same on screen, so the message has to tell them apart.
        what = _IMPOSTORS.get(name(char, "CJK").split()[0], "横线")
        shown = f"“{char}”是" if char.isprintable() else "词中夹有"
        return f"{shown}{what}（U+{ord(char):04X}）"
    if kind is Kind.SCRIPT and lean_of(wrong) >= 0 and to_simplified(wrong) != right:
        return "简繁转换有误"
    if kind is Kind.SOUND:
        if _LETTER.search(wrong):
            return "拼音未转成汉字"
        from engine.likeness import resemblance
        from engine.phonetics import reading

        if len(wrong) == len(right) and resemblance(wrong, right) is None:
            return "用字有误"
        typed, meant = reading(wrong), reading(right)
        # An input method knows no tones, so neither do the slips made with one.
        if meant and _toneless(typed) == _toneless(meant):
            return f"同音（{meant}）"
        if typed and meant:
            return f"音近（{typed} / {meant}）"
    return _REASONS[kind]


def _unescaped(source: str) -> str:
    for form in (escapes.BACKSLASH, escapes.REFERENCE):
        source = form.sub(lambda match: escapes.decode(match) or match[0], source)
    return source


def _toneless(pinyin: str) -> str:
    return _TONE_MARKS.sub("", normalize("NFD", pinyin))
