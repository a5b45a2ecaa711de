"""`Checker.check` for many documents, with the cache in front and the workers behind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from engine.baseline import Anchor, anchors_of
from engine.checker import split_document
from engine.findings import Finding
from engine.project import Project
from engine.prose import Run, Syntax, may_have_prose, syntax_for
from engine.scoring import ModelName, fingerprint
from server.cli.cache import Cache, key_of, libraries_stamp
from server.cli.documents import Document
from server.cli.model import resolve_model
from server.cli.workers import Workers
from server.scores import Suspects, score_batch

#: Characters taken in at once. It bounds memory, and keeps the workers' idle share small.
_BATCH = 2_000_000
#: Rough seconds a character, for sharing out work and nothing else.
_SPLIT_COST = 2e-6
_SCORE_COST = {"ngram": 4e-5, "bert": 4e-4}

Found = list[tuple[Finding, Anchor]]
_Sentence = tuple[ModelName, str]


@dataclass(frozen=True, slots=True)
class _Task:
    document: Document
    syntax: Syntax
    model: ModelName
    key: bytes


class Pipeline:
    def __init__(self, store: Cache, workers: Workers, progress: Callable[[float], None]) -> None:
        self._store = store
        self._workers = workers
        self._progress = progress
        self._rules = cache(_describe_rules)
        #: The model that each value of the setting came to, once some document needed one.
        self.models: dict[str, ModelName] = {}

    def run(
        self, documents: Iterable[Document], model: ModelName | None = None
    ) -> Iterator[tuple[Document, Found | Exception]]:
        """In the order given. `model` overrides each project's."""
        batch: list[tuple[Document, Found | _Task]] = []
        size = 0
        for document in documents:
            batch.append((document, self._look_up(document, model)))
            size += len(document.file.text)
            if size >= _BATCH:
                yield from self._finish(batch)
                batch, size = [], 0
        yield from self._finish(batch)

    def _look_up(self, document: Document, model: ModelName | None) -> Found | _Task:
        text, project = document.file.text, document.target.project
        if not may_have_prose(text):
            return []
        if project.settings.model not in self.models:
            self.models[project.settings.model] = resolve_model(project.settings.model)
        model = model or self.models[project.settings.model]
        syntax = syntax_for(str(document.target.path))
        key = key_of(fingerprint(model), self._rules(project), syntax.name, text)
        found = self._store.get(key, Found)
        return _Task(document, syntax, model, key) if found is None else found

    def _finish(
        self, batch: Sequence[tuple[Document, Found | _Task]]
    ) -> Iterator[tuple[Document, Found | Exception]]:
        results = self._check([each for _, each in batch if isinstance(each, _Task)])
        for document, each in batch:
            yield document, next(results) if isinstance(each, _Task) else each

    def _check(self, tasks: Sequence[_Task]) -> Iterator[Found | Exception]:
        self._progress(0)
        calls = [
            (each.document.file.text, each.syntax, each.document.target.project.settings.strings)
            for each in tasks
        ]
        costs = [len(text) * _SPLIT_COST for text, *_ in calls]
        splits = list(self._workers.map(split_document, calls, costs))
        wanted = [
            [] if isinstance(runs, Exception) else [(task.model, run.text) for run in runs]
            for task, runs in zip(tasks, splits, strict=True)
        ]
        score = self._scorer(sentence for each in wanted for sentence in each)
        for task, runs, sentences in zip(tasks, splits, wanted, strict=True):
            scores = []
            for sentence in sentences:
                scores.append(score(sentence))
                self._progress(len(scores) / len(sentences))
            yield runs if isinstance(runs, Exception) else self._decide(task, runs, scores)

    def _scorer(self, wanted: Iterable[_Sentence]) -> Callable[[_Sentence], Suspects | Exception]:
        """What it returns waits only until the sentence asked for is scored."""
        keys = {each: key_of(fingerprint(each[0]), each[1]) for each in dict.fromkeys(wanted)}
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
        self, task: _Task, sentences: Sequence[Run], scores: Sequence[Suspects | Exception]
    ) -> Found | Exception:
        suspects = []
        for each in scores:
            if isinstance(each, Exception):
                return each
            suspects.append(each)
        checker = task.document.target.project.checker(task.model)
        findings = checker.decide(task.document.file.text, sentences, suspects, task.syntax)
        found = list(zip(findings, anchors_of(findings, sentences), strict=True))
        self._store.put(task.key, found)
        return found


def _describe_rules(project: Project) -> str:
    """All that a document's findings depend on, but for its text, its syntax and the model."""
    lists = project.terms.lists
    rules = (project.settings, sorted(lists.words), sorted(lists.names), lists.replacements)
    return key_of(libraries_stamp(), repr(rules)).hex()
