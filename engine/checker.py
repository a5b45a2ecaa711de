"""The pipeline: split a document, score each sentence, decide for the whole."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from engine.directives import disabled_ranges
from engine.evidence import weigh
from engine.examples import is_shown_as_wrong
from engine.findings import Finding, Suspect
from engine.orthography.document import Writing
from engine.prose import PLAIN, Syntax, read_prose
from engine.prose.run import Run
from engine.safety import Safety
from engine.scoring import ModelName, load_scorer
from engine.sentences import split_sentences
from engine.settings import Settings
from engine.terms import Terms
from engine.thresholds import CONFIDENT
from engine.validation import validated
from engine.wordlists import load_lists
from engine.wrong_columns import WrongColumns


class Checker:
    """Cheap to build and safe to share between threads. Reads no config file.

    Keyword arguments are settings: `Checker(model="ngram", words=["灰度"])`. A bad setting or
    list raises ValueError. Nothing is downloaded: `auto` means `bert` if that is installed.
    """

    def __init__(
        self, settings: Settings | None = None, terms: Terms | None = None, **overrides: object
    ) -> None:
        values, problems = validated(overrides, "Checker")
        self.settings = (settings or Settings()).overlaid(values)
        if terms is None:
            lists, faults = load_lists(self.settings)
            terms = Terms(lists)
            problems += faults
        if problems:
            raise ValueError("\n".join(map(str, problems)))
        self.terms = terms

    @cached_property
    def model(self) -> ModelName:
        if self.settings.model != "auto":
            return self.settings.model
        from engine.bert import store

        return "bert" if store.installed() else "ngram"

    def check(self, source: str, syntax: Syntax = PLAIN) -> list[Finding]:
        sentences = self.split(source, syntax)
        texts = list(dict.fromkeys(each.text for each in sentences))
        scores = dict(zip(texts, score_sentences(self.model, texts), strict=True))
        return self.decide(source, sentences, [scores[each.text] for each in sentences], syntax)

    def split(self, source: str, syntax: Syntax = PLAIN) -> list[Run]:
        return split_document(source, syntax, self.settings.strings)

    def score(self, text: str) -> tuple[Suspect, ...]:
        """Depends on the text and the model alone, so that it can be cached by them."""
        return score_sentences(self.model, [text])[0]

    def decide(
        self,
        source: str,
        sentences: Sequence[Run],
        suspects: Sequence[Sequence[Suspect]],
        syntax: Syntax = PLAIN,
    ) -> list[Finding]:
        """The findings, in order and not overlapping. A sentence not scored yet passes `()`."""
        weighed = self.weigh([each.text for each in sentences], suspects)
        return self.place(source, sentences, weighed, disabled_ranges(source, syntax))

    def weigh(
        self, texts: Sequence[str], suspects: Sequence[Sequence[Suspect]], part: range | None = None
    ) -> list[tuple[Suspect, ...]]:
        """The first half of `decide`: each sentence's suspects, in the light of the document.

        They may overlap, and come in order of precedence. `part` picks the sentences wanted.
        """
        writing = Writing.of(texts, self.settings.script)
        guessed: list[Sequence[Suspect]] = [()] * len(texts)
        ruled = {}
        for at in range(len(texts)) if part is None else part:
            settled = writing.settle(texts[at], suspects[at])
            guessed[at] = [each for each in settled if not each.by_rule]
            ruled[at] = [each for each in settled if each.by_rule]
        weighed = weigh(texts, guessed)
        return [tuple(sorted([*weighed[at], *ruled[at]], key=_precedence)) for at in ruled]

    def place(
        self,
        source: str,
        sentences: Sequence[Run],
        weighed: Sequence[Sequence[Suspect]],
        disabled: Sequence[tuple[int, int]],
    ) -> list[Finding]:
        """The second half of `decide`, for any subset of the sentences and their weighed suspects.

        `disabled` is the document's `disabled_ranges`.
        """
        safety = Safety(source, sentences, self.settings.fix_strings)
        findings = [
            _finding(source, sentence, suspect, safety.allows(index, suspect))
            for index, (sentence, suspects) in enumerate(zip(sentences, weighed, strict=True))
            for suspect in self._select(sentence.text, suspects)
            if not is_shown_as_wrong(sentences, index, suspect)
        ]
        columns = WrongColumns(source if findings else "")
        kept = (
            each
            for each in findings
            if not _is_disabled(each, disabled) and not columns.cover(each.start)
        )
        return sorted(kept, key=lambda each: each.start)

    def _select(self, text: str, suspects: Sequence[Suspect]) -> list[Suspect]:
        chosen: list[Suspect] = []
        for suspect in self.terms.apply(text, suspects):
            start, end = suspect.start, suspect.end
            if self.settings.reports(suspect.kind, suspect.confidence, self.model) and all(
                end <= other.start or other.end <= start for other in chosen
            ):
                chosen.append(suspect)
        return chosen


def split_document(source: str, syntax: Syntax, strings: bool) -> list[Run]:
    runs = read_prose(source, syntax, strings=strings)
    return [sentence for run in runs for sentence in split_sentences(run)]


def score_sentences(model: ModelName, texts: Sequence[str]) -> list[tuple[Suspect, ...]]:
    return load_scorer(model).score(texts) if texts else []


def _precedence(suspect: Suspect) -> float:
    """A confident model outranks a rule: in ⽂建, its fix mends the radical and the typo too."""
    return -(CONFIDENT if suspect.by_rule else suspect.confidence)


def _finding(source: str, sentence: Run, suspect: Suspect, safe: bool) -> Finding:
    start, end = sentence.locate(suspect.start, suspect.end)
    suggestions = tuple(
        sentence.rewrite(source, suspect.start, suspect.end, replacement)
        for replacement in suspect.replacements
    )
    return Finding(
        start, end, source[start:end], suggestions, suspect.kind, suspect.confidence, safe
    )


def _is_disabled(finding: Finding, disabled: Sequence[tuple[int, int]]) -> bool:
    before = bisect_right(disabled, finding.end - 1, key=lambda span: span[0])
    return before > 0 and disabled[before - 1][1] > finding.start
