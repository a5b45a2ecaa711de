"""The steps from sentences to squiggles, for one version. They run off the protocol thread."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from zhtypo.checker import Checker
from zhtypo.findings import Suspects
from zhtypo.lsp.outline import Excerpt
from zhtypo.lsp.recent import RecentScores
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.text.ranges import Span

log = logging.getLogger(__name__)

#: Characters scored in one step, during which a newer edit may have to share the processor. That
#: is about 20 ms for `ngram`. `bert` may take 80, as it spends most of them without Python's lock.
STEP = {"ngram": 600, "bert": 200}

Scores = dict[str, Suspects]


@dataclass(frozen=True, slots=True)
class Results:
    squiggles: Sequence[Squiggle]
    #: Where the text is not read or not scored yet, so that `squiggles` says nothing of it.
    undecided: Sequence[Span]


@dataclass(frozen=True, slots=True)
class Analysis:
    excerpt: Excerpt
    checker: Checker
    #: By sentence. Shared with the analyses of other versions under the same model.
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
        for text, result in self.recent.score(self.checker.model, texts).items():
            if isinstance(result, Exception):
                log.error("Skipped a sentence of %d characters", len(text), exc_info=result)
                result, complete = (), False
            self.scores[text] = result
        return complete

    def decide(self) -> Results:
        """The excerpt's findings, on the evidence of the whole document."""
        outline, document = self.excerpt.outline, self.excerpt.document
        scored = {at: self.scores.get(outline.texts[at]) for at in document.indices}
        findings = self.checker.decide(document, [each or () for each in scored.values()])
        unscored = (outline.span(at) for at, each in scored.items() if each is None)
        squiggles = [Squiggle(each.start, each.end, each) for each in findings]
        return Results(squiggles, [*document.unread, *unscored])
