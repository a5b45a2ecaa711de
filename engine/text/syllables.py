"""Pinyin syllables as points in DimSim's space (Li et al., CoNLL 2018)."""

import re
from dataclasses import dataclass
from math import dist

# DimSim's learned coordinates. It has no usable point for an empty initial. Here that lies between
# y and w, the other two ways to spell a syllable that starts with a vowel.
# fmt: off
_INITIALS = {
    "b": (1, 0.5), "p": (1, 1.5), "g": (7, 0.5), "k": (7, 1.5), "h": (7, 3), "f": (7, 4),
    "d": (12, 0.5), "t": (12, 1.5), "n": (22.5, 0.5), "l": (22.5, 1.5), "r": (22.5, 2.5),
    "zh": (30, 1.7), "z": (30, 1.5), "j": (30, 0.5), "ch": (31, 1.7), "c": (31, 1.5),
    "q": (31, 0.5), "sh": (33, 3.7), "s": (33, 3.5), "x": (33, 2.5), "m": (50, 3.5),
    "y": (40, 0), "w": (40, 5), "": (40, 2.5),
}
_FINALS = {
    "a": (1, 0), "an": (1, 1), "ang": (1, 1.5), "ia": (0, 0), "ian": (0, 1), "iang": (0, 1.5),
    "ua": (2, 0), "uan": (2, 1), "uang": (2, 1.5), "ao": (5, 0), "iao": (5, 1.5), "ai": (8, 0),
    "uai": (8, 1.5), "o": (20, 0), "io": (20, 2.5), "iu": (20, 4), "ou": (20, 5.5), "uo": (20, 6),
    "ong": (20, 8), "iong": (20, 9.5), "er": (41, 1), "e": (41, 0), "ve": (40, 5), "ie": (40, 4.5),
    "ei": (40, 4), "ui": (40, 3), "en": (42, 0.5), "eng": (42, 1), "un": (43, 0.5), "ueng": (43, 1),
    "i": (60, 1), "in": (60, 2.5), "ing": (60, 3), "v": (61, 1), "vn": (61, 2.5), "u": (80, 0),
}
# fmt: on
#: Finals as they are said, where the spelling differs.
_SAID = {"iou": "iu", "uei": "ui", "uen": "un", "ue": "ve", "van": "uan"}
#: Interjections that are spelled without a vowel of the table.
_HUMS = {"n": "en", "ng": "eng", "m": "mu", "hm": "hen", "hng": "heng", "ê": "ei"}
_SPELLING = re.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcsyw]?)([a-z]+)")
_NEUTRAL_TONE = 5


@dataclass(frozen=True, slots=True)
class Syllable:
    initial: str
    final: str
    tone: int

    @classmethod
    def parse(cls, pinyin: str) -> "Syllable":
        """Reads `xia2` or `lv4`. Without a digit the tone is neutral."""
        letters = pinyin.lower().replace("ü", "v").replace("u:", "v")
        tone = _NEUTRAL_TONE
        if letters.endswith(tuple("12345")):
            letters, tone = letters[:-1], int(letters[-1])
        if match := _SPELLING.fullmatch(_HUMS.get(letters, letters)):
            initial, final = match.groups()
            if initial in ("j", "q", "x", "y") and final[0] == "u":
                final = "v" + final[1:]
            if initial == "y" and final[0] not in "iv":
                final = "i" + final
            if initial == "w" and final not in ("u", "ong"):
                final = "u" + final
            if (final := _SAID.get(final, final)) in _FINALS:
                return cls(initial, final, tone)
        raise ValueError(f"not a pinyin syllable: {pinyin!r}")

    def gap(self, other: "Syllable") -> float:
        """How far apart the two lie."""
        return (
            dist(_INITIALS[self.initial], _INITIALS[other.initial])
            + dist(_FINALS[self.final], _FINALS[other.final])
            + abs(self.tone - other.tone) / 10
        )

    def share_changed(self, other: "Syllable") -> float:
        """The share of the parts that differ, by which DimSim scales the gap."""
        parts = (self.initial != other.initial) + (self.final != other.final)
        return (parts + 0.01 * (self.tone != other.tone)) / 2.1
