import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from tests.models.install.hub import Fault, Hub
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import converted, store
from zhtypo.models.choice import model_at_hand

INSTALL = "from zhtypo.models.bert.install import store; store.install(patience=60)"


def start(program):
    return subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True)


def contents():
    return sorted(path.name for path in store.folder().iterdir() if path.is_dir())


def flip_a_byte(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        byte = file.read(1)[0]
        file.seek(-1, os.SEEK_CUR)
        file.write(bytes([byte ^ 1]))


def test_two_processes_take_over_from_a_killed_one(originals, monkeypatch):
    with Hub(originals, {CHECKPOINT.weights.name: [Fault(stall_after=5_000_000)]}) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url + "/")
        with start(INSTALL) as first:
            while store.downloaded_size() < 4_000_000 and first.poll() is None:
                time.sleep(0.02)
            first.kill()
        kept = store.downloaded_size() - CHECKPOINT.vocabulary.size
        assert store.installed() is None

        # Conversion's libraries, and so its memory, stay out of the process that asked for it.
        check = "; import sys; assert not {'onnx', 'numpy'} & set(sys.modules)"
        with start(INSTALL + check) as one, start(INSTALL + check) as two:
            assert (one.communicate()[1], two.communicate()[1]) == ("", "")
    assert hub.requests == [
        (CHECKPOINT.vocabulary.name, 0),
        (CHECKPOINT.weights.name, 0),
        (CHECKPOINT.weights.name, kept),
    ]
    assert contents() == ["download", store.installed().name]


def test_a_cancelled_install_goes_on_where_it_stopped(originals, monkeypatch):
    seen = []

    def progress(done, total):
        assert total == CHECKPOINT.download_size
        seen.append(done)

    with Hub(originals) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        with pytest.raises(store.InstallCancelled):
            store.install(progress, lambda: store.downloaded_size() > 1_000_000)
        kept = store.downloaded_size() - CHECKPOINT.vocabulary.size
        with pytest.raises(store.InstallCancelled):
            store.install(
                progress, lambda: len(contents()) > 1 and seen[-1] == CHECKPOINT.download_size
            )
    assert hub.requests[1:] == [(CHECKPOINT.weights.name, 0), (CHECKPOINT.weights.name, kept)]
    assert seen == sorted(seen)
    assert contents() == ["download"]
    assert store.installed() is None


def test_waiting_for_another_process_shows_its_progress_and_can_be_cancelled():
    from filelock import FileLock

    store.download_folder().mkdir(parents=True)
    (store.download_folder() / CHECKPOINT.weights.name).write_bytes(bytes(1234))
    seen = []
    with FileLock(store.folder() / "lock"), pytest.raises(store.InstallCancelled):
        store.install(lambda done, total: seen.append(done), lambda: bool(seen))
    assert seen == [1234]


def test_a_damaged_model_is_converted_again_with_no_network(bert, originals):
    shutil.copytree(originals, store.download_folder())
    ready = shutil.copytree(bert, store.folder() / bert.name)
    (store.folder() / "converting-abandoned").mkdir()
    flip_a_byte(ready / "upper.onnx")
    assert store.installed() is None
    assert store.install() == ready == store.installed()
    assert (ready / "upper.onnx").read_bytes() == (bert / "upper.onnx").read_bytes()
    assert contents() == ["download", ready.name]


@pytest.mark.parametrize("name", ["upper.onnx", "vocab.txt", "crc32"])
@pytest.mark.parametrize("damage", [flip_a_byte, os.remove, lambda path: os.truncate(path, 5)])
def test_any_damage_is_noticed(bert, name, damage):
    ready = shutil.copytree(bert, store.folder() / bert.name)
    assert store.installed() == ready
    damage(ready / name)
    assert store.installed() is None


def test_an_unchanged_model_is_read_once_a_day(bert, monkeypatch):
    ready = shutil.copytree(bert, store.folder() / bert.name)
    (ready / ".DS_Store").touch()
    assert store.installed() == ready
    # As if its bytes had rotted, which changes neither size nor time.
    monkeypatch.setattr(converted, "_crc32", lambda path: 0)
    assert store.installed() == ready
    monkeypatch.setattr(converted, "date", SimpleNamespace(today=lambda: "tomorrow"))
    assert store.installed() is None


def test_the_first_releases_download_serves_the_library_with_no_network(originals, monkeypatch):
    """Spelled out as that release wrote it."""
    kept = store.folder().parent / "bert-base-chinese-8f23c25b"
    (kept / "int8-v5-19735b15").mkdir(parents=True)
    shutil.copytree(originals, kept / "download")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert store.installed() is None
    assert model_at_hand("auto") == "bert"
    assert store.installed().parent == kept


def test_another_format_is_not_loaded(bert, monkeypatch):
    shutil.copytree(bert, store.folder() / bert.name)
    monkeypatch.setattr(store, "version", lambda: "next")
    assert store.installed() is None


def test_a_local_folder_must_hold_the_pinned_files(originals, tmp_path):
    shutil.copy(originals / CHECKPOINT.vocabulary.name, tmp_path)
    with pytest.raises(store.ModelUnavailable, match=r"model\.safetensors is missing"):
        store.install(origin=tmp_path)
    (tmp_path / CHECKPOINT.weights.name).write_text("a Git LFS pointer")
    with pytest.raises(store.ModelUnavailable, match=r"model\.safetensors is not the file"):
        store.install(origin=tmp_path)


def test_too_little_space_is_found_before_downloading(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=500_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(store.ModelUnavailable, match=r"needs 662 MB .* 500 MB is free"):
        store.install()


@pytest.mark.skipif(sys.platform == "win32", reason="needs setrlimit")
@pytest.mark.parametrize("stage", ["download", "conversion"])
def test_a_disk_that_fills_up_leaves_no_half_model(originals, monkeypatch, stage):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2**22, 2**22)); "
    with Hub(originals) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        if stage == "conversion":
            monkeypatch.setenv("ZHTYPO_MODEL_SOURCE", str(originals))
        with start(limit + INSTALL) as process:
            last_line = process.communicate()[1].splitlines()[-1]
    assert "ModelUnavailable: cannot install the model in" in last_line
    assert {"download": "File too large", "conversion": "No space left"}[stage] in last_line
    assert contents() == (["download"] if stage == "download" else [])


def test_a_store_that_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ZHTYPO_MODEL_DIR", str(tmp_path / "file"))
    assert store.installed() is None
    with pytest.raises(store.ModelUnavailable, match="cannot install the model in"):
        store.install()


def test_offline_mode_asks_nobody(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with Hub(tmp_path) as hub, pytest.raises(store.ModelUnavailable, match="HF_HUB_OFFLINE"):
        store.install(origin=hub.url)
    assert hub.requests == []


def test_a_mirrors_password_is_not_shown():
    with pytest.raises(store.ModelUnavailable, match=r"from http://127\.0\.0\.1") as caught:
        store.install(origin=store.source().replace("//", "//name:secret@"))
    assert "secret" not in str(caught.value)
