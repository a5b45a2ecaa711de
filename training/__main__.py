"""Rebuilds everything in data/. docs/training.md says what it needs.

Each step leaves its result in the work folder and is skipped while that is there, so an
interrupted run resumes. Delete a result to redo its step.
"""

import argparse
import logging
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import torch

from training import corpus, rankers, tuning
from training.characters import build_alphabet, read_unihan
from training.labelled import Example, read_examples
from training.lessons import mistype, sample_prose
from training.names import train_names
from training.orthography import build_orthography
from training.rows import collect
from training.spellings import build_spellings
from training.tables import build_tables
from training.tunable_bert import TunableBert
from zhtypo.models import names, ngram
from zhtypo.models.bert import model as bert
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store
from zhtypo.models.bert.install.convert import convert
from zhtypo.models.bert.network import Network
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.models.ranker import Ranker
from zhtypo.models.sheet import Sheet
from zhtypo.tables import spellings
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.tables import Tables

#: The share of sentences with no typo, with one, and so on.
_SPARSE, _DENSE = [0.3, 0.5, 0.2], [0.08, 0.22, 0.3, 0.25, 0.15]
_TUNING_STEPS = 9_000
_NGRAM = rankers.Recipe(trees=800, leaves=48, labelled=10, prose=6, non_word=6, length_change=3)
_SCREEN = rankers.Recipe(trees=250, leaves=24, labelled=3, prose=2, non_word=1, length_change=3)
_BERT = rankers.Recipe(trees=1500, leaves=48, labelled=12, prose=4, non_word=1, length_change=3)
#: The last ranker learns on places that the screen likes even less than those it will be shown.
_SCREENED = 0.005

log = logging.getLogger("training")


@dataclass(frozen=True)
class Inputs:
    #: With corpus/ and train/ in it.
    data: Path
    unihan: Path
    #: English words, one to a line.
    english: Path
    #: With the published files of the checkpoint in it.
    bert: Path


