"""Going on to the mirror. Both it and the hub are servers on the loopback interface."""

import shutil

import pytest

from tests.models.install.hub import Fault, Hub
from zhtypo.cli import model
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import converted, store


@pytest.fixture
def mirror(originals, monkeypatch):
    """No source is set, and the hub refuses. Conversion is tested elsewhere."""
    monkeypatch.delenv("HF_ENDPOINT")
    monkeypatch.setattr(converted, "make", lambda *_: None)
    with Hub(originals) as mirror:
        monkeypatch.setattr(store, "MIRROR", mirror.url)
        yield mirror


def test_the_command_goes_on_to_the_mirror_and_says_so(mirror, bert, monkeypatch, capsys):
    monkeypatch.setattr(converted, "make", lambda _, folder, __: shutil.copytree(bert, folder))
    assert model.resolve_model("auto") == "bert"
    assert CHECKPOINT.weights.matches(store.download_folder() / CHECKPOINT.weights.name)
    said = capsys.readouterr().err.splitlines()[0]
    assert f"from {store.HUB}" in said
    assert said.endswith(f"trying the mirror {mirror.url}")


def test_the_mirror_sends_only_what_the_hub_did_not(mirror, originals, monkeypatch, caplog):
    faults = {CHECKPOINT.weights.name: [Fault(drop_after=1000), *[Fault(reset=True)] * 5]}
    with Hub(originals, faults) as hub:
        monkeypatch.setattr(store, "HUB", hub.url)
        store.install()
    assert mirror.requests == [(CHECKPOINT.weights.name, 1000)]
    assert f"trying the mirror {mirror.url}" in caplog.text


@pytest.mark.parametrize("fault", [Fault(silent=True), Fault(status=451), Fault(body=b"Blocked")])
def test_when_both_fail_both_are_named(mirror, originals, monkeypatch, fault):
    mirror.faults[CHECKPOINT.vocabulary.name] = [Fault(body=bytes(CHECKPOINT.vocabulary.size))]
    with Hub(originals, {CHECKPOINT.vocabulary.name: [fault]}) as hub:
        monkeypatch.setattr(store, "HUB", hub.url)
        with pytest.raises(store.ModelUnavailable, match=f"{hub.url}: .*{mirror.url}: .*checksum"):
            store.install(patience=2)


def test_the_mirror_is_not_asked_while_the_hub_answers(mirror, originals, monkeypatch):
    with Hub(originals, {CHECKPOINT.vocabulary.name: [Fault(status=503)]}) as hub:
        monkeypatch.setattr(store, "HUB", hub.url)
        with pytest.raises(store.InstallCancelled):
            store.install(cancelled=lambda: store.downloaded_size() > 1_000_000)
    assert mirror.requests == []


@pytest.mark.parametrize("variable", ["HF_ENDPOINT", "ZHTYPO_MODEL_SOURCE", "HF_HUB_OFFLINE"])
def test_a_users_choice_rules_the_mirror_out(mirror, monkeypatch, tmp_path, caplog, variable):
    values = {"HF_ENDPOINT": store.HUB, "ZHTYPO_MODEL_SOURCE": tmp_path, "HF_HUB_OFFLINE": 1}
    monkeypatch.setenv(variable, str(values[variable]))
    with pytest.raises(store.ModelUnavailable):
        store.install()
    assert (mirror.requests, caplog.text) == ([], "")
