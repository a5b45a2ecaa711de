"""`Checker.check` for many files, with the cache in front and the workers behind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, groupby
from pathlib import Path
from typing import Protocol, TypeVar, runtime_checkable

from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.findings import Finding, Suspects
from zhtypo.models.failures import score_batch
from zhtypo.project.cache import Cache, fingerprint, key_of
from zhtypo.project.index import Indexes
from zhtypo.project.index.questions import Questions, Recorder
from zhtypo.project.index.view import View
from zhtypo.project.project import Project
from zhtypo.project.workers import Workers
from zhtypo.prose import Document, Notice, Syntax, may_have_prose, read_document
from zhtypo.text.ranges import Ranges

#: Characters taken in at once. It bounds memory, and keeps the workers' idle share small.
_BATCH = 2_000_000
#: Rough seconds a character, for sharing out work and nothing else.
_READ_COST = 2e-6
_SCORE_COST = {"ngram": 4e-5, "bert": 4e-4}


class Source(Protocol):
    @property
    def path(self) -> Path: ...
    @property
    def text(self) -> str: ...
    @property
    def syntax(self) -> Syntax: ...
    @property
    def project(self) -> Project: ...


@runtime_checkable
class PartlyWanted(Protocol):
    """A source whose other sentences need no model, and may then lack findings."""

    @property
    def wanted(self) -> Ranges | None: ...


@dataclass(frozen=True, slots=True)
class Result:
    #: With those that the baseline accepts.
    findings: Sequence[Finding] = ()
    notices: Sequence[Notice] = ()


@dataclass(frozen=True, slots=True)
class _Stored:
    result: Result
    #: None if the file stood alone.
    questions: Questions | None


@dataclass(frozen=True, slots=True)
class _Task:
    source: Source
    syntax: Syntax
    model: ModelName
    key: bytes
    others: View | None


_Source = TypeVar("_Source", bound=Source)
_Sentence = tuple[ModelName, str]


class Pipeline:
    """`choose` may install a model. `progress` is told how much of the current file is done.

    `say` is told that a project is sampled, or that its index cannot be kept. An editor gives its
    own `indexes` instead, and refreshes them. Otherwise each is read once, when first needed.
    """

    def __init__(
        self,
        store: Cache,
        workers: Workers,
        choose: Callable[[ModelSetting], ModelName],
        progress: Callable[[float], None],
        say: Callable[[str], None] = lambda _: None,
        indexes: Indexes | None = None,
    ) -> None:
        self._store = store
        self._workers = workers
        self._choose = choose
        self._progress = progress
        self._indexes = indexes or Indexes(store.enabled, say, workers)
        self._rules = cache(_describe_rules)
        #: The model that each value of the setting came to, once some file needed one.
        self.models: dict[ModelSetting, ModelName] = {}

    def run(
        self, sources: Iterable[_Source], model: ModelName | None = None
    ) -> Iterator[tuple[_Source, Result | Exception]]:
        """In the order given. `model` overrides each project's."""
        batch: list[tuple[_Source, Result | _Task]] = []
        size = 0
        for source in sources:
            batch.append((source, self._look_up(source, model)))
            size += len(source.text)
            if size >= _BATCH:
                yield from self._finish(batch)
                batch, size = [], 0
        yield from self._finish(batch)

    def _look_up(self, source: Source, model: ModelName | None) -> Result | _Task:
        text, setting = source.text, source.project.settings.model
        if not may_have_prose(text):
            return Result()
        if setting not in self.models:
            self.models[setting] = self._choose(setting)
        model = model or self.models[setting]
        syntax = source.syntax
        # Standard input with no name is in no project.
        index = self._indexes.of(source.project, None if source.path.name == "-" else source.path)
        others = index.view(source.path) if index else None
        place = str(source.path) if others else ""
        key = key_of(fingerprint(), model, self._rules(source.project), syntax.name, place, text)
        return self._recall(key, others) or _Task(source, syntax, model, key, others)

    def _recall(self, key: bytes, others: View | None) -> Result | None:
        """A result outlives any change to other files that its check would not have noticed."""
        if (stored := self._store.get(key, _Stored)) is None:
            return None
        if others and stored.questions:
            if (questions := stored.questions.again(others)) is None:
                return None
            if questions is not stored.questions:
                self._store.put(key, _Stored(stored.result, questions))
        return stored.result

    def _finish(
        self, batch: Sequence[tuple[_Source, Result | _Task]]
    ) -> Iterator[tuple[_Source, Result | Exception]]:
        results = self._check([each for _, each in batch if isinstance(each, _Task)])
        for source, each in batch:
            yield source, next(results) if isinstance(each, _Task) else each

    def _check(self, tasks: Sequence[_Task]) -> Iterator[Result | Exception]:
        self._progress(0)
        calls = [
            (each.source.text, each.syntax, each.source.project.settings.strings) for each in tasks
        ]
        costs = [len(text) * _READ_COST for text, *_ in calls]
        documents = list(self._workers.map(read_document, calls, costs))
        wanted = [
            [] if isinstance(document, Exception) else _to_score(task, document)
            for task, document in zip(tasks, documents, strict=True)
        ]
        score = self._scorer(sentence for each in wanted for sentence in each if sentence)
        for task, document, sentences in zip(tasks, documents, wanted, strict=True):
            scores: list[Suspects | Exception] = []
            for sentence in sentences:
                scores.append(score(sentence) if sentence else ())
                self._progress(len(scores) / len(sentences))
            yield (
                document
                if isinstance(document, Exception)
                else self._decide(task, document, scores)
            )

    def _scorer(self, wanted: Iterable[_Sentence]) -> Callable[[_Sentence], Suspects | Exception]:
        """What it returns waits only until the sentence asked for is scored."""
        keys = {each: key_of(fingerprint(), *each) for each in dict.fromkeys(wanted)}
        known: dict[_Sentence, Suspects | Exception] = {}
        for sentence, key in keys.items():
            if (stored := self._store.get(key, Suspects)) is not None:
                known[sentence] = stored
        fresh = self._score([each for each in keys if each not in known])

        def score(sentence: _Sentence) -> Suspects | Exception:
            while sentence not in known:
                done, result = next(fresh)
                known[done] = result
                if not isinstance(result, Exception):
                    self._store.put(keys[done], result)
            return known[sentence]

        return score

    def _score(
        self, sentences: Sequence[_Sentence]
    ) -> Iterator[tuple[_Sentence, Suspects | Exception]]:
        calls = [
            (model, batch)
            for model, group in groupby(sentences, key=lambda each: each[0])
            for batch in self._workers.batches([text for _, text in group])
        ]
        costs = [sum(map(len, batch)) * _SCORE_COST[model] for model, batch in calls]
        results = self._workers.map(score_batch, calls, costs)
        for (model, batch), scores in zip(calls, results, strict=True):
            for index, text in enumerate(batch):
                yield (model, text), scores if isinstance(scores, Exception) else scores[index]

    def _decide(
        self, task: _Task, document: Document, scores: Sequence[Suspects | Exception]
    ) -> Result | Exception:
        suspects = []
        for each in scores:
            if isinstance(each, Exception):
                return each
            suspects.append(each)
        others = Recorder(task.others) if task.others else None
        findings = task.source.project.checker(task.model).decide(document, suspects, others)
        result = Result(findings, document.notices)
        if _wanted(task.source) is None:
            self._store.put(task.key, _Stored(result, others.questions() if others else None))
        return result


def _wanted(source: Source) -> Ranges | None:
    return source.wanted if isinstance(source, PartlyWanted) else None


def _to_score(task: _Task, document: Document) -> list[_Sentence | None]:
    if (wanted := _wanted(task.source)) is None:
        return [(task.model, text) for text in document.texts]
    changed = [wanted.overlap(*run.locate(0, len(run.text))) for run in document.sentences]
    # The baseline counts identical findings, so it must also see the twins of those that changed.
    fresh = "\n".join(compress(document.texts, changed))
    twins = [word for word in task.source.project.baseline.words if word in fresh]
    return [
        (task.model, text) if is_changed or any(word in text for word in twins) else None
        for text, is_changed in zip(document.texts, changed, strict=True)
    ]


def _describe_rules(project: Project) -> str:
    """All that a file's findings depend on, but for its text, its syntax and the engine."""
    lists = project.terms.lists
    rules = (project.settings, sorted(lists.words), sorted(lists.names), lists.replacements)
    return key_of(repr(rules)).hex()
