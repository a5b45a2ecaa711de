"""The steps from sentences to squiggles, for one version. They run off the protocol thread."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from zhtypo.checker import Checker
from zhtypo.findings import Suspects
from zhtypo.lsp.outline import Excerpt
from zhtypo.lsp.recent import RecentScores
from zhtypo.lsp.related import Places
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.models.scoring import ScorerName
from zhtypo.project.index.questions import Questions, Recorder
from zhtypo.project.index.view import View
from zhtypo.rules import all_rules
from zhtypo.text.ranges import Span

log = logging.getLogger(__name__)

#: Characters scored in one step, during which a newer edit may have to share the processor. That
#: is about 20 ms for `ngram`. `bert` may take 80, as it spends most of them without Python's lock.
STEP = {"ngram": 600, "bert": 200}

Scores = dict[str, Suspects]


@dataclass(frozen=True, slots=True)
class Basis:
    """What a decision took from the project's other files."""

    view: View | None = None
    questions: Questions | None = None

    def renewed(self, view: View | None) -> "Basis | None":
        """The same as of a later view. None if the decision may come out otherwise there."""
        questions = self.questions.again(view) if self.questions and view else None
        return Basis(view, questions) if questions else None


@dataclass(frozen=True, slots=True)
class Results:
    squiggles: Sequence[Squiggle]
    #: Where the text is not read or not scored yet, so that `squiggles` says nothing of it.
    undecided: Sequence[Span]
    basis: Basis
    #: Whether it says nothing of the other kinds.
    spelling_only: bool


@dataclass(frozen=True, slots=True)
class Analysis:
    excerpt: Excerpt
    checker: Checker
    scorer: ScorerName
    #: By sentence. Shared with the analyses of other versions under the same scorer.
    scores: Scores
    recent: RecentScores

    def plan(self, cursor: int) -> list[str]:
        """The sentences still to be scored, with the nearest to the cursor last."""
        outline = self.excerpt.outline
        if not self.excerpt.document.unread:
            for gone in self.scores.copy().keys() - outline.texts:
                self.scores.pop(gone, None)
        pending = [
            at for at in self.excerpt.document.indices if outline.texts[at] not in self.scores
        ]
        pending.sort(key=lambda at: max(outline.starts[at] + 1 - cursor, cursor - outline.ends[at]))
        return list(dict.fromkeys(outline.texts[at] for at in pending))[::-1]

    def score_some(self, pending: list[str], *, alone: bool) -> bool:
        """Takes a step's sentences, or one, off the end of `pending`. False if any was skipped."""
        texts = [pending.pop()]
        room = 0 if alone else STEP[self.checker.model] - len(texts[0])
        while pending and (room := room - len(pending[-1])) >= 0:
            texts.append(pending.pop())
        complete = True
        for text, result in self.recent.score(self.scorer, texts).items():
            if isinstance(result, Exception):
                log.error("Skipped a sentence of %d characters", len(text), exc_info=result)
                result, complete = (), False
            self.scores[text] = result
        return complete

    def decide(
        self, places: Places, view: View | None, spelling_only: bool, pause: Callable[[], None]
    ) -> Results:
        """The excerpt's findings, on the evidence of the whole document and of `view`."""
        outline, document = self.excerpt.outline, self.excerpt.document
        scored = {at: self.scores.get(outline.texts[at]) for at in document.indices}
        others = Recorder(view) if view else None
        checker = _for_spelling(self.checker) if spelling_only else self.checker
        findings = checker.decide(document, [each or () for each in scored.values()], others, pause)
        basis = Basis(view, others.questions() if others else None)
        unscored = (outline.span(at) for at, each in scored.items() if each is None)
        return Results(
            places.squiggles(findings), [*document.unread, *unscored], basis, spelling_only
        )


def _for_spelling(checker: Checker) -> Checker:
    others = (id for id, rule in all_rules().items() if not rule.kind.is_spelling)
    return Checker(
        replace(checker.settings, ignore=(*checker.settings.ignore, *others)), checker.terms
    )
