"""The quick ways to work on a whole sheet give what the plain ones would."""

from statistics import median_high

import numpy as np
import pytest

from zhtypo.models.candidates import Candidates
from zhtypo.models.proposals import GUESSED, best_of, joins, propose
from zhtypo.models.sheet import Sheet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables
from zhtypo.text.skeleton import skeleton_of


@pytest.fixture
def sheet():
    texts = ["我们因该早点出发。", "好的", "用 git 提交代玛之前，先运行的的测试", "龘靐齉爩"]
    return Sheet(list(map(skeleton_of, texts)), Tables.load(data_folder()))


def test_medians(sheet):
    values = np.random.default_rng(0).integers(0, 9, len(sheet.text))
    parts = (values[a : a + n] for a, n in zip(sheet.firsts, sheet.lengths, strict=True))
    assert sheet.medians(values).tolist() == list(map(median_high, parts))


def test_joins(sheet):
    confusions, gaps = sheet.tables.confusions, sheet.inside
    left, right = (confusions.clip(sheet.ids[gaps + i, None]) for i in (-1, 0))
    guessed = np.arange(GUESSED.start, GUESSED.stop)
    assert (joins(sheet, gaps) == confusions.cost(left, guessed, right)).all()


def test_best_of():
    rows, columns = best_of(np.array([[1, 5, 3, 5], [0, 0, 0, 0], [0, 0, 2, 1]]), 1, 2)
    assert (rows.tolist(), columns.tolist()) == ([0, 0, 2], [1, 3, 2])


def test_a_part_keeps_the_gains_of_its_own_edits(sheet):
    proposed = propose(sheet)
    assert len(proposed) > 2
    assert (proposed.gains == Candidates(sheet, proposed.keys).gains).all()
