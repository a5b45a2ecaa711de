"""Scores one sentence at a time. Importing this loads no model, nor NumPy."""

import hashlib
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from engine.assets import shipped
from engine.edits import Edit
from engine.findings import Suspect
from engine.han import count_han
from engine.script import is_japanese
from engine.sentences import sentence_spans
from engine.skeleton import Skeleton, skeleton_of

if TYPE_CHECKING:
    from engine.ngram.alphabet import Alphabet

ModelName = Literal["ngram", "bert"]
#: Proposes edits, each with its probability of being right.
Model = Callable[[Skeleton], Mapping[Edit, float]]

_loading = threading.Lock()


@dataclass(frozen=True)
class Scorer:
    name: ModelName
    model: Model
    alphabet: "Alphabet"

    def score(self, text: str) -> tuple[Suspect, ...]:
        """The suspects in order, weak ones included. They depend on `text` alone. Thread-safe.

        New characters in their replacements are Simplified until the document is weighed.
        """
        return tuple(
            replace(suspect, start=start + suspect.start, end=start + suspect.end)
            for start, end in sentence_spans(text)
            for suspect in self._score(text[start:end])
        )

    def _score(self, sentence: str) -> list[Suspect]:
        from engine.suspects import find_suspects

        if count_han(sentence) < 2 or is_japanese(sentence):
            return []
        skeleton = skeleton_of(sentence)
        return find_suspects(sentence, skeleton, self.model(skeleton), self.alphabet)


def load_scorer(model: ModelName) -> Scorer:
    """Loads once a process. Raises ModelUnavailable if `bert` has not been installed."""
    with _loading:
        return _load_shipped(model)


@cache
def _load_shipped(model: ModelName) -> Scorer:
    from engine.ngram.tables import Tables

    folder = shipped()
    tables = Tables.load(folder)
    if model == "ngram":
        from engine.ngram.model import NgramModel

        return Scorer(model, NgramModel(tables, folder), tables.alphabet)
    from engine.bert.model import BertModel

    return Scorer(model, BertModel(tables, folder), tables.alphabet)


@cache
def fingerprint(model: ModelName) -> str:
    """Changes whenever a sentence's suspects may: with the engine's code or the shipped models."""
    paths = sorted([*Path(__file__).parent.rglob("*.py"), *shipped().glob("*.*")])
    digest = hashlib.sha256(model.encode())
    for path in paths:
        with path.open("rb") as file:
            # Retraining changes the rankers, which are read whole, along with any large table.
            digest.update(file.read(4 << 20))
    return digest.hexdigest()[:16]
