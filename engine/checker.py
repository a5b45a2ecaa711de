"""The pipeline: read a document, inspect each sentence, and decide. A front end then presents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, product
from operator import itemgetter

from zhtypo.config.settings import ModelName, Settings
from zhtypo.config.terms import Terms
from zhtypo.config.validation import validated
from zhtypo.config.wordlists import load_lists
from zhtypo.decide import decide
from zhtypo.findings import Finding, Suspects
from zhtypo.models.choice import model_at_hand
from zhtypo.models.scoring import ScorerName, score_sentences, scorer_for
from zhtypo.prose import PLAIN, Document, Syntax, read_document
from zhtypo.rules import Context, selectors
from zhtypo.rules.others import OtherFiles
from zhtypo.system.language import tr
from zhtypo.system.streaming import batches, in_order, job_count

#: Characters that are checked together: enough to fill the model's batches, and under a second.
_BATCH = {"ngram": 8000, "bert": 2000}
#: Sentences whose suspects are kept, for a corpus that repeats itself.
_REMEMBERED = 20_000


class Checker:
    """Cheap to build and safe to share between threads. Reads no config file.

    Keyword arguments are settings: `Checker(model="ngram", words=["灰度"])`. A bad setting or
    list raises ValueError. Nothing is downloaded: `auto` means `bert` if that is installed.
    """

    def __init__(
        self, settings: Settings | None = None, terms: Terms | None = None, **overrides: object
    ) -> None:
        if not isinstance(settings, Settings | None):
            raise TypeError(tr('settings are given by name, as in model="ngram"'))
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

    def check_many(
        self, texts: Iterable[str], syntax: Syntax = PLAIN, *, jobs: int | None = 1
    ) -> Iterator[list[Finding]]:
        """What `check` gives for each text, in order, reading only a little ahead.

        `jobs` is the number of processes, or None for all cores. No `__main__` guard is needed.
        """
        return BatchChecker(self, syntax).stream(texts, job_count(jobs))

    def read(self, source: str, syntax: Syntax = PLAIN) -> Document:
        return read_document(source, syntax, self.settings.strings)

    def scorer(self, texts: Sequence[str]) -> ScorerName:
        """The one for a document with these sentences."""
        return scorer_for(self.model, self.settings, texts)

    def inspect(self, texts: Sequence[str]) -> list[Suspects]:
        """For a document's sentences. Each result depends on its sentence and the scorer alone."""
        distinct, scorer = list(dict.fromkeys(texts)), self.scorer(texts)
        scores = dict(zip(distinct, score_sentences(scorer, distinct), strict=True))
        return [scores[text] for text in texts]

    def decide(
        self,
        document: Document,
        suspects: Iterable[Suspects],
        others: OtherFiles | None = None,
        pause: Callable[[], None] = lambda: None,
    ) -> list[Finding]:
        """`suspects` go with `document.sentences`. One that is not inspected yet has `()`.

        `pause` is called before each rule, so that more urgent work can go first.
        """
        others = others if self.settings.project_evidence else None
        context = Context(document, self.settings, self.terms, others)
        return decide(context, suspects, self.model, pause)


class BatchChecker:
    """Checks texts together, which is faster, and gives each what it would get alone."""

    def __init__(self, checker: Checker, syntax: Syntax = PLAIN) -> None:
        self._checker, self._syntax = checker, syntax
        self._recent: dict[tuple[ScorerName, str], Suspects] = {}
        #: How many characters to give it at once.
        self.size = _BATCH[checker.model]

    def __call__(self, texts: Sequence[str]) -> list[list[Finding]]:
        checker = self._checker
        documents = [checker.read(text, self._syntax) for text in texts]
        if len(self._recent) > _REMEMBERED:
            self._recent = {}  # Not cleared: another thread may be using it.
        known = self._recent
        keys = [list(product([checker.scorer(d.texts)], d.texts)) for d in documents]
        missing = sorted({key for each in keys for key in each if key not in known})
        for scorer, same in groupby(missing, itemgetter(0)):
            new = list(same)
            known.update(zip(new, score_sentences(scorer, [t for _, t in new]), strict=True))
        return [
            checker.decide(document, [known[key] for key in each])
            for document, each in zip(documents, keys, strict=True)
        ]

    def stream(self, texts: Iterable[str], jobs: int) -> Iterator[list[Finding]]:
        if isinstance(texts, str):
            raise TypeError(tr("expected a list of texts, not one text"))
        results = in_order(self, batches(texts, _size_of, self.size), jobs)
        return (findings for batch in results for findings in batch)

    def __reduce__(self) -> tuple[object, ...]:
        """Without what has been built or remembered, and with the model that was chosen."""
        old = self._checker
        new = Checker(old.settings, Terms(old.terms.lists), model=old.model)
        return BatchChecker, (new, self._syntax)


def _size_of(text: object) -> int:
    if not isinstance(text, str):
        raise TypeError(tr("expected a text, not {type}", type=type(text).__name__))
    return len(text) + 1
