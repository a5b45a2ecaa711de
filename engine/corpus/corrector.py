"""Text in, corrected text out, with pycorrector's methods and result."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import tee
from typing import Any, TypedDict

from zhtypo.checker import BatchChecker, Checker
from zhtypo.config.settings import Settings
from zhtypo.config.terms import Terms
from zhtypo.corpus.recipe import checker_of, recipe_of
from zhtypo.findings import Finding, Kind
from zhtypo.system.language import tr
from zhtypo.system.streaming import job_count

#: What was written, what it became, and its offset in the source.
Error = tuple[str, str, int]

#: pycorrector's arguments that name a list, and the settings that they are.
_LISTS = {
    "custom_confusion_path_or_dict": "replacement_files",
    "custom_word_freq_path": "word_files",
    "proper_name_path": "name_files",
}
#: Its arguments that tune its own search and batching, which have nothing to act on here.
_TUNING = {"batch_size", "include_symbol", "max_length", "num_fragment", "silent", "threshold"}


class Correction(TypedDict):
    source: str
    target: str
    #: In order, and not overlapping.
    errors: list[Error]


class Corrector:
    """Applies the first suggestion of each misspelling that a `Checker` would report.

    It takes a Checker's arguments. With `select`, it applies those kinds and rules instead.
    `jobs` is the number of processes for a large batch, or None for all cores.
    It pickles as its settings and lists, with the model pinned, and using it changes none of that.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        terms: Terms | None = None,
        *,
        min_confidence: float = 0.0,
        jobs: int | None = 1,
        **overrides: Any,
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise ValueError(tr("`min_confidence` is a number from 0 to 1"))
        job_count(jobs)
        checker = Checker(settings, terms, **_as_settings(overrides))
        if not checker.settings.select:
            others = [kind.value for kind in Kind if not kind.is_spelling]
            checker = Checker(checker.settings, checker.terms, ignore=others)
        self.min_confidence = min_confidence
        self.jobs = jobs
        self._model = checker.model
        self._recipe = recipe_of(checker)

    @property
    def model(self) -> str:
        """`bert` or `ngram`: what `auto` came to where this was made."""
        return self._model

    @property
    def recipe(self) -> str:
        """Equal for two correctors only if they give the same results."""
        return f"{self.min_confidence} {self._recipe}"

    @property
    def batch_size(self) -> int:
        """The characters that are best given at once. Raises ModelUnavailable."""
        return self._checker.size

    def correct(self, sentence: str, **tuning: object) -> Correction:
        """`sentence` may be any plain text, up to a whole document."""
        return self.correct_batch([sentence], **tuning)[0]

    def correct_batch(self, sentences: Iterable[str], **tuning: object) -> list[Correction]:
        if unknown := sorted(tuning.keys() - _TUNING):
            raise TypeError(tr("unknown argument `{name}`", name=unknown[0]))
        if "threshold" in tuning:
            advice = tr("`threshold` is ignored: give the Corrector a `min_confidence`")
            warnings.warn(advice, stacklevel=2)
        return list(self.correct_many(sentences))

    def correct_many(self, sentences: Iterable[str]) -> Iterator[Correction]:
        """`correct_batch` for a stream of any length: it reads only a little ahead."""
        if isinstance(sentences, str):
            raise TypeError(tr("expected a list of texts, not one text"))
        sources, texts = tee(sentences)
        results = self._checker.stream(texts, job_count(self.jobs))
        return (self._applied(next(sources), findings) for findings in results)

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "_checker"}

    @cached_property
    def _checker(self) -> BatchChecker:
        return checker_of(self._recipe)

    def _applied(self, source: str, findings: Sequence[Finding]) -> Correction:
        errors = [
            (each.text, each.suggestions[0], each.start)
            for each in findings
            if each.suggestions and each.confidence >= self.min_confidence
        ]
        changes = ((at, at + len(wrong), right) for wrong, right, at in errors)
        return {"source": source, "target": spliced(source, changes), "errors": errors}


def spliced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """`text` with each range replaced. They are in order and do not overlap."""
    pieces, done = [], 0
    for start, end, new in changes:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def _as_settings(arguments: Mapping[str, Any]) -> dict[str, Any]:
    settings = {key: value for key, value in arguments.items() if key not in _LISTS}
    for name, key in _LISTS.items():
        if isinstance(value := arguments.get(name), Mapping):
            settings["replacements"] = {**settings.get("replacements", {}), **value}
        elif value:
            settings[key] = [*settings.get(key, ()), os.fspath(value)]
    return settings
