"""From suspects to findings, in the light of the document and the user's settings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from zhtypo import thresholds
from zhtypo.config.settings import ModelName
from zhtypo.decide.anchors import Anchors
from zhtypo.decide.decision import confidence
from zhtypo.decide.evidence import Evidence
from zhtypo.decide.examples import is_shown_as_wrong
from zhtypo.decide.safety import Safety
from zhtypo.decide.traditional import in_writers_script
from zhtypo.decide.wrong_columns import wrong_columns
from zhtypo.findings import Finding, Suspect, Suspects
from zhtypo.prose import Run
from zhtypo.prose.directives import disabled_ranges
from zhtypo.rules import Context, Rule, all_rules
from zhtypo.text.ranges import Ranges

#: A suspect, with the rule that it is from and the text that it is in.
_Case = tuple[Rule, Run, Suspect]


def decide(
    context: Context, suspects: Iterable[Suspects], model: ModelName, pause: Callable[[], None]
) -> list[Finding]:
    """In order, and not overlapping. `suspects` go with the document's sentences."""
    document, settings = context.document, context.settings
    rules = {id: rule for id, rule in all_rules().items() if rule.applies_to(document, settings)}
    least = thresholds.REPORT[settings.sensitivity]
    # The rules come first, as other processes may still be scoring the sentences.
    by_rules = list(_by_rules(context, list(rules.values()), pause))
    cases = [
        (rule, run, suspect)
        for run, suspect in (*_weighed(context, suspects, model), *by_rules)
        if (rule := rules.get(suspect.rule))
        and (suspect.confidence >= least or not rule.estimated)
        and not context.terms.protect(run.text, suspect)
        and not (rule.kind.is_spelling and is_shown_as_wrong(document, run, suspect))
    ]
    if not cases:
        return []
    source = document.source
    starts, ends = zip(*map(_span, cases), strict=True)
    columns = wrong_columns(source, min(starts), max(ends))
    silent = Ranges([*disabled_ranges(source, document.syntax), *columns])
    safety, anchors = Safety(document, settings.fix_strings, model), Anchors()
    return [
        _finding(context, case, safety, anchors)
        for case in _without_overlaps(cases)
        if not silent.overlap(*_span(case))
    ]


def _weighed(
    context: Context, suspects: Iterable[Suspects], model: ModelName
) -> Iterator[tuple[Run, Suspect]]:
    document = context.document
    evidence = Evidence(document.texts, context.others)
    for index, run, found in zip(document.indices, document.sentences, suspects, strict=True):
        for suspect in in_writers_script(context, run.text, found) if found else ():
            if all_rules()[suspect.rule].estimated:
                usage, is_traditional = (
                    evidence.usage(index, suspect),
                    context.is_traditional(run.text),
                )
                yield (
                    run,
                    replace(suspect, confidence=confidence(model, suspect, usage, is_traditional)),
                )
            else:
                yield run, suspect


def _by_rules(
    context: Context, rules: Sequence[Rule], pause: Callable[[], None]
) -> Iterator[tuple[Run, Suspect]]:
    for rule in rules:
        pause()
        for fault in rule.find(context) if rule.find else ():
            yield fault.run, rule.suspect(fault)


def _without_overlaps(cases: Sequence[_Case]) -> list[_Case]:
    """In order. A confident model outranks most rules: in ⽂建, its fix mends both faults."""

    def rank(case: _Case) -> float:
        rule, _, suspect = case
        return -(suspect.confidence if rule.estimated else rule.precedence)

    taken: set[int] = set()
    kept = []
    for case in sorted(cases, key=rank):
        if taken.isdisjoint(offsets := range(*_span(case))):
            taken.update(offsets)
            kept.append(case)
    return sorted(kept, key=_span)


def _span(case: _Case) -> tuple[int, int]:
    _, run, suspect = case
    return run.locate(suspect.start, suspect.end)


def _finding(context: Context, case: _Case, safety: Safety, anchors: Anchors) -> Finding:
    rule, run, suspect = case
    source, (start, end) = context.document.source, _span(case)
    anchor = anchors.next(run.text, suspect.start, suspect.end)
    tried = ((r, run.rewrite(source, suspect.start, suspect.end, r)) for r in suspect.replacements)
    # A fix that would harm the markup leaves the source as it is. No worse one takes its place.
    rewrites = dict(takewhile(lambda pair: pair[1] != source[start:end], tried))
    return Finding(
        start=start,
        end=end,
        text=source[start:end],
        suggestions=tuple(rewrites.values()),
        kind=rule.kind,
        confidence=suspect.confidence,
        rule=rule.id,
        message=rule.explain(anchor.text, suspect),
        severity=rule.severity_at(suspect.confidence, context.settings),
        safe=safety.allows(run, suspect),
        replacements=tuple(rewrites),
        anchor=anchor,
        related=suspect.related,
        # Allowing one character would hide its misuse everywhere.
        listable=rule.listable and len(anchor.text) > 1 and len(anchor.text.split()) == 1,
    )
