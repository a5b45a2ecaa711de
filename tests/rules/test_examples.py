"""Each rule's own examples, and the pages that are made from the rules."""

import re
from pathlib import Path

import pytest

from zhtypo import Checker
from zhtypo.cli.rules import manual
from zhtypo.rules import all_rules

MARK = re.compile(r"\[([^\[\]→]+)→([^\[\]→]*)\]")
RULES = all_rules().values()


def marked(rule, text, request):
    """`text`, with the rule's findings marked."""
    # Only the better model is held to finding each kind of typo.
    model = "bert" if "/" not in rule.id and request.getfixturevalue("bert") else "ngram"
    checker = Checker(model=model, select=[rule.id], **rule.example_settings)
    for each in reversed(checker.check(text)):
        assert re.search("[\u4e00-\u9fff]", each.message)
        fix = each.suggestions[0] if each.suggestions else "?"
        label = "" if each.rule == rule.id else each.rule
        text = f"{text[: each.start]}[{label}{each.text}→{fix}]{text[each.end :]}"
    return text


@pytest.mark.parametrize("rule", RULES, ids=list(all_rules()))
def test_a_rule_finds_what_it_marks_and_leaves_what_is_sound(rule, request):
    assert rule.wrong and rule.sound and all(map(MARK.search, rule.wrong))
    for example in (*rule.wrong, *rule.sound):
        assert marked(rule, MARK.sub(r"\1", example), request) == example


def test_the_manual_is_up_to_date():
    """scripts/generate rewrites it."""
    page = Path(__file__).parents[2] / "docs/rules.md"
    assert page.read_text("utf-8") == manual() + "\n"
