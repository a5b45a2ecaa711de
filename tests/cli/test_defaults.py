"""Nothing is passed unread, and nothing outside the project is read."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

TYPO = "请输入帐号。"
JSON = ("--format", "json")
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and signals")


@posix
def test_the_last_line_counts_what_was_skipped_and_verbose_names_it(write, check):
    write(".gitignore", "build/\n")
    for name in ("build/a.md", "old/a.md", "b.tmp", "node_modules/a.md"):
        write(name, TYPO)
    write("a.png", b"\x89PNG\r\n\x1a\n\0\0")
    write("a.docx", b"PK\x03\x04\0\0\0\0")
    Path("link.md").symlink_to("b.tmp")
    arguments = ("--exclude", "old", "--exclude", "*.tmp")
    (line,) = check(*arguments).err.splitlines()
    assert line.endswith(
        "skipped 7 (1 not text, 1 Office or PDF without --office, 2 excluded, 1 ignored by git,"
        " 1 symbolic link, 1 installed packages)"
    )
    named = check("--verbose", *arguments).err
    for name in ("a.png", "a.docx", "old", "b.tmp", "build", "link.md", "node_modules"):
        assert f" {name}: skipped" in named


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.docx", b"PK\x03\x04\0\0\0\0"),
        ("a.pdf", b"%PDF-1.4\n"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0"),
    ],
)
def test_a_named_file_that_cannot_be_read_is_an_error(write, check, name, data):
    write(name, data)
    result = check(name)
    assert (result.status, name in result.err) == (2, True)


@pytest.mark.parametrize("text", ["?????????\r\n", "??\r\n", "??? Python ????\r\n"])
def test_chinese_that_a_pipe_turned_into_question_marks_is_an_error(check, text):
    result = check("-", stdin=text)
    assert (result.status, "$OutputEncoding" in result.err) == (2, True)
    assert check("-", stdin="x = a ?? b  // really???").status == 0


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_an_ignore_file_is_read_as_it_was_saved(write, check, encoding):
    write(".gitignore", "# 不要提交这些文件\r\n草稿.md\r\n*.bak\r\n".encode(encoding))
    for name in ("草稿.md", "a.bak", "a.md"):
        write(name, TYPO)
    result = check(*JSON)
    assert (result.status, result.paths) == (1, ["a.md"])


def test_gits_global_excludes_are_honoured(write, check, monkeypatch):
    subprocess.run(["git", "init", "-q"], check=True)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(write("../gitconfig", "").resolve()))
    write("草稿.md", TYPO)
    write("a.md", TYPO)
    write(Path(os.environ["XDG_CONFIG_HOME"], "git/ignore"), "a.md\n")
    assert check(*JSON).paths == ["草稿.md"]
    ignore = write("../ignore", "草稿.md\n").resolve()
    subprocess.run(["git", "config", "--global", "core.excludesFile", ignore], check=True)
    assert check(*JSON).paths == ["a.md"]


def test_patterns_and_backslashes_work_without_a_shell(write, check):
    for name in ("a.md", "[id].md", "b.txt", "docs/c.md", "docs/old/d.md"):
        write(name, TYPO)
    assert check("*.md", *JSON).paths == ["[id].md", "a.md"]
    assert check("docs/**/*.md", *JSON).paths == ["docs/c.md", "docs/old/d.md"]
    assert check("*.rst").status == 2
    for pattern in ("docs\\old", ".\\docs\\old\\"):
        assert check("docs", "--exclude", pattern, *JSON).paths == ["docs/c.md"]


def test_a_commit_message_is_checked_whatever_the_patterns_say(write, check):
    write(".git/COMMIT_EDITMSG", TYPO)
    assert check(".git/COMMIT_EDITMSG", "--include", "docs/", "--exclude", ".*").status == 1


def test_a_baseline_written_with_bert_holds_under_ngram(write, check, bert):
    write("zhtypo.toml", 'sensitivity = "high"')
    text = (Path(__file__).parents[2] / "benchmarks/data/short-text.tsv").read_text("utf-8")
    write("a.txt", text.replace("\t", "\n"))

    def found(model):
        return {(row["start"], row["end"]) for row in check("--model", model, *JSON).rows}

    assert found("ngram") - found("bert")
    check("--write-baseline", "--model", "bert")
    assert found("ngram") == found("bert") == set()


def test_sarif_rules_have_what_github_requires(check):
    (run,) = json.loads(check("--format", "sarif").out)["runs"]
    for rule in run["tool"]["driver"]["rules"]:
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))


@posix
@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGHUP", None)])
def test_a_signal_in_mid_write_leaves_the_file_whole_and_no_other(write, zhtypo, number):
    path = write("a.md", TYPO)
    # Under nohup it would start out ignored.
    hook = f"import os, signal\nsignal.signal({int(number)}, signal.SIG_DFL)\n"
    hook += f"os.fsync = lambda _: os.kill(os.getpid(), {int(number)})"
    assert zhtypo("check", "--fix", before=hook).status == 128 + number
    assert path.read_text("utf-8") == TYPO
    assert sorted(each.name for each in Path().iterdir()) == ["a.md", "style.txt", "zhtypo.toml"]


SECRET = "请输入 机密内容\n"


@posix
@pytest.mark.parametrize(
    "name", ["../private.txt", "link.txt", "up/private.txt", ".git/config", "~"]
)
def test_a_projects_config_reads_nothing_outside_it(write, check, name):
    private = write("../private.txt", SECRET).resolve()
    write(".git/config", SECRET)
    Path("link.txt").symlink_to(private)
    Path("up").symlink_to("..")
    write("a.md", TYPO)
    config = f'model = "ngram"\nreplacement_files = ["{private if name == "~" else name}"]'
    write("zhtypo.toml", config)
    for result in (check(), check("--config", "zhtypo.toml")):
        assert (result.status, "outside the project" in result.err) == (2, True)
        assert "机密" not in result.out + result.err
    write("zhtypo.toml", 'model = "ngram"')
    assert "机密" in check("a.md", "--replacement-file", str(private)).out


@posix
@pytest.mark.parametrize("name", [".zhtypo.toml", ".zhtypo-words.txt", ".zhtypo-baseline.jsonl"])
def test_a_projects_own_files_lead_nowhere_outside_it(write, check, name):
    write("docs/a.md", TYPO)
    Path("docs", name).symlink_to(write("../private.txt", "hunter2 = 1").resolve())
    result = check("--model", "ngram")
    assert (result.status, "outside the project" in result.err) == (2, True)
    assert "hunter2" not in result.err


def test_a_config_may_share_a_list_within_its_repository(write, check):
    write(".git/HEAD", "")
    write("docs/zhtypo.toml", 'model = "ngram"\nreplacement_files = ["../style.txt"]')
    write("docs/a.md", TYPO)
    assert check(*JSON).paths == ["docs/a.md"]
