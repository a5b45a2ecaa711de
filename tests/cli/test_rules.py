"""Choosing rules and their severities, by flag and by config."""

import pytest

from zhtypo.__main__ import main
from zhtypo.rules import all_rules

TEXT = "请打开这个\u2f42件。请输入帐号。请使用云山笔记。"
RADICAL, REPLACEMENT, NAME = "shape/radical", "term/replacement", "term/name"


@pytest.fixture
def found(write, check):
    def found(flags="", config=""):
        lists = 'names = ["云杉笔记"]\nreplacement_files = ["style.txt"]'
        write("zhtypo.toml", f'model = "ngram"\n{lists}\n{config}')
        result = check("-", "--format", "json", *flags.split(), stdin=TEXT)
        assert result.status != 2, result.err
        return {row["rule"]: row["severity"] for row in result.rows}

    return found


@pytest.mark.parametrize(
    ("flags", "config", "rules"),
    [
        ("", "", [RADICAL, REPLACEMENT, NAME]),
        ("--select term", "", [REPLACEMENT, NAME]),
        ("--select shape/radical，term/name", "", [RADICAL, NAME]),
        ("--select shape --select term/name", "", [RADICAL, NAME]),
        ("--select term --ignore term/name", "", [REPLACEMENT]),
        ("--ignore shape/radical", 'ignore = ["term/replacement"]', [NAME]),
        ("--select term/name", 'ignore = ["term/name"]', [NAME]),
        ("--select shape", 'select = ["term"]', [RADICAL]),
        ("", '[severity]\n"term/replacement" = "off"', [RADICAL, NAME]),
    ],
)
def test_kinds_and_rules_are_selected_and_ignored(found, flags, config, rules):
    assert list(found(flags, config)) == rules


def test_a_rules_severity_counts_before_its_kinds(found):
    config = '[severity]\n"term/name" = "error"\nterm = "hint"'
    assert found("", config) == {RADICAL: "warning", REPLACEMENT: "hint", NAME: "error"}
    assert found("--severity term/name=info", config)[NAME] == "info"


def test_every_rule_is_listed_with_its_default(capsys):
    assert main(["rules"]) == 0
    rows = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines()]
    assert [(id, about) for id, _, about in rows] == [
        (rule.id, rule.summary) for rule in all_rules().values()
    ]
    assert {id: level for id, level, _ in rows}["de"] == "hint"