class Build:
    """`final` is what ships. `practice` lacks the text that the rankers learn on."""

    def __init__(self, inputs: Inputs, work: Path) -> None:
        self._inputs, self._work = inputs, work

    def run(self, out: Path) -> None:
        self._work.mkdir(parents=True, exist_ok=True)
        self._step("sentences.tsv", lambda path: corpus.prepare(self._inputs.data / "corpus", path))
        self._step("practice", self._build_practice)
        final = self._step("final", self._build_final)
        orthography = self._step("orthography", self._build_orthography)
        models = [
            self._step(names.MODEL, self._train_names),
            self._step(spellings.TABLE, self._build_spellings),
            self._step(ngram.RANKER, self._train_ngram),
            self._step(CHECKPOINT.trained.adapter, self._tune_bert),
            self._step(CHECKPOINT.trained.screen, self._train_screen),
            self._step(CHECKPOINT.trained.ranker, self._train_bert),
        ]
        for path in [*final.iterdir(), *orthography.iterdir(), *models]:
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
        return read_examples(self._inputs.data / "train")

    @cached_property
    def _lines(self) -> list[corpus.Line]:
        return list(corpus.read_lines(self._work / "sentences.tsv"))

    @cached_property
    def _all_text(self) -> list[str]:
        corrected = list(dict.fromkeys(example.meant.text for example in self._labelled))
        return [line.skeleton for line in self._lines for _ in range(line.copies)] + 2 * corrected

    @cached_property
    def _alphabet(self) -> Alphabet:
        return build_alphabet(self._all_text, read_unihan(self._inputs.unihan))

    @cached_property
    def _practice(self) -> Tables:
        return Tables.load(self._work / "practice")

    @cached_property
    def _plain_pass(self) -> Callable[[Sheet], bert.PlainPass]:
        converted = self._step("converted", self._convert_bert)
        network = Network(CHECKPOINT, converted, self._practice.alphabet)
        return partial(bert.PlainPass.of, network=network)

    @cached_property
    def _bert_examples(self) -> list[Example]:
        # BERT's passes are dear, and the learners' essays count for little.
        labelled = [each for each in self._labelled if each.source != "sighan" or each.fold(7) < 2]
        return [*labelled, *self._prose(36_000, _SPARSE, seed=2, held_out=True)]

    def _prose(
        self, count: int, density: list[float], seed: int, held_out: bool
    ) -> Iterator[Example]:
        lines = (line for line in self._lines if line.held_out == held_out)
        return mistype(sample_prose(lines, count, seed), self._practice, density, seed)

    def _build_practice(self, folder: Path) -> None:
        seen = [line for line in self._lines if not line.held_out]
        text = [line.skeleton for line in seen for _ in range(line.copies)]
        build_tables(text, self._labelled, self._alphabet, folder)

    def _build_final(self, folder: Path) -> None:
        build_tables(self._all_text, self._labelled, self._alphabet, folder)

    def _build_orthography(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        build_orthography(self._lines, self._inputs.unihan, self._inputs.english, folder)

    def _train_names(self, target: Path) -> None:
        train_names(self._inputs.data / "train/names.tsv", self._lines, target)

    def _build_spellings(self, target: Path) -> None:
        build_spellings(self._lines, self._labelled, target)

    def _train_ngram(self, target: Path) -> None:
        examples = [*self._labelled, *self._prose(120_000, _SPARSE, seed=0, held_out=True)]
        rows = collect(examples, self._practice, ngram.examine)
        rankers.train(rows, examples, _NGRAM, target)

    def _tune_bert(self, target: Path) -> None:
        torch.manual_seed(0)
        model = TunableBert(CHECKPOINT, self._inputs.bert)
        examples = self._prose(220_000, _DENSE, seed=1, held_out=False)
        vocabulary = Vocabulary(CHECKPOINT, self._inputs.bert, self._practice.alphabet)
        tuning.tune(model, examples, vocabulary, _TUNING_STEPS, self._work / "tuning.pt")
        model.save(target)

    def _convert_bert(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        convert(CHECKPOINT, self._inputs.bert, self._work / CHECKPOINT.trained.adapter, folder)

    def _train_screen(self, target: Path) -> None:
        examples, plain_pass = self._bert_examples[::3], self._plain_pass
        rows = collect(examples, self._practice, lambda sheet: plain_pass(sheet).propose())
        rankers.train(rows, examples, _SCREEN, target)

    def _train_bert(self, target: Path) -> None:
        examples, plain_pass = self._bert_examples, self._plain_pass
        screen = Ranker(self._work / CHECKPOINT.trained.screen)
        rows = collect(
            examples, self._practice, lambda sheet: plain_pass(sheet).verify(screen, _SCREENED)
        )
        rankers.train(rows, examples, _BERT, target)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/ and train/ in it")
    parser.add_argument("--unihan", type=Path, default=Path("/usr/share/unicode"))
    parser.add_argument("--english", type=Path, default=Path("/usr/share/dict/american-english"))
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=Path("data"))
    arguments = parser.parse_args()
    needed = [arguments.data / "corpus", arguments.data / "train", arguments.out]
    needed += [arguments.unihan, arguments.english]
    if missing := [str(path) for path in needed if not path.exists()]:
        parser.error(f"not found: {', '.join(missing)}")
    if missing := [name for name in ("lmplz", "build_binary") if not shutil.which(name)]:
        parser.error(f"not on PATH: {', '.join(missing)}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    published = store.source()
    if not isinstance(published, Path):
        store.folder().mkdir(parents=True, exist_ok=True)
        published = store.fetch(published, lambda: None, patience=60)
    inputs = Inputs(arguments.data, arguments.unihan, arguments.english, published)
    Build(inputs, arguments.work).run(arguments.out)


if __name__ == "__main__":
    main()
