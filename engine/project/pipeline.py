"""`Checker.check` for many files, with the cache in front and the workers behind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Generic, Protocol, TypeVar, runtime_checkable

from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.findings import Finding, Suspects
from zhtypo.models.scoring import scorer_for
from zhtypo.project.cache import Cache, fingerprint, key_of
from zhtypo.project.index import Indexes
from zhtypo.project.index.questions import Questions, Recorder
from zhtypo.project.index.view import View
from zhtypo.project.project import Project
from zhtypo.project.scores import Scores, Sentence
from zhtypo.prose import Document, Notice, Syntax, may_have_prose, read_document
from zhtypo.system.streaming import ahead, batches
from zhtypo.system.workers import Call, Workers
from zhtypo.text.ranges import Ranges

#: Characters of files that are read in one call, and whose sentences share the model's batches.
_GROUP = 40_000
#: Characters being read, and as many being scored, for each process. More would keep the workers
#: no busier, and would put off the first result.
_AHEAD = 3 * _GROUP
#: What a file counts for beside its text, so that many tiny ones make a small group too.
_FILE = 100
#: Rough seconds a character, for sharing out work and nothing else.
_READ_COST = 2e-6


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
_Score = Callable[[Sentence], Suspects | Exception]


@dataclass(frozen=True, slots=True)
class _Group(Generic[_Source]):
    """Files on their way together."""

    files: Sequence[tuple[_Source, Result | _Task]]
    size: int

    @property
    def tasks(self) -> list[_Task]:
        return [each for _, each in self.files if isinstance(each, _Task)]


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
        self._scores = Scores(store, workers)
        self._choose = choose
        self._progress = progress
        self._indexes = indexes or Indexes(store.enabled, say, workers)
        self._rules, self._checkers = cache(_describe_rules), cache(Project.checker)
        #: The model that each value of the setting came to, once some file needed one.
        self.models: dict[ModelSetting, ModelName] = {}

    def run(
        self, sources: Iterable[_Source], model: ModelName | None = None
    ) -> Iterator[tuple[_Source, Result | Exception]]:
        """In the order given, each as soon as it is final. `model` overrides each project's.

        While one group of files is decided on, the next are scored, and those after them are read.
        """
        files = ((source, self._look_up(source, model)) for source in sources)
        groups = (_Group(some, sum(map(_size, some))) for some in batches(files, _size, _GROUP))
        reach = _AHEAD * self._workers.jobs
        reading = ahead(((g, self._read(g.tasks)) for g in groups), lambda p: p[0].size, reach)
        scoring = ((g, self._score(g.tasks, self._workers.result(call))) for g, call in reading)
        for group, results in ahead(scoring, lambda pair: pair[0].size, reach):
            for source, each in group.files:
                yield source, next(results) if isinstance(each, _Task) else each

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

    def _read(self, tasks: Sequence[_Task]) -> Call[list[Document | Exception]]:
        if tasks:
            self._progress(0)
        calls = [
            (each.source.text, each.syntax, each.source.project.settings.strings) for each in tasks
        ]
        cost = sum(len(text) for text, *_ in calls) * _READ_COST
        return self._workers.submit_each(read_document, calls, cost)

    def _score(
        self, tasks: Sequence[_Task], documents: Sequence[Document | Exception]
    ) -> Iterator[Result | Exception]:
        """Scoring starts at once. Each file is decided on when its result is asked for."""
        wanted = [
            [] if isinstance(document, Exception) else _to_score(task, document)
            for task, document in zip(tasks, documents, strict=True)
        ]
        score = self._scores.start(sentence for each in wanted for sentence in each if sentence)
        return (
            document
            if isinstance(document, Exception)
            else self._decide(task, document, sentences, score)
            for task, document, sentences in zip(tasks, documents, wanted, strict=True)
        )

    def _decide(
        self, task: _Task, document: Document, sentences: Sequence[Sentence | None], score: _Score
    ) -> Result | Exception:
        failures: list[Exception] = []

        def suspects() -> Iterator[Suspects]:
            for done, sentence in enumerate(sentences, 1):
                if isinstance(found := score(sentence) if sentence else (), Exception):
                    failures.append(found)
                self._progress(done / len(sentences))
                yield () if isinstance(found, Exception) else found

        others = Recorder(task.others) if task.others else None
        checker = self._checkers(task.source.project, task.model)
        result = Result(checker.decide(document, suspects(), others), document.notices)
        if failures:
            return failures[0]
        if self._store.enabled and _wanted(task.source) is None:
            self._store.put(task.key, _Stored(result, others.questions() if others else None))
        return result


def _size(file: tuple[Source, object]) -> int:
    return len(file[0].text) + _FILE


def _wanted(source: Source) -> Ranges | None:
    return source.wanted if isinstance(source, PartlyWanted) else None


def _to_score(task: _Task, document: Document) -> list[Sentence | None]:
    scorer = scorer_for(task.model, task.source.project.settings, document.texts)
    if (wanted := _wanted(task.source)) is None:
        return [(scorer, text) for text in document.texts]
    changed = [wanted.overlap(*run.locate(0, len(run.text))) for run in document.sentences]
    # The baseline counts identical findings, so it must also see the twins of those that changed.
    fresh = "\n".join(compress(document.texts, changed))
    twins = [word for word in task.source.project.baseline.words if word in fresh]
    return [
        (scorer, text) if is_changed or any(word in text for word in twins) else None
        for text, is_changed in zip(document.texts, changed, strict=True)
    ]


def _describe_rules(project: Project) -> str:
    """All that a file's findings depend on, but for its text, its syntax and the engine."""
    lists = project.terms.lists
    rules = (project.settings, sorted(lists.words), sorted(lists.names), lists.replacements)
    return key_of(repr(rules)).hex()
