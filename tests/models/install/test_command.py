import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.models.install.hub import Fault, Hub
from zhtypo.cli import model
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store

TYPO = "请先按装软件，然后重新启动电脑。"


def zhtypo(*arguments, cwd=None):
    command = [Path(sys.executable).with_name("zhtypo"), *arguments]
    return subprocess.run(command, input=TYPO, capture_output=True, encoding="utf-8", cwd=cwd)


def test_install_from_a_folder_runs_nothing_from_the_current_one(originals, tmp_path):
    (tmp_path / "zhtypo.py").write_text("raise SystemExit('the wrong zhtypo')")
    assert "bert    not installed (0 of 412 MB" in zhtypo("model", "status").stdout
    result = zhtypo("model", "install", "--from", originals, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert f"bert    ready in {store.installed()}" in result.stdout
    assert not store.download_folder().exists()


def test_auto_fetches_with_progress(originals, monkeypatch, capsys):
    with Hub(originals) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        assert model.resolve_model("auto") == "bert"
    out, err = capsys.readouterr()
    assert out == ""
    assert err.index("downloading") < err.index("412M/412M") < err.index("converting")
    assert model.resolve_model("auto") == "bert"
    assert capsys.readouterr() == ("", "")


def test_with_no_network_auto_says_so_once_and_checks():
    result = zhtypo("check", "-")
    assert result.returncode == 1
    assert "安装" in result.stdout
    assert result.stderr.count("cannot download the model") == 1


@pytest.mark.parametrize("arguments", [("check", "--model", "bert", "-"), ("model", "install")])
def test_with_no_network_bert_fails_clearly(arguments):
    result = zhtypo(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot download the model from http://127.0.0.1" in result.stderr
    assert "HF_ENDPOINT" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_chinese_locale_gets_chinese_messages(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert "bert    未安装（共 412 MB，已下载 0 MB" in zhtypo("model", "status").stdout
    said = zhtypo("check", "-").stderr
    assert "本次改用 ngram 模型。无法从 http://127.0.0.1" in said
    assert "可运行 `zhtypo model install` 重试" in said


def test_ngram_leaves_the_store_alone():
    assert model.resolve_model("ngram") == "ngram"
    assert not store.folder().exists()


def test_auto_does_not_wait_for_a_silent_hub_on_every_run(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(store, "PATIENCE", 1)
    monkeypatch.setattr(model, "_COSTLY_SECONDS", 0.5)
    faults = {CHECKPOINT.vocabulary.name: [Fault(silent=True), *[Fault(status=403)] * 3]}
    with Hub(tmp_path, faults) as hub:

        def requests_after_auto():
            assert model.resolve_model("auto") == "ngram"
            assert capsys.readouterr().err.count("\n") == 1
            return len(hub.requests)

        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        assert [requests_after_auto(), requests_after_auto()] == [1, 1]
        with pytest.raises(store.ModelUnavailable, match="HTTP 403"):
            model.resolve_model("bert")
        monkeypatch.setenv("HF_ENDPOINT", f"{hub.url}/mirror")
        assert requests_after_auto() == 3
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        os.utime(store.folder() / "failed", (0, 0))
        assert requests_after_auto() == 4
