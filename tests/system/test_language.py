import ast
import locale
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from zhtypo.system import language
from zhtypo.system.problems import Problem

ROOT = Path(__file__).parents[2]
CATALOGUES = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in (ROOT / "engine/system/zh").glob("*.toml")
}
OURS = {k: v for name, each in CATALOGUES.items() if name != "argparse" for k, v in each.items()}


@pytest.fixture(scope="module")
def calls():
    """Each call of `tr`, with its place."""
    return [
        (f"{path.relative_to(ROOT)}:{node.lineno}", node)
        for folder in ("engine", "server")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "tr"
    ]


def placeholders(template):
    return {tuple(field) for _, *field in Formatter().parse(template) if field[0] is not None}


def test_every_message_is_a_literal_and_is_given_its_values(calls):
    for place, call in calls:
        assert isinstance(call.args[0], ast.Constant), place
        given = {each.arg for each in call.keywords}
        # With no values, the template comes back as it is. None stands for `**values`.
        if given and None not in given:
            assert given == {name for name, *_ in placeholders(call.args[0].value)}, place


def test_no_translation_is_missing_or_unused(calls):
    messages = {getattr(call.args[0], "value", place) for place, call in calls}
    assert messages - OURS.keys() == set(), "missing"
    assert OURS.keys() - messages == set(), "unused"


def test_no_message_is_translated_twice():
    counts = Counter(key for each in CATALOGUES.values() for key in each)
    assert [key for key, count in counts.items() if count > 1] == []


def test_translations_keep_their_placeholders():
    assert [key for key in OURS if placeholders(key) != placeholders(OURS[key])] == []
    percent = re.compile(r"%(?:\(\w+\))?[rs]")
    for english, chinese in CATALOGUES["argparse"].items():
        assert sorted(percent.findall(english)) == sorted(percent.findall(chinese))


@pytest.mark.parametrize(
    ("variables", "system", "shown"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "C", "甲：乙"),
        ({"LC_MESSAGES": "zh_TW.Big5", "LANG": "en_US"}, "C", "甲：乙"),
        ({"LC_ALL": "C", "LANG": "zh_CN.UTF-8"}, "C", "甲: 乙"),
        ({"LANGUAGE": "zh_CN:en", "LC_ALL": "en_US"}, "C", "甲：乙"),
        ({}, "Chinese (Simplified)_China.936", "甲：乙"),
        ({"LANGUAGE": "en"}, "Chinese (Simplified)_China.936", "甲: 乙"),
        ({}, "English_United States.1252", "甲: 乙"),
    ],
)
def test_the_variables_choose_the_language_and_then_the_system(
    monkeypatch, variables, system, shown
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "setlocale", lambda _: system)
    monkeypatch.setattr(language, "_always_chinese", False)
    assert str(Problem("甲", "乙")) == shown
    language.speak_chinese()
    assert str(Problem("甲", "乙")) == "甲：乙"
