"""Keeps every test, and every process that one starts, away from the user's own files."""

import re

import pytest

from zhtypo import Checker
from zhtypo.models.bert.install import store

_MARK = re.compile(r"\[(\w+)→(\w+)\]")
# Where platformdirs looks on Linux and macOS, and then on Windows.
USER_FOLDERS = (
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "WIN_PD_OVERRIDE_APPDATA",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)


def move_user_folders(patch, home):
    for name in USER_FOLDERS:
        patch.setenv(name, str(home / name.lower()))


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Covers fixtures wider than one test. Only the model store stays, to be fetched once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZHTYPO_MODEL_DIR", str(store.folder().parent))
        patch.setenv("LANGUAGE", "en")
        move_user_folders(patch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def home(session_home, tmp_path_factory, monkeypatch):
    """An empty user config and result cache for each test."""
    move_user_folders(monkeypatch, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def bert(session_home):
    """The folder of the real model, which is installed if need be."""
    return store.install(patience=300)


@pytest.fixture(scope="session", params=["ngram", "bert"])
def checker(request):
    if request.param == "bert":
        request.getfixturevalue("bert")
    return Checker(model=request.param)


@pytest.fixture
def expect(checker):
    """`expect("我们[因该→应该]出发")` expects exactly the marked misspellings, and returns them."""

    def run(marked):
        source = shown = _MARK.sub(r"\1", marked)
        findings = [each for each in checker.check(source) if each.kind.is_spelling]
        for each in reversed(findings):
            shown = f"{shown[: each.start]}[{each.text}→{each.suggestions[0]}]{shown[each.end :]}"
        assert shown == marked
        return findings

    return run
