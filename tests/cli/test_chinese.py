"""The command line under a Chinese locale."""

import re

import pytest
from wcwidth import wcswidth

from zhtypo.__main__ import main

TYPO = "请输入帐号。"
#: Two English words in a row. Flags, names and values stand alone, or follow the command's name.
ENGLISH = re.compile(r"(?<![-\w])(?!zhtypo|model)[A-Za-z][a-z]+ [a-z]{2,}", re.ASCII)


@pytest.fixture(autouse=True)
def chinese(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    monkeypatch.setenv("COLUMNS", "80")


@pytest.mark.parametrize(
    "command", ["", "check", "server", "model", "model install", "rules", "schema"]
)
def test_help_is_chinese_and_fits_the_terminal(capsys, command):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    shown = capsys.readouterr().out
    assert shown.startswith("用法：zhtypo")
    assert "\n选项" in shown
    assert ENGLISH.findall(shown) == []
    assert max(map(wcswidth, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "chek",
        "check --nothing",
        "check --format",
        "check --format x",
        "check --fix=1",
        "check --jobs 0",
        "check --select x",
        "check --diff --fix",
        "model",
    ],
)
def test_a_bad_argument_is_explained_in_chinese(capsys, arguments):
    with pytest.raises(SystemExit):
        main(arguments.split())
    shown = capsys.readouterr().err
    assert "错误：" in shown
    assert ENGLISH.findall(shown) == []


def test_a_run_is_told_in_chinese(write, check):
    write("a.md", TYPO)
    write("b.png", b"\x89PNG\r\n\x1a\n\0\0")
    result = check(".", "absent.md", "--verbose")
    assert result.out.startswith("a.md:1:4: 警告: ")
    assert result.err.splitlines() == [
        "zhtypo: b.png：已跳过（非文本文件）",
        "zhtypo: absent.md：无法读取：文件或文件夹不存在",
        "zhtypo: 已用 ngram 模型检查 1 个文件：发现 1 处问题，其中 1 处可用 --fix 改正，"
        "运行中有 1 个错误；跳过 1 项（非文本文件：1）",
    ]
    asked = check("-i", stdin="e\n账户\n").err
    assert "[e] 自行输入" in asked
    assert "把“帐号”改为：" in asked
    assert ENGLISH.findall(asked) == []


@pytest.mark.parametrize("format", ["json", "sarif", "github"])
def test_what_programs_read_is_the_same_in_any_language(write, check, monkeypatch, format):
    write("a.md", TYPO)
    chinese = check("--format", format)
    monkeypatch.setenv("LANGUAGE", "en")
    english = check("--format", format, "--no-cache")
    assert (chinese.status, chinese.out) == (1, english.out)
    assert chinese.err != english.err
