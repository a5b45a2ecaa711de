"""The gate spares BERT most sound sentences, and changes nothing for those that it lets through."""

import pytest

from benchmarks.sets import Sets
from tests.models.skimmed import GATED, LONG
from zhtypo import Checker
from zhtypo.models.bert import model
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.gate import Gate
from zhtypo.models.bert.model import BertModel, Examiner
from zhtypo.models.bert.network import Network
from zhtypo.models.bert.passes import begin_plain
from zhtypo.models.ngram import NgramModel
from zhtypo.models.sheet import Sheet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables
from zhtypo.text.skeleton import skeleton_of
from zhtypo.thresholds import SKIMMED


@pytest.fixture(scope="module")
def tables():
    return Tables.load(data_folder())


@pytest.fixture(scope="module")
def network(bert, tables):
    return Network(CHECKPOINT, bert, tables.alphabet)


@pytest.fixture
def rows(tmp_path):
    return Sets.read(tmp_path).labelled["short-text"]


def test_it_stops_most_sound_text_and_hardly_a_typo(tables, network, rows):
    gate = Gate(NgramModel(tables, data_folder()), network, data_folder())

    def share_passed(texts):
        return len(gate(Sheet(list(map(skeleton_of, texts)), tables))) / len(texts)

    assert share_passed([row.source for row in rows if row.source != row.target]) > 0.95
    assert share_passed([row.target for row in rows]) < 0.5
    assert share_passed(["如果你想了解更多信息，请参阅以下文档。"]) == 0


def test_a_sentence_that_passes_is_scored_as_without_it(tables, network, rows):
    skeletons = [skeleton_of(row.source) for row in rows[::5]]
    sentences = list(zip(skeletons, begin_plain(skeletons, network), strict=True))
    ungated = Examiner(tables, network, data_folder())(sentences, model._SKIMMED)
    gated = BertModel(tables, data_folder(), 1).skim(skeletons)
    assert sum(map(bool, gated)) > 20
    assert all(scored in ({}, whole) for scored, whole in zip(gated, ungated, strict=True))


@pytest.mark.parametrize(
    ("settings", "length", "scorer"),
    [
        ({"model": "bert"}, SKIMMED - 1, "bert"),
        ({"model": "bert"}, SKIMMED, "bert-skim"),
        ({"model": "bert", "sensitivity": "high"}, SKIMMED, "bert"),
        ({"model": "ngram"}, SKIMMED, "ngram"),
    ],
)
def test_only_a_long_text_is_skimmed(settings, length, scorer):
    assert Checker(**settings).scorer(["字" * (length - 5), "字" * 5]) == scorer


def test_what_is_remembered_of_a_skimmed_text_does_not_serve_a_short_one(bert):
    checker = Checker(model="bert")
    long, short = map(checker.check, (LONG, GATED))
    assert (long, [each.text for each in short]) == ([], ["及其"])
    assert list(checker.check_many([LONG, GATED] * 3)) == [long, short] * 3
