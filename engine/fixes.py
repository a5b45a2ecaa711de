"""Which findings are fixed unasked, and applying fixes."""

from collections.abc import Iterable

from engine import thresholds
from engine.findings import Finding


def is_sure(finding: Finding) -> bool:
    """Whether `--fix` applies the first suggestion."""
    return finding.confidence >= thresholds.SURE


def apply_fixes(source: str, fixes: Iterable[tuple[Finding, str]]) -> str:
    """`source` with each finding replaced by the text beside it. They must not overlap."""
    pieces = []
    position = 0
    for finding, replacement in sorted(fixes, key=lambda fix: fix[0].start):
        if finding.start < position or source[finding.start : finding.end] != finding.text:
            raise ValueError(f"{finding} does not fit the text")
        pieces += [source[position : finding.start], replacement]
        position = finding.end
    return "".join([*pieces, source[position:]])


def sure_fixes(findings: Iterable[Finding]) -> list[tuple[Finding, str]]:
    return [(finding, finding.suggestions[0]) for finding in findings if is_sure(finding)]
