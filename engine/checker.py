"""The pipeline: read a document, inspect each sentence, and decide. A front end then presents."""

from collections.abc import Sequence
from functools import cached_property

from zhtypo.config.settings import ModelName, Settings
from zhtypo.config.terms import Terms
from zhtypo.config.validation import validated
from zhtypo.config.wordlists import load_lists
from zhtypo.decide import decide
from zhtypo.findings import Finding, Suspects
from zhtypo.models.choice import model_at_hand
from zhtypo.models.scoring import score_sentences
from zhtypo.prose import PLAIN, Document, Syntax, read_document
from zhtypo.rules import Context, selectors
from zhtypo.rules.others import OtherFiles


class Checker:
    """Cheap to build and safe to share between threads. Reads no config file.

    Keyword arguments are settings: `Checker(model="ngram", words=["灰度"])`. A bad setting or
    list raises ValueError. Nothing is downloaded: `auto` means `bert` if that is installed.
    """

    def __init__(
        self, settings: Settings | None = None, terms: Terms | None = None, **overrides: object
    ) -> None:
        values, problems = validated(overrides, "Checker", selectors())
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
        return model_at_hand(self.settings.model)

    def check(
        self, source: str, syntax: Syntax = PLAIN, others: OtherFiles | None = None
    ) -> list[Finding]:
        """The findings, in order and not overlapping. `others` are the rest of its project."""
        document = self.read(source, syntax)
        return self.decide(document, self.inspect(document.texts), others)

    def read(self, source: str, syntax: Syntax = PLAIN) -> Document:
        return read_document(source, syntax, self.settings.strings)

    def inspect(self, texts: Sequence[str]) -> list[Suspects]:
        """Each sentence's suspects depend on it and the model alone, so they can be cached."""
        distinct = list(dict.fromkeys(texts))
        scores = dict(zip(distinct, score_sentences(self.model, distinct), strict=True))
        return [scores[text] for text in texts]

    def decide(
        self, document: Document, suspects: Sequence[Suspects], others: OtherFiles | None = None
    ) -> list[Finding]:
        """`suspects` go with `document.sentences`. One that is not inspected yet has `()`."""
        others = others if self.settings.project_evidence else None
        return decide(Context(document, self.settings, self.terms, others), suspects, self.model)
