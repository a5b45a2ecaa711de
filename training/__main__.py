"""Rebuilds everything in data/. docs/training.md says what it needs.

Each step leaves its result in the work folder and is skipped while that is there, so an
interrupted run resumes. Delete a result to redo its step.
"""

import argparse
import logging
import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np

from engine.bert import model as bert
from engine.bert import store
from engine.bert.passes import Reader
from engine.ngram import model as ngram
from engine.ngram.alphabet import Alphabet
from engine.ngram.tables import Tables
from engine.ranker import Ranker
from training import corpus, detector, rankers, trees
from training.characters import build_alphabet, read_unihan
from training.labelled import Example, read_examples
from training.lessons import mistype, sample_prose
from training.rows import collect
from training.tables import build_tables

#: The share of sentences with no typo, with one, and so on.
_SPARSE, _DENSE = [0.3, 0.5, 0.2], [0.04, 0.16, 0.35, 0.3, 0.15]
_NGRAM = rankers.Recipe(trees=600, leaves=40, labelled_weight=8, prose_weight=2, non_word_weight=3)
_BERT = rankers.Recipe(trees=900, leaves=31, labelled_weight=3, prose_weight=2, non_word_weight=1)

log = logging.getLogger("training")


class Build:
    """`final` is what ships. `practice` lacks the text that the rankers learn on."""

    def __init__(self, data: Path, unihan: Path, work: Path) -> None:
        self._data, self._unihan, self._work = data, unihan, work

    def run(self, out: Path) -> None:
        self._work.mkdir(parents=True, exist_ok=True)
        self._step("sentences.tsv", lambda path: corpus.prepare(self._data / "corpus", path))
        self._step("practice", self._build_practice)
        final = self._step("final", self._build_final)
        models = [
            self._step(ngram.RANKER, self._train_ngram),
            self._step(bert.DETECTOR, self._train_detector),
            self._step(bert.SCREEN, self._train_screen),
            self._step(bert.RANKER, self._train_bert),
        ]
        for path in [*final.iterdir(), *models]:
            shutil.copy(path, out)

    def _step(self, name: str, make: Callable[[Path], None]) -> Path:
        result, draft = self._work / name, self._work / "draft" / name
        if not result.exists():
            log.info("making %s", name)
            draft.parent.mkdir(exist_ok=True)
            make(draft)
            draft.rename(result)
        return result

    @cached_property
    def _labelled(self) -> list[Example]:
        return read_examples(self._data / "train")

    @cached_property
    def _lines(self) -> list[corpus.Line]:
        return list(corpus.read_lines(self._work / "sentences.tsv"))

    @cached_property
    def _all_text(self) -> list[str]:
        corrected = list(dict.fromkeys(example.meant.text for example in self._labelled))
        return [line.skeleton for line in self._lines for _ in range(line.copies)] + 2 * corrected

    @cached_property
    def _alphabet(self) -> Alphabet:
        return build_alphabet(self._all_text, read_unihan(self._unihan))

    @cached_property
    def _practice(self) -> Tables:
        return Tables.load(self._work / "practice")

    @cached_property
    def _reader(self) -> Reader:
        return bert.open_reader(self._practice.alphabet, self._work)

    @cached_property
    def _bert_examples(self) -> list[Example]:
        # BERT's passes are dear, and the learners' essays count for little.
        labelled = [each for each in self._labelled if each.source != "sighan" or each.fold(7) < 2]
        return labelled + self._prose(36_000, _SPARSE, seed=2, held_out=True)

    def _prose(self, count: int, density: list[float], seed: int, held_out: bool) -> list[Example]:
        lines = (line for line in self._lines if line.held_out == held_out)
        return mistype(sample_prose(lines, count, seed), self._practice, density, seed)

    def _build_practice(self, folder: Path) -> None:
        seen = [line for line in self._lines if not line.held_out]
        text = [line.skeleton for line in seen for _ in range(line.copies)]
        build_tables(text, self._labelled, self._alphabet, folder)

    def _build_final(self, folder: Path) -> None:
        build_tables(self._all_text, self._labelled, self._alphabet, folder)

    def _train_ngram(self, target: Path) -> None:
        examples = self._labelled + self._prose(120_000, _SPARSE, seed=0, held_out=True)
        rankers.train(collect(examples, self._practice, ngram.examine), examples, _NGRAM, target)

    def _train_detector(self, target: Path) -> None:
        examples = self._prose(48_000, _DENSE, seed=1, held_out=False)
        detector.fit(*detector.read_states(examples, self._practice.alphabet), target)

    def _train_screen(self, target: Path) -> None:
        examples, reader = self._bert_examples[::3], self._reader
        rows = collect(
            examples,
            self._practice,
            lambda skeleton, tables: bert.Survey.of(skeleton, tables, reader).propose(),
        )
        weights = np.array([example.weight for example in examples])[rows.origins]
        booster = trees.fit(rows.features, rows.labels, weights, trees=150, leaves=24)
        trees.export(booster, rows.names, 0.0, target)

    def _train_bert(self, target: Path) -> None:
        reader, screen = self._reader, Ranker(self._work / bert.SCREEN)
        rows = collect(
            self._bert_examples,
            self._practice,
            lambda skeleton, tables: bert.Survey.of(skeleton, tables, reader).verify(screen),
        )
        rankers.train(rows, self._bert_examples, _BERT, target)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/ and train/ in it")
    parser.add_argument("--unihan", type=Path, default=Path("/usr/share/unicode"))
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=Path("data"))
    arguments = parser.parse_args()
    needed = [arguments.data / "corpus", arguments.data / "train", arguments.unihan, arguments.out]
    if missing := [str(path) for path in needed if not path.is_dir()]:
        parser.error(f"no such folder: {', '.join(missing)}")
    if missing := [name for name in ("lmplz", "build_binary") if not shutil.which(name)]:
        parser.error(f"not on PATH: {', '.join(missing)}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    store.install()
    Build(arguments.data, arguments.unihan, arguments.work).run(arguments.out)


if __name__ == "__main__":
    main()
