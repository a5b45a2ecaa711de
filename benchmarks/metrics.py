"""Counts what a checker got right. Each finding is judged by its first suggestion."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from zhtypo.findings import Finding


def mend(text: str, findings: Sequence[Finding], rank: int = 0) -> str:
    for finding in sorted(findings, key=lambda each: -each.start):
        text = text[: finding.start] + finding.suggestions[rank] + text[finding.end :]
    return text


def changes(source: str, target: str) -> set[tuple[int, int, str]]:
    """The character edits from one text to the other."""
    if len(source) == len(target):
        return {
            (i, i + 1, b) for i, (a, b) in enumerate(zip(source, target, strict=True)) if a != b
        }
    opcodes = SequenceMatcher(None, source, target, autojunk=False).get_opcodes()
    return {(a, b, target[c:d]) for tag, a, b, c, d in opcodes if tag != "equal"}


def is_right(source: str, target: str, finding: Finding, rank: int = 0) -> bool:
    """Whether one of the finding's suggestions takes the text nearer its target, and only that."""
    return changes(source, mend(source, [finding], rank)) <= changes(source, target)


@dataclass
class Score:
    right: int = 0
    reported: int = 0
    wanted: int = 0

    def add(self, right: int, reported: int, wanted: int) -> None:
        self.right += right
        self.reported += reported
        self.wanted += wanted

    def add_sentence(self, source: str, target: str, output: str) -> None:
        """Strict: a sentence is right only if it comes out as its target."""
        self.add(source != target == output, output != source, source != target)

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
    #: Findings that lie on a typo, and whether one of the first three suggestions mends it.
    top_three: Score = field(default_factory=Score)
    #: Findings and right ones, by the kind that we gave them.
    found: Counter[str] = field(default_factory=Counter)
    found_right: Counter[str] = field(default_factory=Counter)

    def add(self, source: str, target: str, findings: Sequence[Finding]) -> None:
        output, wanted = mend(source, findings), changes(source, target)
        made = changes(source, output)
        self.sentences.add_sentence(source, target, output)
        self.characters.add(len(made & wanted), len(made), len(wanted))
        if not wanted:
            self.false_alarms.add(0, bool(made), 1)
        for finding in findings:
            ranks = range(min(3, len(finding.suggestions)))
            right = [is_right(source, target, finding, rank) for rank in ranks]
            self.found[finding.kind] += 1
            self.found_right[finding.kind] += right[0]
            if any(right) or any(finding.start <= a < finding.end for a, _, _ in wanted):
                self.top_three.add(any(right), 1, 1)
