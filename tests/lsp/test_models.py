"""Fetching `bert` while `ngram` serves, from a hub on the loopback interface."""

import psutil
import pytest
from lsprotocol import types

from tests.lsp.client import BY_MODEL, until
from tests.models.install.hub import Fault, Hub, refusing_url
from tests.models.skimmed import LONG
from zhtypo.models.bert.install import store

TEXT = "请按装驱动。"
FLAGGED = ["按装→安装 @0:1-3"]
AUTO = BY_MODEL | {"model": "auto"}


@pytest.fixture
def fetch_from(tmp_path, monkeypatch):
    """Gives the server an empty store, and a hub."""

    def fetch_from(url):
        monkeypatch.setenv("ZHTYPO_MODEL_DIR", str(tmp_path / "models"))
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.delenv("ZHTYPO_MODEL_SOURCE", raising=False)

    return fetch_from


@pytest.fixture
def hub(bert, fetch_from):
    with Hub(store.download_folder()) as hub:
        fetch_from(hub.url)
        yield hub


def states(client):
    return list(dict.fromkeys((each.model, each.state) for each in client.statuses))


async def test_ngram_serves_until_bert_is_ready(start, hub, project):
    hub.faults["model.safetensors"] = [Fault(stall_after=1 << 20)] * 20
    client = await start(options=AUTO)
    buffer = client.open(project(), TEXT)
    assert await buffer.squiggles() == FLAGGED
    hub.faults.clear()
    hub.closing.set()  # It hangs up, and the download goes on from there.
    await until(lambda: client.statuses[-1].model == "bert")
    assert await client.checked() == 2
    assert all(found == FLAGGED for _, found in buffer.history)
    assert states(client) == [("ngram", "downloading"), ("bert", "ready")]
    reports = await client.progress()
    assert (reports[0].cancellable, reports[-2].percentage) == (True, 100)
    assert client.messages == []


@pytest.mark.parametrize("by_setting", [False, True])
async def test_the_download_can_be_stopped(start, hub, project, by_setting):
    hub.faults["model.safetensors"] = [Fault(stall_after=1 << 20)] * 20
    client = await start(options=AUTO)
    buffer = client.open(project(), TEXT)
    await until(lambda: any(client.progress_reports.values()))
    ((token, reports),) = client.progress_reports.items()
    if by_setting:
        client.configure(model="ngram")
    else:
        client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await until(lambda: reports[-1].kind == "end")
    assert await buffer.squiggles() == FLAGGED
    assert states(client)[1:] == [("ngram", "ready" if by_setting else "unavailable")]
    assert (len(client.progress_reports), client.messages) == (1, [])


async def test_with_no_network_it_says_so_once(start, fetch_from, project):
    with refusing_url() as url:
        fetch_from(url)
        client = await start(options=AUTO)
        client.open(project(), TEXT)
        await until(lambda: client.statuses and client.statuses[-1].state == "unavailable")
        assert await client.open(project(name="b.txt"), TEXT).squiggles() == FLAGGED
    (told,) = client.messages
    assert "HF_ENDPOINT" in told.message
    assert client.statuses[-1].message in told.message


async def test_nothing_is_loaded_or_fetched_for_text_without_chinese(start, fetch_from, tmp_path):
    def has_model():
        return any("kenlm" in each.path for each in psutil.Process(client.pid).memory_maps())

    with Hub(tmp_path) as hub:
        fetch_from(hub.url)
        client = await start(options=AUTO)
        assert await client.open(tmp_path / "a.md", "Hello.").squiggles() == []
        assert await client.open(tmp_path / "b.md", "`按装`", "markdown").squiggles() == []
        assert (client.statuses, has_model()) == ([], False)
        client.configure(model="ngram")
        assert await client.open(tmp_path / "c.md", TEXT).squiggles() == FLAGGED
        assert (states(client), has_model(), hub.requests) == ([("ngram", "ready")], True, [])


async def test_a_text_that_is_cut_short_is_no_longer_skimmed(start, bert, project):
    client = await start(options=BY_MODEL | {"model": "bert"})
    buffer = client.open(project(), LONG)
    await until(lambda: client.statuses and client.statuses[-1].model == "bert")
    assert await buffer.squiggles() == []
    rest = types.Range(types.Position(2, 0), types.Position(LONG.count("\n"), 0))
    buffer.change((rest, ""))
    assert await buffer.squiggles() == ["及其→极其 @0:4-6"]
