"""Scores every sentence once, and then decides on the same scores in several ways."""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any
from unittest.mock import patch

import msgspec

from benchmarks.metrics import Flag, spelling_flags
from zhtypo import Checker, thresholds
from zhtypo.config.settings import ModelName
from zhtypo.decide.evidence import Evidence, Usage
from zhtypo.findings import Suspect
from zhtypo.models.scoring import ScorerName, score_sentences
from zhtypo.prose import Syntax

#: The spelling findings in each text.
Results = Mapping[str, list[Flag]]
Scores = dict[str, tuple[Suspect, ...]]

#: Sentences in one message to a worker.
_CHUNK = 256


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the labelled files")
    parser.add_argument("--model", choices=["ngram", "bert"], nargs="+", required=True)
    parser.add_argument(
        "--scores",
        type=Path,
        metavar="FOLDER",
        help="keep the sentences' scores there and reuse them; empty it when a model changes",
    )


class Trial:
    def __init__(self, model: ModelName, texts: Mapping[str, Syntax], kept: Path | None) -> None:
        """`kept` is a folder for the scores. What it holds already is trusted."""
        self._checker = Checker(model=model)
        self._documents = {text: self._checker.read(text, texts[text]) for text in texts}
        self._scorers = {text: self._checker.scorer(d.texts) for text, d in self._documents.items()}
        wanted: dict[ScorerName, list[str]] = defaultdict(list)
        for text, document in self._documents.items():
            wanted[self._scorers[text]] += document.texts
        self._scores = {
            scorer: _score(scorer, each, kept / f"{scorer}.json" if kept else None)
            for scorer, each in wanted.items()
        }

    def at_default(self) -> Results:
        return self.decide(lambda _, suspect: suspect)

    def at_any_confidence(self) -> Results:
        with patch.dict(thresholds.REPORT, normal=thresholds.KEEP):
            return self.at_default()

    def without_each_stage(self) -> Iterable[tuple[str, Results]]:
        yield (
            "the name tagger",
            self.decide(lambda _, each: with_signs(each, in_name=0.0, may_be_name=False)),
        )
        yield "accepted forms", self.decide(lambda _, each: with_signs(each, is_accepted=False))
        with patch.object(Evidence, "usage", return_value=Usage()):
            results = self.at_default()
        yield "the document's words", results

    def decide(self, change: Callable[[str, Suspect], Suspect]) -> Results:
        """`change` is given each sentence's text and each of its suspects."""
        results = {}
        for text, document in self._documents.items():
            scores = self._scores[self._scorers[text]]
            suspects = [tuple(change(s, each) for each in scores[s]) for s in document.texts]
            results[text] = spelling_flags(self._checker.decide(document, suspects))
        return results


def with_signs(suspect: Suspect, **signs: Any) -> Suspect:
    return replace(suspect, signs=replace(suspect.signs, **signs))


def _score(scorer: ScorerName, texts: Iterable[str], path: Path | None) -> Scores:
    scores = msgspec.json.decode(path.read_bytes(), type=Scores) if path and path.exists() else {}
    new = [text for text in dict.fromkeys(texts) if text not in scores]
    chunks = [new[start : start + _CHUNK] for start in range(0, len(new), _CHUNK)]
    with ProcessPoolExecutor() as pool:
        scored = chain.from_iterable(pool.map(partial(score_sentences, scorer), chunks))
        scores.update(zip(new, scored, strict=True))
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(scores))
    return scores
