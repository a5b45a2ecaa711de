import pytest

from zhtypo import Checker, Severity
from zhtypo.config.settings import Settings
from zhtypo.findings import Suspect
from zhtypo.rules import Rule

TEXT = "请输入帐号。这个问題解决了，她打开了云山笔记。"
LISTS = {"model": "ngram", "replacements": {"帐号": "账号"}, "names": ["云杉笔记"]}
REPLACEMENT, MIXED, NAME = "term/replacement", "script/mixed", "term/name"


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({}, [REPLACEMENT, MIXED, NAME]),
        ({"select": ["term"]}, [REPLACEMENT, NAME]),
        ({"select": [NAME, "script"]}, [MIXED, NAME]),
        ({"ignore": ["term"]}, [MIXED]),
        ({"select": ["term"], "ignore": [NAME]}, [REPLACEMENT]),
        ({"select": [NAME], "ignore": ["term"]}, [NAME]),
        ({"severity": {NAME: "off"}}, [REPLACEMENT, MIXED]),
        ({"severity": {"term": "off", NAME: "hint"}}, [MIXED, NAME]),
        ({"severity": {"term": "off"}, "select": ["term"]}, [REPLACEMENT, NAME]),
    ],
)
def test_what_is_said_of_a_rule_counts_before_its_kind(settings, rules):
    assert [each.rule for each in Checker(**LISTS, **settings).check(TEXT)] == rules


def test_severity_comes_from_the_rule_then_its_kind():
    found = Checker(**LISTS, severity={"term": "error", NAME: "hint"}).check(TEXT)
    assert [each.severity for each in found] == [Severity.ERROR, Severity.WARNING, Severity.HINT]


def test_a_later_layer_can_select_what_an_earlier_one_ignores():
    assert Settings(ignore=("de", "swap")).overlaid({"select": ("de",)}).ignore == ("swap",)


def test_an_optional_rule_is_turned_on_only_by_its_id():
    rule = Rule("term/x", "", message="", wrong=(), sound=(), optional=True)
    off = [Settings(), Settings(select=("term",)), Settings(severity={"term": "error"})]
    on = [Settings(select=("term/x",)), Settings(severity={"term/x": "hint"})]
    assert list(map(rule.is_on, off + on)) == [False, False, False, True, True]


def test_an_unknown_rule_is_refused_with_the_nearest():
    with pytest.raises(ValueError, match="term/name"):
        Checker(ignore=["term/names"])


def decided(confidence, **settings):
    checker = Checker(model="ngram", **settings)
    suspect = Suspect(0, 2, ("职位",), "sound", confidence)
    return [each.severity for each in checker.decide(checker.read("值位共有七个。"), [(suspect,)])]


def test_sensitivity_cuts_estimates_off_and_confidence_sets_their_severity():
    assert (decided(0.7), decided(0.4), decided(0.2)) == (["warning"], ["info"], [])
    assert (decided(0.2, sensitivity="high"), decided(0.4, sensitivity="low")) == (["info"], [])
