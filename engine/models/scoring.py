"""Scores sentences. Importing this loads no model, nor NumPy."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Literal

from zhtypo.config.settings import ModelName, Settings
from zhtypo.findings import Suspect, Suspects
from zhtypo.models.mending import MendedSentence
from zhtypo.prose.sentences import sentence_spans
from zhtypo.rules import idioms
from zhtypo.tables.assets import data_folder
from zhtypo.text.edits import Edit
from zhtypo.text.han import count_han
from zhtypo.text.script import is_japanese
from zhtypo.text.skeleton import Skeleton, skeleton_of
from zhtypo.thresholds import SKIMMED

#: Proposes edits for each skeleton, with their probabilities of being right.
EditScorer = Callable[[Sequence[Skeleton]], Sequence[Mapping[Edit, float]]]

#: A model, and how closely it reads. `bert-skim` passes over the sentences that look sound.
ScorerName = ModelName | Literal["bert-skim"]

#: A model is given this many sentences at once. More would take memory, and save little time.
BATCH = 64
#: The same where the model is known. `ngram` gains a sixth from more, and needs little memory.
BATCHES: Mapping[ScorerName, int] = {"ngram": 4 * BATCH, "bert": BATCH, "bert-skim": BATCH}

_loading = threading.Lock()
_loaded: dict[ScorerName, "Scorer"] = {}


@dataclass(frozen=True)
class Scorer:
    model: EditScorer
    batch: int = BATCH

    def score(self, texts: Sequence[str]) -> list[Suspects]:
        """Each text's suspects in order, weak ones included. Thread-safe.

        They depend on that text alone, but many texts at once take less time than one by one.
        New characters in their replacements are Simplified until the document is decided on.
        """
        sentences = [
            (index, start, sentence)
            for index, text in enumerate(texts)
            for start, end in sentence_spans(text)
            if not is_japanese(sentence := text[start:end])
        ]
        found: list[list[Suspect]] = [[] for _ in texts]
        for first in range(0, len(sentences), self.batch):
            batch = sentences[first : first + self.batch]
            results = self._score_batch([sentence for _, _, sentence in batch])
            for (index, start, _), suspects in zip(batch, results, strict=True):
                found[index] += (
                    replace(suspect, start=start + suspect.start, end=start + suspect.end)
                    for suspect in suspects
                )
        return list(map(tuple, found))

    def _score_batch(self, sentences: Sequence[str]) -> list[Sequence[Suspect]]:
        mended = list(map(MendedSentence.of, sentences))
        texts = [each.text for each in mended]
        legible = [text for text in texts if count_han(text) >= 2]
        found = dict(zip(legible, self._ask_model(legible), strict=True)) if legible else {}
        return [each.restored(found.get(each.text, ())) for each in mended]

    def _ask_model(self, sentences: Sequence[str]) -> Iterator[list[Suspect]]:
        from zhtypo.models.suspects import find_suspects
        from zhtypo.tables.phrases import shipped_phrases

        skeletons = list(map(skeleton_of, sentences))
        phrases = shipped_phrases().find([skeleton.text for skeleton in skeletons])
        for sentence, skeleton, scored, matches in zip(
            sentences, skeletons, self.model(skeletons), phrases, strict=True
        ):
            restoring = {
                edit: idioms.CONFIDENCE
                for edit in idioms.restoring_edits(skeleton, matches)
                if scored.get(edit, 0) < idioms.CONFIDENCE
            }
            yield find_suspects(sentence, skeleton, {**scored, **restoring}, restoring, matches)


def scorer_for(model: ModelName, settings: Settings, sentences: Iterable[str]) -> ScorerName:
    """For a document. In a long one the decision reports few of the doubts that skimming loses."""
    if model == "bert" and settings.sensitivity != "high":
        lengths = accumulate(map(len, sentences))
        return "bert-skim" if any(length >= SKIMMED for length in lengths) else model
    return model


def load_scorer(name: ScorerName, threads: int = 1) -> Scorer:
    """Loads once a process. Raises ModelUnavailable if `bert` has not been installed.

    The first caller says how many `threads` share each of BERT's passes. More answer one sentence
    sooner, with the same result. For many sentences, several callers with one each do better.
    """
    with _loading:
        if name not in _loaded:
            _loaded.update(scorers_on(data_folder(), name, threads))
        return _loaded[name]


def scorers_on(table_folder: Path, name: ScorerName, threads: int) -> Mapping[ScorerName, Scorer]:
    """That shipped scorer and any other of its model, with the tables in a folder."""
    from zhtypo.tables.tables import Tables

    folder, tables = data_folder(), Tables.load(table_folder)
    if name == "ngram":
        from zhtypo.models.ngram import NgramModel

        return {name: Scorer(NgramModel(tables, folder), BATCHES[name])}
    from zhtypo.models.bert.model import BertModel

    model = BertModel(tables, folder, threads)
    return {"bert": Scorer(model), "bert-skim": Scorer(model.skim)}


def score_sentences(scorer: ScorerName, texts: Sequence[str]) -> list[Suspects]:
    return load_scorer(scorer).score(texts) if texts else []
