"""The steps that make the models, with their sizes and seeds."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from training import corpus, decision, rankers
from training.cases import LEFT_TYPOS, make_cases
from training.characters import build_alphabet, read_unihan
from training.drafts import REGISTERS, make_drafts, register_drafts
from training.labelled import Example, read_examples
from training.lessons import mistype, sample_prose
from training.names import train_names
from training.orthography import build_orthography
from training.rows import collect
from training.spellings import build_spellings
from training.steps import Step
from training.tables import build_tables
from zhtypo.config.settings import ModelName
from zhtypo.decide.decision import WEIGHTS
from zhtypo.models import names, ngram
from zhtypo.models.bert import model as bert
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store
from zhtypo.models.bert.install.convert import convert
from zhtypo.models.bert.network import Network
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.models.ranker import Ranker
from zhtypo.models.scoring import EditScorer, Scorer
from zhtypo.models.sheet import Sheet
from zhtypo.tables import spellings
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables


@dataclass(frozen=True, slots=True)
class _Prose:
    """Corpus sentences with synthetic typos."""

    count: int
    #: The share of sentences with no typo, with one, and so on.
    density: list[float]
    seed: int
    held_out: bool


_NGRAM_PROSE = _Prose(120_000, [0.3, 0.5, 0.2], seed=0, held_out=True)
_TUNING_PROSE = _Prose(220_000, [0.08, 0.22, 0.3, 0.25, 0.15], seed=1, held_out=False)
_BERT_PROSE = _Prose(36_000, [0.3, 0.5, 0.2], seed=2, held_out=True)
_TUNING_STEPS, _SEED = 9_000, 0
_NGRAM = rankers.Recipe(trees=800, leaves=48, labelled=10, prose=6, non_word=6, length_change=3)
_SCREEN = rankers.Recipe(trees=250, leaves=24, labelled=3, prose=2, non_word=1, length_change=3)
_BERT = rankers.Recipe(trees=1500, leaves=48, labelled=12, prose=4, non_word=1, length_change=3)
#: The last ranker learns on places that the screen likes even less than those it will be shown.
_SCREENED = 0.005


@dataclass(frozen=True)
class Inputs:
    #: With corpus/ and train/ in it.
    data: Path
    unihan: Path
    #: English words, one to a line.
    english: Path


class Build:
    """`final` is what ships. `practice` lacks the text that the rankers learn on."""

    def __init__(self, inputs: Inputs, work: Path, share: float) -> None:
        self._inputs, self._work, self._share = inputs, work, share

    def steps(self) -> list[Step]:
        """In order."""
        given, work, found, trained = self._inputs, self._work, self._found, CHECKPOINT.trained
        text, train, lists = given.data / "corpus", given.data / "train", Path(__file__).parent
        sentences, practice, converted = (
            work / n for n in ("sentences.tsv", "practice", "converted")
        )
        lessons, ranking = (
            [sentences, train, practice],
            ["training.lessons", "training.rows", "training.rankers"],
        )
        tabling = [sentences, train, given.unihan], ["training.tables", "training.characters"]
        wording = [lists / f"{name}.txt" for name in ("quotations", "regional", "slang")]
        # The engine reads these from the package. They are new only if `--out` is its folder.
        signs = [
            data_folder() / name for name in (names.MODEL, spellings.TABLE, "orthography.json")
        ]
        drafts = [text, train, REGISTERS, LEFT_TYPOS, practice, *signs]
        deciding = ["training.decision", "zhtypo.models.scoring"]
        share, seeded = {"share": self._share}, {"share": self._share, "seed": _SEED}
        of_bert = share | {"checkpoint": CHECKPOINT.revision}
        return [
            Step(
                sentences.name,
                partial(corpus.prepare, text),
                [text],
                [corpus.__name__],
                ships=False,
            ),
            Step(practice.name, self._build_practice, *tabling, ships=False),
            Step("final", self._build_final, *tabling),
            Step(
                "orthography",
                self._build_orthography,
                [sentences, given.unihan, given.english, *wording],
                ["training.orthography"],
            ),
            Step(names.MODEL, self._train_names, [sentences, train], ["training.names"]),
            Step(
                spellings.TABLE,
                self._build_spellings,
                [sentences, train, lists / "distinct.txt"],
                ["training.spellings"],
            ),
            Step(
                ngram.RANKER,
                self._train_ngram,
                lessons,
                [*ranking, ngram.__name__],
                share | {"prose": _NGRAM_PROSE, "recipe": _NGRAM},
            ),
            Step(
                trained.adapter,
                self._tune_bert,
                lessons,
                ["training.lessons", "training.tuning"],
                of_bert | seeded | {"prose": _TUNING_PROSE, "steps": _TUNING_STEPS},
            ),
            Step(
                converted.name,
                self._convert_bert,
                [found(trained.adapter)],
                [convert.__module__],
                ships=False,
            ),
            Step(
                trained.screen,
                self._train_screen,
                [*lessons, converted],
                [*ranking, bert.__name__],
                of_bert | {"prose": _BERT_PROSE, "recipe": _SCREEN},
            ),
            Step(
                trained.ranker,
                self._train_bert,
                [*lessons, converted, found(trained.screen)],
                [*ranking, bert.__name__],
                of_bert | {"prose": _BERT_PROSE, "recipe": _BERT, "screened": _SCREENED},
            ),
            Step(
                WEIGHTS["ngram"],
                partial(self._decide, "ngram"),
                [*drafts, found(ngram.RANKER)],
                deciding,
                seeded,
            ),
            Step(
                WEIGHTS["bert"],
                partial(self._decide, "bert"),
                [*drafts, *map(found, (trained.adapter, trained.screen, trained.ranker))],
                deciding,
                seeded,
            ),
        ]

    def _found(self, name: str) -> Path:
        """A result of this build, or else the one that ships."""
        return made if (made := self._work / name).exists() else data_folder() / name

    @cached_property
    def _published(self) -> Path:
        """A folder with the checkpoint's files."""
        if isinstance(source := store.source(), Path):
            return source
        store.folder().mkdir(parents=True, exist_ok=True)
        return store.fetch(source, lambda: None, patience=60)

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
        network = Network(CHECKPOINT, self._work / "converted", self._practice.alphabet)
        return partial(bert.PlainPass.of, network=network)

    @cached_property
    def _bert_examples(self) -> list[Example]:
        # BERT's passes are dear, and the learners' essays count for little.
        labelled = [each for each in self._labelled if each.source != "sighan" or each.fold(7) < 2]
        return [*labelled, *self._prose(_BERT_PROSE)]

    def _prose(self, prose: _Prose) -> Iterator[Example]:
        lines = (line for line in self._lines if line.held_out == prose.held_out)
        sample = sample_prose(lines, round(self._share * prose.count), prose.seed)
        return mistype(sample, self._practice, prose.density, prose.seed)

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
        examples = [*self._labelled, *self._prose(_NGRAM_PROSE)]
        rows = collect(examples, self._practice, ngram.examine)
        rankers.train(rows, examples, _NGRAM, target)

    def _tune_bert(self, target: Path) -> None:
        import torch

        from training import tuning
        from training.tunable_bert import TunableBert

        torch.manual_seed(_SEED)
        model = TunableBert(CHECKPOINT, self._published)
        examples = self._prose(_TUNING_PROSE)
        vocabulary = Vocabulary(CHECKPOINT, self._published, self._practice.alphabet)
        tuning.tune(
            model,
            examples,
            vocabulary,
            round(self._share * _TUNING_STEPS),
            target.with_name("tuning.pt"),
        )
        model.save(target)

    def _convert_bert(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        convert(CHECKPOINT, self._published, self._found(CHECKPOINT.trained.adapter), folder)

    def _train_screen(self, target: Path) -> None:
        examples, plain_pass = self._bert_examples[::3], self._plain_pass
        rows = collect(examples, self._practice, lambda sheet: plain_pass(sheet).propose())
        rankers.train(rows, examples, _SCREEN, target)

    def _train_bert(self, target: Path) -> None:
        examples, plain_pass = self._bert_examples, self._plain_pass
        screen = Ranker(self._found(CHECKPOINT.trained.screen))
        rows = collect(
            examples, self._practice, lambda sheet: plain_pass(sheet).verify(screen, _SCREENED)
        )
        rankers.train(rows, examples, _BERT, target)

    def _decide(self, model: ModelName, target: Path) -> None:
        drafts = make_drafts(self._inputs.data, self._practice, self._share, _SEED)
        drafts += register_drafts()
        suspects = Scorer(self._model(model)).score([draft.typed for draft in drafts])
        weights = decision.fit(drafts, make_cases(drafts, suspects, _SEED))
        target.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8", newline="\n")

    def _model(self, model: ModelName) -> EditScorer:
        if model == "ngram":
            return ngram.NgramModel(self._practice, self._found(ngram.RANKER).parent)
        converted = self._work / "converted"
        folder = self._found(CHECKPOINT.trained.ranker).parent
        return bert.BertModel(self._practice, folder, 1, converted if converted.exists() else None)
