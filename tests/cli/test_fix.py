import random
import subprocess
from pathlib import Path

import pytest

BEFORE = "# 说明\r\n\r\n请用伊妹儿发送**帐号**，再叫的士。\r\n\r\n`帐号`"
AFTER = "# 说明\r\n\r\n请用电子邮件发送**账号**，再叫的士。\r\n\r\n`帐号`"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_fix_applies_sure_findings_and_reports_the_rest_where_they_now_are(write, check, encoding):
    path = write("a.md", BEFORE.encode(encoding))
    result = check("--fix", "--format", "json")
    assert path.read_bytes() == AFTER.encode(encoding)
    assert "2 fixed, 1 left for a person" in result.err
    assert (result.status, result.rows) == (1, check("--format", "json").rows)


def test_fix_exits_0_when_nothing_is_left_and_touches_no_clean_file(write, check):
    write("a.md", "请输入帐号。")
    clean = write("b.md", "请输入密码。")
    before = clean.stat()
    assert check("--fix").status == 0
    assert (clean.stat().st_ino, clean.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_file_that_cannot_be_fixed_keeps_its_findings(write, check):
    write("a.md", "请输入帐号。").chmod(0o444)
    other = write("b.md", "请输入帐号。")
    result = check("--fix", "--format", "json")
    assert (result.status, result.paths) == (2, ["a.md"])
    assert "a.md: left alone" in result.err
    assert other.read_text("utf-8") == "请输入账号。"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", BEFORE.encode("gbk"), AFTER.encode("gbk")),
        ("a.md", b"English\n", b"English\n"),
        ("style.txt", BEFORE.encode(), BEFORE.encode()),
        ("a.md", b"\xff\xff broken", b"\xff\xff broken"),
    ],
)
def test_fix_on_stdin_is_a_filter_that_loses_no_text(check, name, before, after):
    assert check("--fix", "--stdin-filename", name, stdin=before).data == after


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
def test_git_applies_the_diff_to_the_same_effect_as_fix(write, check, encoding):
    chance = random.Random(encoding)
    lines = ["请用伊妹儿发送帐号。\n", "请输入帐号。\r\n", *["今天的会议按时结束。\n", "\n"] * 5]
    texts = {
        name: "".join(chance.choices(lines, k=40)) + chance.choice(["", "请输入帐号。"])
        for name in ("a.md", "文档/b c.txt", "d.txt", "e.txt")
    }
    for name, text in texts.items():
        write(name, text.encode(encoding))
    result = check("--diff")
    assert result.status == 1
    assert all(Path(name).read_bytes() == text.encode(encoding) for name, text in texts.items())
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=result.data, check=True)
    for name, text in texts.items():
        fixed = text.replace("帐号", "账号").replace("伊妹儿", "电子邮件")
        assert Path(name).read_bytes() == fixed.encode(encoding)


TAXIS = "的士到了。\n\n我坐的士回家。\n\n你可以乘坐的士。\n"


@pytest.mark.parametrize(
    ("answers", "text", "status"),
    [
        ("1\n2\ne\n网约车\n", "出租车到了。\n\n我坐计程车回家。\n\n你可以乘坐网约车。\n", 0),
        ("\n?\n9\n1\ns\n", "的士到了。\n\n我坐出租车回家。\n\n你可以乘坐的士。\n", 1),
        ("1\nq\n1\n", "出租车到了。\n\n我坐的士回家。\n\n你可以乘坐的士。\n", 1),
        ("1\n", "出租车到了。\n\n我坐的士回家。\n\n你可以乘坐的士。\n", 1),
        ("s\na\n", TAXIS, 0),
        ("i\ni\ni\n", TAXIS, 0),
        ("i\ns\ni\n", TAXIS, 1),
    ],
)
def test_interactive_answers_are_applied_and_remembered(write, check, answers, text, status):
    path = write("a.md", TAXIS)
    assert check("--interactive", stdin=answers).status == status
    assert path.read_text("utf-8") == text
    assert check().status == status


def test_with_fix_only_the_rest_is_asked_about(write, check):
    path = write("a.md", BEFORE)
    assert check("--fix", "--interactive", stdin="2\n").status == 0
    assert path.read_bytes().decode() == AFTER.replace("的士", "计程车")


def test_quitting_leaves_later_files_alone(write, check):
    write("a.md", TAXIS)
    later = write("b.md", BEFORE)
    check("--fix", "--interactive", stdin="q\n")
    assert later.read_bytes().decode() == BEFORE


def test_unsafe_fixes_take_every_first_suggestion(write, check):
    path = write("a.md", BEFORE)
    assert [row["safe"] for row in check("--format", "json").rows] == [True, True, False]
    assert "出租车" not in check("--diff").out
    assert "出租车" in check("--diff", "--unsafe-fixes").out
    assert check("--fix", "--unsafe-fixes").status == 0
    assert path.read_bytes().decode() == AFTER.replace("的士", "出租车")


def test_one_kind_is_cleared_in_bulk(write, check):
    path = write("a.md", "他跑的很快。请输入帐号。")
    result = check("--select", "de", "--fix", "--unsafe-fixes", "--sensitivity", "normal")
    assert (result.status, result.out) == (0, "")
    assert path.read_text("utf-8") == "他跑得很快。请输入帐号。"


@pytest.mark.parametrize(
    ("name", "before", "typed", "after"),
    [
        ("a.json", '{"a": "请输入帐号"}', '"账\\号"', r'{"a": "请输入\"账\\号\""}'),
        ("a.html", "<p>请输入帐号</p>", "<账号>", "<p>请输入&lt;账号&gt;</p>"),
        ("a.tex", "请输入帐号。", "100%账号", r"请输入100\%账号。"),
        ("a.md", "标题\n\n请输入**帐**号。", "账户", "标题\n\n请输入**账**户。"),
        ("a.md", "请输入帐\r\n号。", "账户", "请输入账\r\n户。"),
        ("a.md", "看![你的帐号](a.png)就行。", "[账号]", r"看![你的\[账号\]](a.png)就行。"),
    ],
)
def test_typed_text_is_escaped_for_its_place(write, check, name, before, typed, after):
    path = write(name, before)
    assert check("-i", stdin=f"e\n{typed}\n").status == 0
    assert path.read_bytes().decode() == after


@pytest.mark.parametrize("typed", ["账*/号".encode(), "账\x1b号".encode(), "账号".encode("gbk")])
def test_typed_text_that_its_place_cannot_hold_is_asked_for_again(write, check, typed):
    path = write("a.c", "/* 请输入帐号 */")
    result = check("-i", stdin=b"e\n%b\ne\n%b\n" % (typed, "账户".encode()))
    assert "cannot be written here" in result.err
    assert path.read_text("utf-8") == "/* 请输入账户 */"


def test_typed_text_that_the_encoding_lacks_costs_no_other_answer(write, check):
    path = write("a.md", TAXIS.encode("gbk"))
    check("-i", "--encoding", "gbk", stdin="1\ne\n🚕\n2\n")
    assert path.read_text("gbk") == TAXIS.replace("的士", "出租车", 1).replace("的士", "计程车", 1)
