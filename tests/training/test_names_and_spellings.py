"""What the name tagger learns from, and which spellings count as accepted."""

import random

from training.corpus import Line
from training.labelled import Example
from training.name_roles import label_by_spans, mistype
from training.named import Named
from training.spellings import build_spellings
from zhtypo.text.skeleton import skeleton_of


def test_the_ordinary_words_of_a_name_have_a_role_of_their_own():
    named = Named("2020年王小峻加入岚杉技术公司。", ((5, 8, "PER"), (10, 16, "ORG")))
    assert "".join(roles for _, roles, _ in label_by_spans(named)) == "OOSGGOOBBWWWWO"


def test_typos_are_planted_outside_names():
    texts = {mistype("王小峻来了", "SGGOO", random.Random(seed)) for seed in range(200)}
    assert len(texts) > 1
    assert {text[:3] for text in texts} == {"王小峻"}


def test_a_variant_is_accepted_only_in_the_script_whose_edited_prose_uses_it(tmp_path):
    lines = [Line("official--laws-hant", False, 1, "平面上的座标。", "")] * 5
    lines += [Line("tech--blog", False, 1, "开始布署。", "")] * 50
    build_spellings(lines, [], tmp_path / "table")
    rows = map(str.split, (tmp_path / "table").read_text(encoding="utf-8").splitlines())
    marks = {(written, other): mark for written, other, mark in rows}
    assert marks["座标", "坐标"].strip("!*") == "T"
    assert marks["布署", "部署"] == "!*"


def test_a_typo_is_not_a_known_misspelling_if_edited_prose_often_means_it(tmp_path):
    pairs = [("请是用工具", "请使用工具"), ("请按装工具", "请安装工具")]
    labelled = [Example("docs-typos", *map(skeleton_of, pair), []) for pair in pairs]
    lines = [Line("official--laws", False, 1, "这是用来装水的。", "")] * 120
    build_spellings(lines, labelled, tmp_path / "table")
    rows = (tmp_path / "table").read_text(encoding="utf-8").splitlines()
    assert [row.split()[0] for row in rows if row.startswith(("是用 ", "按装 "))] == ["按装"]
