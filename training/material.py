"""What the steps learn from, each part read or made once, when it is first needed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from training import corpus
from training.characters import build_alphabet, read_unihan
from training.input_methods import InputMethods
from training.labelled import Example, is_kept_back, read_examples
from training.lessons import mistype, sample_prose
from zhtypo.models import ngram
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store
from zhtypo.models.bert.network import Network
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables

SENTENCES, PRACTICE, CONVERTED = "sentences.tsv", "practice", "converted"


@dataclass(frozen=True, slots=True)
class Prose:
    """Corpus sentences with synthetic typos."""

    count: int
    #: The share of sentences with no typo, with one, and so on.
    density: list[float]
    seed: int


@dataclass(frozen=True)
class Material:
    #: With corpus/, train/ and lists/ in it.
    data: Path
    unihan: Path
    #: English words, one to a line.
    english: Path
    #: Where the results of the earlier steps are.
    work: Path
    #: Scales the examples.
    share: float

    def found(self, name: str) -> Path:
        """A result of this build, or else the one that ships."""
        return made if (made := self.work / name).exists() else data_folder() / name

    def prose(self, prose: Prose, lines: Iterable[corpus.Line]) -> Iterator[Example]:
        sample = sample_prose(lines, round(self.share * prose.count), prose.seed)
        return mistype(sample, self.practice, prose.density, prose.seed)

    @cached_property
    def published(self) -> Path:
        """A folder with the checkpoint's files."""
        if isinstance(source := store.source(), Path):
            return source
        store.folder().mkdir(parents=True, exist_ok=True)
        return store.fetch(source, lambda: None, patience=60)

    @cached_property
    def labelled(self) -> list[Example]:
        return read_examples(self.data / "train")

    @cached_property
    def labelled_for_rankers(self) -> list[Example]:
        return [example for example in self.labelled if not example.is_kept_back]

    @cached_property
    def input_methods(self) -> InputMethods:
        return InputMethods.read(self.data / "lists")

    @cached_property
    def lines(self) -> list[corpus.Line]:
        return list(corpus.read_lines(self.work / SENTENCES))

    @cached_property
    def counted(self) -> list[corpus.Line]:
        return [line for line in self.lines if line.copies]

    @cached_property
    def for_practice(self) -> list[corpus.Line]:
        """What the practice tables and the adapter learn from."""
        return [line for line in self.lines if not line.held_out]

    @cached_property
    def for_rankers(self) -> list[corpus.Line]:
        return [each for each in self.lines if each.held_out and not is_kept_back(each.skeleton)]

    @cached_property
    def kept_back(self) -> list[corpus.Line]:
        return [each for each in self.lines if each.held_out and is_kept_back(each.skeleton)]

    @cached_property
    def all_text(self) -> list[str]:
        corrected = list(dict.fromkeys(example.meant.text for example in self.labelled))
        return [line.skeleton for line in self.lines for _ in range(line.copies)] + 2 * corrected

    @cached_property
    def alphabet(self) -> Alphabet:
        return build_alphabet(self.all_text, read_unihan(self.unihan))

    @cached_property
    def practice(self) -> Tables:
        return Tables.load(self.work / PRACTICE)

    @cached_property
    def ngram(self) -> ngram.NgramModel:
        return ngram.NgramModel(self.practice, self.found(ngram.RANKER).parent)

    @cached_property
    def network(self) -> Network:
        return Network(CHECKPOINT, self.work / CONVERTED, self.practice.alphabet)
