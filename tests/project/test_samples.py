"""A project as zhtypo 0.1.0 left it, whose baseline that release wrote. Never edit the samples."""

import shutil
from pathlib import Path

import pytest

from zhtypo import Settings
from zhtypo.__main__ import main
from zhtypo.config.wordlists import WordLists
from zhtypo.project.projects import Projects


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = shutil.copytree(Path(__file__).with_name("samples") / "0.1.0", tmp_path / "project")
    monkeypatch.chdir(root)
    return root


def test_the_config_opens_whole(root):
    def lists(*names):
        return tuple(str(root / "lists" / name) for name in names)

    project = Projects().for_path(root / "docs/a.md")
    assert project.problems == ()
    assert project.settings == Settings(
        model="ngram",
        sensitivity="low",
        script="simplified",
        strings=False,
        include=("docs/",),
        exclude=("draft*",),
        words=("灰度",),
        word_files=(
            str(root / ".zhtypo-words.txt"),
            *lists("jieba.txt", "hanlp.txt", "hanlp.csv", "big5.txt"),
        ),
        names=("云杉笔记",),
        name_files=lists("names.txt"),
        replacements={"帐号": "账号"},
        replacement_files=lists("pycorrector.txt"),
        fail_on="hint",
        delay=350,
        severity={"sound": "error", "shape": "warning", "de": "off", "extra": "info"}
        | {"missing": "hint", "swap": "info", "script": "warning", "term": "error"},
    )


def test_the_lists_open_whole(root):
    words = "灰度 幂等 熔断 云原生 边车 限流 服务网格 压测 軟體 伺服器 栖桐里"
    assert Projects().for_path(root / "docs/a.md").terms.lists == WordLists(
        frozenset(words.split()),
        frozenset({"云杉笔记", "远岚数据平台"}),
        {"帐号": ("账号",), "伊妹儿": ("电子邮件",), "的士": ("出租车", "计程车")},
    )


def test_the_baseline_accepts_its_findings_and_is_written_the_same(root, capsys):
    baseline = root / ".zhtypo-baseline.jsonl"
    before = baseline.read_bytes()
    assert main(["check"]) == 0
    assert "no findings, 10 accepted in the baseline" in capsys.readouterr().err
    baseline.unlink()
    assert main(["check", "--write-baseline"]) == 0
    assert baseline.read_bytes() == before
