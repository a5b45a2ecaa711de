"""Counts what a checker got right. Each flag is judged by its first suggestion.

One with no suggestion counts as reported, and never as right.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from zhtypo import Finding, Kind


@dataclass(frozen=True, slots=True)
class Flag:
    """What the metrics need of a finding, from this checker or from another."""

    start: int
    end: int
    text: str
    suggestions: tuple[str, ...]
    kind: Kind = Kind.SOUND
    confidence: float = 1.0
    safe: bool = False

    def fix(self, rank: int = 0) -> str:
        """The text as it is, if there is no such suggestion."""
        return self.suggestions[rank] if rank < len(self.suggestions) else self.text


def spelling_flags(findings: Iterable[Finding]) -> list[Flag]:
    """The sets label nothing but spelling, so they cannot judge any other kind."""
    return [
        Flag(f.start, f.end, f.text, f.suggestions, f.kind, f.confidence, f.safe)
        for f in findings
        if f.kind.is_spelling
    ]


def mend(text: str, flags: Sequence[Flag], rank: int = 0) -> str:
    for flag in sorted(flags, key=lambda each: -each.start):
        text = text[: flag.start] + flag.fix(rank) + text[flag.end :]
    return text


def changes(source: str, target: str) -> set[tuple[int, int, str]]:
    """The character edits from one text to the other."""
    if len(source) == len(target):
        return {
            (i, i + 1, b) for i, (a, b) in enumerate(zip(source, target, strict=True)) if a != b
        }
    opcodes = SequenceMatcher(None, source, target, autojunk=False).get_opcodes()
    return {(a, b, target[c:d]) for tag, a, b, c, d in opcodes if tag != "equal"}


def is_right(source: str, target: str, flag: Flag, rank: int = 0) -> bool:
    """Whether one of the flag's suggestions takes the text nearer its target, and only that."""
    made = changes(source, mend(source, [flag], rank))
    return bool(made) and made <= changes(source, target)


@dataclass
class Score:
    right: int = 0
    reported: int = 0
    wanted: int = 0

    def add(self, right: int, reported: int, wanted: int) -> None:
        self.right += right
        self.reported += reported
        self.wanted += wanted

    def add_sentence(self, source: str, target: str, flags: Sequence[Flag]) -> None:
        """Strict: a sentence is right only if it comes out as its target."""
        mended = source != target == mend(source, flags)
        right = mended and all(each.suggestions for each in flags)
        self.add(right, bool(flags), source != target)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.reported, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.reported + self.wanted, 1)


@dataclass
class Tally:
    sentences: Score = field(default_factory=Score)
    characters: Score = field(default_factory=Score)
    #: Correct sentences: `reported` of `wanted` were flagged.
    false_alarms: Score = field(default_factory=Score)
    #: Flags that lie on a typo, and whether one of the first three suggestions mends it.
    top_three: Score = field(default_factory=Score)
    #: Flags and right ones, by the kind that we gave them.
    found: Counter[str] = field(default_factory=Counter)
    found_right: Counter[str] = field(default_factory=Counter)

    def add(self, source: str, target: str, flags: Sequence[Flag]) -> None:
        made, wanted = changes(source, mend(source, flags)), changes(source, target)
        unmended = sum(not each.suggestions for each in flags)
        self.sentences.add_sentence(source, target, flags)
        self.characters.add(len(made & wanted), len(made) + unmended, len(wanted))
        if not wanted:
            self.false_alarms.add(0, bool(flags), 1)
        for flag in flags:
            right = [is_right(source, target, flag, rank) for rank in range(3)]
            self.found[flag.kind] += 1
            self.found_right[flag.kind] += right[0]
            if any(right) or any(flag.start <= a < flag.end for a, _, _ in wanted):
                self.top_three.add(any(right), 1, 1)
