"""`--since` and `--staged` against real git, and a baseline that follows a rename."""

import subprocess
from pathlib import Path

import pytest

OLD = "第一处帐号。\n\n上面没有问题。\n\n第二处帐号。\n"
NEW = OLD.replace("上面没有问题", "上面新写的帐号")


def git(*arguments):
    who = ("-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "core.autocrlf=false")
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


def commit():
    git("add", "-A")
    git("commit", "-m", "x")


@pytest.fixture
def lines(write, check):
    git("init", "-b", "main")

    def lines(*arguments):
        result = check("--format", "json", *arguments)
        assert result.status == bool(result.rows), result.err
        return [(row["path"], row["line"]) for row in result.rows]

    return lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_only_changed_lines_are_reported(write, lines, encoding, end):
    def save(text):
        bom = "\ufeff" * (encoding == "utf-16-be")
        write("文档/a [1].md", (bom + text.replace("\n", end)).encode(encoding))

    save(OLD)
    write("b.md", OLD)
    commit()
    save(NEW)
    assert lines("--since", "HEAD") == [("文档/a [1].md", 3)]
    save("这是" + OLD + "最后的帐号")
    assert lines("--since", "HEAD") == [("文档/a [1].md", 1), ("文档/a [1].md", 6)]


def test_since_covers_commits_edits_and_untracked_files_but_not_the_other_branch(write, lines):
    for name in "abcd":
        write(f"{name}.md", OLD + name * 9)
    commit()
    git("switch", "-c", "topic")
    write("a.md", NEW + "a" * 9)
    git("mv", "b.md", "moved.md")
    commit()
    git("switch", "main")
    write("d.md", "没有问题。")
    commit()
    git("switch", "topic")
    write("c.md", NEW + "c" * 9)
    write("new/e.md", "请输入帐号。")
    assert lines("--since", "main") == [("a.md", 3), ("c.md", 3), ("new/e.md", 1)]
    assert lines("--since", "main", "a.md", "d.md", "new") == [("a.md", 3), ("new/e.md", 1)]


def test_a_deleted_line_changes_no_other(write, lines):
    write("a.md", OLD)
    commit()
    write("a.md", OLD.replace("上面没有问题。\n", ""))
    assert lines("--since", "HEAD") == []


def test_staged_checks_the_index_and_not_the_working_tree(write, check, lines):
    write("a.md", OLD)
    git("add", "a.md")
    assert lines("--staged") == [("a.md", 1), ("a.md", 5)]
    commit()
    write("a.md", NEW)
    write("gone.md", "请输入帐号。")
    git("add", "-A")
    Path("gone.md").unlink()
    path = write("a.md", "又写了帐号。\n\n" + OLD)
    write("untracked.md", OLD)
    assert lines("--staged") == [("a.md", 3), ("gone.md", 1)]
    result = check("--staged", "--fix", "a.md")
    assert (result.status, "not staged" in result.err) == (2, True)
    assert path.read_text("utf-8") == "又写了帐号。\n\n" + OLD


def test_fix_touches_only_the_changed_lines(write, check, lines):
    write("a.md", OLD)
    commit()
    path = write("a.md", NEW)
    assert check("--since", "HEAD", "--fix").status == 0
    assert path.read_text("utf-8") == NEW.replace("写的帐号", "写的账号")


def test_a_new_twin_of_an_accepted_finding_is_reported(write, check, lines):
    write("a.md", "甲：请输入帐号。\n")
    check("--write-baseline")
    commit()
    write("a.md", "甲：请输入帐号。\n\n乙：请输入帐号。\n")
    assert lines("--since", "HEAD") == [("a.md", 3)]


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", ""])
def test_a_bad_revision_is_an_error(check, lines, revision):
    commit()
    result = check(f"--since={revision}")
    assert (result.status, "not a revision" in result.err) == (2, True)
    assert not Path("x").exists()


def test_a_shallow_clone_is_told_what_to_do(write, check, lines, monkeypatch):
    commit()
    write("a.md", OLD)
    commit()
    git("clone", "--depth=1", Path.cwd().as_uri(), "../shallow")
    monkeypatch.chdir("../shallow")
    result = check("--since", "HEAD~1")
    assert (result.status, "fetch-depth" in result.err) == (2, True)


def test_outside_a_repository_it_is_an_error(check):
    result = check("--staged")
    assert (result.status, "git repository" in result.err) == (2, True)


def test_the_baseline_follows_a_rename_but_not_a_copy(write, check):
    write("a.md", OLD)
    check("--write-baseline")
    write("docs/b.md", NEW)
    assert [row["line"] for row in check("--format", "json").rows] == [1, 3, 5]
    Path("a.md").unlink()
    assert [row["line"] for row in check("--format", "json").rows] == [3]
