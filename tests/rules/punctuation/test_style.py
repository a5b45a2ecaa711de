"""What the settings, and a document's own habits, make of punctuation."""

import re

import pytest

from tests.rules.punctuation.marks import check, fixed, marked
from zhtypo.rules import all_rules


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("先运行 make ，再看结果。", "space-by-mark"),
        ('请点击"确定"按钮。', "straight-quotes"),
        ("請攜帶證件(正本)到場。", "width"),
    ],
)
def test_a_habit_is_style_unless_its_rule_is_named(sentence, rule):
    assert check(sentence, "a.md")
    document = "\n\n".join([sentence] * 10)
    assert not check(document, "a.md")
    assert len(check(document, "a.md", severity={f"punctuation/{rule}": "info"})) >= 10


@pytest.mark.parametrize(
    ("options", "source", "expected"),
    [
        ({"spacing": "always"}, "用Python写了3个CLI。", "用 Python 写了 3 个 CLI。"),
        ({"spacing": "always"}, "**用**Git，发来第3版logo草图.png。", None),
        ({"spacing": "never"}, "用 Python 写了 3 个。", "用Python写了3个。"),
        ({"spacing": "never"}, "## 1.2 概述\n\n图 3 产量", "## 1.2 概述\n\n图3 产量"),
        ({"spacing": "consistent"}, "用 Go 和 C 写了3个CLI。", "用 Go 和 C 写了3个 CLI。"),
        ({"spacing": "consistent"}, "用Go和C写了 CLI。", "用Go和C写了CLI。"),
        ({}, "用 Go和C 写了「三」个“工具”。", None),
    ],
)
def test_spacing_follows_the_setting(options, source, expected):
    assert fixed(source, **options) == (expected or source)


@pytest.mark.parametrize(
    ("style", "example"),
    [
        ("corner", "他问：⟦“→「⟧⟦‘→『⟧社恐⟦’→』⟧是什么？⟦”→」⟧It’s fine。"),
        ("curly", "他问：⟦「→“⟧⟦『→‘⟧社恐⟦』→’⟧是什么？⟦」→”⟧"),
        ("corner", '大家叫他⟦"→「⟧老黄牛⟦"→」⟧。'),
    ],
)
def test_quotes_follow_the_setting(style, example):
    assert marked(example, quotes=style) == example


def test_the_softer_provisions_are_off_by_default():
    for rule in all_rules().values():
        if rule.optional and rule.kind == "punctuation":
            assert not check(re.sub(r"\[(.*?)→.*?\]", r"\1", rule.wrong[0])), rule.id
