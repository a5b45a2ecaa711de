"""The gate spares BERT most sound sentences, and changes nothing for those that it lets through."""

import pytest

from benchmarks.sets import Sets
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
    ungated = Examiner(tables, network, data_folder())(sentences)
    gated = BertModel(tables, data_folder(), 1)(skeletons)
    assert sum(map(bool, gated)) > 20
    assert all(scored in ({}, whole) for scored, whole in zip(gated, ungated, strict=True))
