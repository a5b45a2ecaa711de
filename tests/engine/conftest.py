import re

import pytest

from engine import Checker

_MARK = re.compile(r"\[(\w+)→(\w+)\]")


@pytest.fixture(scope="session", params=["ngram", "bert"])
def checker(request):
    if request.param == "bert":
        request.getfixturevalue("bert")
    return Checker(model=request.param)


@pytest.fixture
def check(checker):
    """`check("我们[因该→应该]出发")` expects exactly the marked findings, and returns them."""

    def run(marked):
        source = shown = _MARK.sub(r"\1", marked)
        findings = checker.check(source)
        for each in reversed(findings):
            shown = f"{shown[: each.start]}[{each.text}→{each.suggestions[0]}]{shown[each.end :]}"
        assert shown == marked
        return findings

    return run
