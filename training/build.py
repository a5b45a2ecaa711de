"""The steps that make the models, with their sizes and seeds."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path

from training import corpus, decision, gate, rankers
from training.alarms import false_alarms
from training.cases import LEFT_TYPOS, make_cases
from training.drafts import REGISTERS, make_drafts, register_drafts
from training.labelled import MENDED, Example
from training.material import CONVERTED, PRACTICE, SENTENCES, Material, Prose
from training.names import train_names
from training.orthography import build_orthography
from training.rankers import Recipe
from training.rows import collect
from training.spellings import build_spellings
from training.steps import Step
from training.tables import build_tables
from zhtypo.config.settings import ModelName
from zhtypo.decide.decision import WEIGHTS
from zhtypo.models import names, ngram
from zhtypo.models.bert import model as bert
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install.convert import convert
from zhtypo.models.bert.vocabulary import Vocabulary
from zhtypo.models.features import skim
from zhtypo.models.proposals import propose
from zhtypo.models.ranker import Ranker
from zhtypo.models.scoring import EditScorer, Scorer
from zhtypo.models.sheet import Sheet
from zhtypo.tables import spellings
from zhtypo.tables.assets import data_folder

_NGRAM_PROSE = Prose(200_000, [0.3, 0.5, 0.2], seed=0)
_TUNING_PROSE = Prose(160_000, [0.08, 0.22, 0.3, 0.25, 0.15], seed=1)
_BERT_PROSE = Prose(40_000, [0.15, 0.5, 0.35], seed=2)
_GATE_PROSE = Prose(18_000, [0.6, 0.4], seed=3)
_TUNING_STEPS, _SEED = 7_500, 0
_NGRAM_SCREEN = Recipe(
    trees=80, leaves=24, labelled=10, prose=6, non_word=3, length_change=3, realism=1.5
)
_NGRAM = Recipe(
    trees=800, leaves=48, labelled=10, prose=6, non_word=5, length_change=3, realism=1.5
)
_SCREEN = Recipe(trees=250, leaves=24, labelled=3, prose=2, non_word=1, length_change=3)
_BERT = Recipe(trees=1500, leaves=48, labelled=20, prose=3, non_word=1, length_change=2, general=2)
#: The last ranker learns on places that the screen likes even less than those it will be shown.
_SCREENED = 0.005
_TRAINED, _OWN_LISTS = CHECKPOINT.trained, Path(__file__).parent
_NGRAM_RANKERS, _BERT_RANKERS = (ngram.SCREEN, ngram.RANKER), (_TRAINED.screen, _TRAINED.ranker)


class Build:
    """`final` is what ships. `practice` lacks the text that the rankers learn on."""

    def __init__(self, material: Material) -> None:
        self._given = material

    def steps(self) -> list[Step]:
        """In order."""
        return [*self._table_steps(), *self._model_steps(), *self._decision_steps()]

    def _table_steps(self) -> Iterator[Step]:
        given = self._given
        text, train, sentences = given.data / "corpus", given.data / "train", given.work / SENTENCES
        yield Step(SENTENCES, partial(corpus.prepare, text), [text], [corpus.__name__], ships=False)
        inputs = [sentences, train, given.data / "lists", given.unihan]
        modules = ["training.tables", "training.characters"]
        yield Step(PRACTICE, self._build_practice, inputs, modules, ships=False)
        yield Step("final", self._build_final, inputs, modules)
        wording = [_OWN_LISTS / f"{name}.txt" for name in ("quotations", "regional", "slang")]
        inputs = [sentences, given.unihan, given.english, *wording]
        yield Step("orthography", self._build_orthography, inputs, ["training.orthography"])
        yield Step(names.MODEL, self._train_names, [sentences, train], ["training.names"])
        inputs = [sentences, train, _OWN_LISTS / "distinct.txt"]
        yield Step(spellings.TABLE, self._build_spellings, inputs, ["training.spellings"])

    def _model_steps(self) -> Iterator[Step]:
        given = self._given

        def step(
            name: str,
            make: Callable[[Path], None],
            after: list[str],
            *modules: str,
            **sizes: object,
        ) -> Step:
            inputs = [given.data / "train", *map(given.found, [SENTENCES, PRACTICE, *after])]
            settings = {"share": given.share, **sizes}
            return Step(name, make, inputs, ["training.lessons", *modules], settings)

        code = "training.rows", "training.rankers", ngram.__name__
        of_ngram = partial(step, prose=_NGRAM_PROSE)
        yield of_ngram(ngram.SCREEN, self._train_ngram_screen, [], *code, recipe=_NGRAM_SCREEN)
        yield of_ngram(ngram.RANKER, self._train_ngram, [ngram.SCREEN], *code, recipe=_NGRAM)
        sizes = {"prose": _TUNING_PROSE, "steps": _TUNING_STEPS, "seed": _SEED}
        sizes["checkpoint"] = CHECKPOINT.revision
        yield step(_TRAINED.adapter, self._tune_bert, [], "training.tuning", **sizes)
        adapter = given.found(_TRAINED.adapter)
        yield Step(CONVERTED, self._convert_bert, [adapter], [convert.__module__], ships=False)
        code, of_bert = (*code[:2], bert.__name__), partial(step, prose=_BERT_PROSE)
        yield of_bert(_TRAINED.screen, self._train_screen, [CONVERTED], *code, recipe=_SCREEN)
        after, sizes = [CONVERTED, *_NGRAM_RANKERS], {"recipe": _BERT, "screened": _SCREENED}
        make, alarms = self._train_bert, false_alarms.__module__
        yield of_bert(_TRAINED.ranker, make, [*after, _TRAINED.screen], *code, alarms, **sizes)
        for stage, name in enumerate(_TRAINED.gates):
            make = partial(self._train_gate, stage)
            yield step(name, make, [*after, *_BERT_RANKERS], gate.__name__, prose=_GATE_PROSE)

    def _decision_steps(self) -> Iterator[Step]:
        given = self._given
        # The engine reads these from the package. They are new only if `--out` is its folder.
        signs = (names.MODEL, spellings.TABLE, "orthography.json")
        inputs = [given.data / "corpus", given.data / "train", REGISTERS, LEFT_TYPOS]
        inputs += [given.work / PRACTICE, *(data_folder() / name for name in signs)]
        modules = ["training.decision", "zhtypo.models.scoring"]
        parts = {"ngram": (), "bert": (_TRAINED.adapter, *_BERT_RANKERS)}
        for model, name in WEIGHTS.items():
            after = [*inputs, *map(given.found, (*_NGRAM_RANKERS, *parts[model]))]
            settings = {"share": given.share, "seed": _SEED}
            yield Step(name, partial(self._decide, model), after, modules, settings)

    def _build_practice(self, folder: Path) -> None:
        given = self._given
        text = [line.skeleton for line in given.for_practice for _ in range(line.copies)]
        build_tables(text, given.labelled_for_rankers, given.alphabet, given.input_methods, folder)

    def _build_final(self, folder: Path) -> None:
        given = self._given
        build_tables(given.all_text, given.labelled, given.alphabet, given.input_methods, folder)

    def _build_orthography(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        build_orthography(self._given.counted, self._given.unihan, self._given.english, folder)

    def _train_names(self, target: Path) -> None:
        train_names(self._given.data / "train/names.tsv", self._given.lines, target)

    def _build_spellings(self, target: Path) -> None:
        # The decision must not find its own typos among the known ones.
        build_spellings(self._given.counted, self._given.labelled_for_rankers, target)

    @cached_property
    def _ngram_examples(self) -> list[Example]:
        given = self._given
        return [*given.labelled_for_rankers, *given.prose(_NGRAM_PROSE, given.for_rankers)]

    def _train_ngram_screen(self, target: Path) -> None:
        examples, tables = self._ngram_examples[::4], self._given.practice
        cheap = skim(propose(Sheet([each.typed for each in examples[:100]], tables)))
        rows = collect(examples, tables, ngram.examine)
        rankers.train(rows, examples, _NGRAM_SCREEN, target, shown=cheap)

    def _train_ngram(self, target: Path) -> None:
        examine = partial(ngram.examine, screen=Ranker(self._given.found(ngram.SCREEN)))
        rows = collect(self._ngram_examples, self._given.practice, examine)
        rankers.train(rows, self._ngram_examples, _NGRAM, target)

    def _tune_bert(self, target: Path) -> None:
        import torch

        from training import tuning
        from training.exam import Exam
        from training.tunable_bert import TunableBert

        torch.manual_seed(_SEED)
        given = self._given
        model = TunableBert(CHECKPOINT, given.published)
        vocabulary = Vocabulary(CHECKPOINT, given.published, given.practice.alphabet)
        examples = given.prose(_TUNING_PROSE, given.for_practice)
        exam = Exam([each for each in given.labelled if each.source in MENDED], vocabulary)
        tuning.tune(model, examples, exam, vocabulary, round(given.share * _TUNING_STEPS), target)

    def _convert_bert(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        convert(CHECKPOINT, self._given.published, self._given.found(_TRAINED.adapter), folder)

    @cached_property
    def _bert_examples(self) -> list[Example]:
        given = self._given
        # BERT's passes are dear, and the learners' essays count for little.
        labelled = (e for e in given.labelled_for_rankers if e.source != "sighan" or e.fold(7) < 2)
        return [*labelled, *given.prose(_BERT_PROSE, given.for_rankers)]

    def _train_screen(self, target: Path) -> None:
        examples = self._bert_examples[::3]
        plain_pass = partial(bert.PlainPass.of, network=self._given.network)
        rows = collect(examples, self._given.practice, lambda sheet: plain_pass(sheet).propose())
        rankers.train(rows, examples, _SCREEN, target)

    def _train_bert(self, target: Path) -> None:
        given = self._given
        examples = [*self._bert_examples, *false_alarms(given.for_rankers, given.ngram)]
        plain_pass = partial(bert.PlainPass.of, network=given.network)
        screen = Ranker(given.found(_TRAINED.screen))
        rows = collect(
            examples, given.practice, lambda sheet: plain_pass(sheet).verify(screen, _SCREENED)
        )
        rankers.train(rows, examples, _BERT, target)

    @cached_property
    def _verdicts(self) -> gate.Verdicts:
        given = self._given
        real = [each for each in given.labelled if each.is_kept_back and each.edits]
        examiner = bert.Examiner(given.practice, given.network, given.found(_TRAINED.ranker).parent)
        return gate.judge(
            [*real, *given.prose(_GATE_PROSE, given.kept_back)], given.ngram, examiner
        )

    def _train_gate(self, stage: int, target: Path) -> None:
        gate.fit(self._verdicts, stage, target)

    def _decide(self, model: ModelName, target: Path) -> None:
        given = self._given
        drafts = make_drafts(given.data, given.practice, given.share, _SEED) + register_drafts()
        suspects = decision.score(drafts, Scorer(self._model(model)))
        weights = decision.fit(drafts, make_cases(drafts, suspects, _SEED))
        target.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8", newline="\n")

    def _model(self, model: ModelName) -> EditScorer:
        given = self._given
        if model == "ngram":
            return given.ngram
        converted, folder = given.work / CONVERTED, given.found(_TRAINED.ranker).parent
        return bert.BertModel(given.practice, folder, 1, converted if converted.exists() else None)
