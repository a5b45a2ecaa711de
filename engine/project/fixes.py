"""Applying fixes."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from zhtypo.findings import Finding
from zhtypo.prose import Document, Run
from zhtypo.prose.rewriting import rewrite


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


def first_fixes(findings: Iterable[Finding], unsafe: bool = False) -> list[tuple[Finding, str]]:
    """What `--fix` applies, or with `unsafe` every first suggestion."""
    wanted = (each for each in findings if each.suggestions and (each.safe or unsafe))
    return [(each, each.suggestions[0]) for each in wanted]


def typed_fix(document: Document, finding: Finding, text: str) -> str | None:
    """What `finding.text` must become to read `text`. None if its place cannot hold just that."""
    if found := run_of(document, finding):
        run, start, end = found
        fix, is_exact = rewrite(run, document.source, start, end, text)
        return fix if is_exact else None
    return None


def run_of(document: Document, finding: Finding) -> tuple[Run, int, int] | None:
    """The paragraph that a finding is in, and its range there."""
    for run in document.paragraphs:
        start, end = (bisect_left(run.offsets, each) for each in (finding.start, finding.end))
        if start < end and run.locate(start, end) == (finding.start, finding.end):
            return run, start, end
    return None


def moved(findings: Iterable[Finding], fixes: Iterable[tuple[Finding, str]]) -> list[Finding]:
    """Findings that were not fixed, at their places once `fixes` are applied."""
    growth = sorted((fixed.start, len(new) - len(fixed.text)) for fixed, new in fixes)
    shifts = list(accumulate((change for _, change in growth), initial=0))
    shifted = ((each, shifts[bisect_left(growth, (each.start,))]) for each in findings)
    return [replace(each, start=each.start + by, end=each.end + by) for each, by in shifted]
