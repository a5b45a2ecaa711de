"""Keeps every test, and every process that one starts, away from the user's own files."""

import pytest

from engine.bert import store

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
