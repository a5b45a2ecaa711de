"""A file is judged by its project, in the same way however it is named."""

from pathlib import Path

import pytest

from zhtypo import Checker

USUAL = "沈清辞推开门。雨还在下，沈清辞没有打伞。“沈清辞！”有人喊。他望着沈清辞的背影。\n"
SLIP = "天亮了，沈清词回过头来。\n"
JSON = ("--format", "json", "--select", "consistency")


@pytest.fixture(autouse=True)
def novel(write):
    write("one/1.md", USUAL)
    write("two/2.md", SLIP)


def messages(result):
    return [row["message"] for row in result.rows]


def test_every_way_of_naming_a_file_gives_the_same(check, monkeypatch):
    (message,) = expected = messages(check(*JSON))
    assert "“沈清辞”出现 4 次，“沈清词”只出现 1 次" in message
    for arguments in (["two/2.md"], ["two"], ["--exclude", "one"], ["--no-cache"]):
        assert messages(check(*JSON, *arguments)) == expected
    assert messages(check(*JSON, "-", "--stdin-filename", "two/2.md", stdin=SLIP)) == expected
    monkeypatch.chdir("two")
    assert messages(check(*JSON)) == expected


def test_nameless_input_and_the_setting_leave_the_project_out(check, write):
    assert messages(check(*JSON, "-", stdin=SLIP)) == []
    write("zhtypo.toml", 'model = "ngram"\nproject_evidence = false')
    assert messages(check(*JSON)) == []


def test_a_name_is_never_fixed_unasked(check):
    assert check("--fix").status == 1
    assert Path("two/2.md").read_text("utf-8") == SLIP


def test_a_cached_result_follows_the_other_files(check, write, monkeypatch):
    decided, decide = [], Checker.decide
    monkeypatch.setattr(Checker, "decide", lambda *all: decided.append(1) or decide(*all))

    def again():
        decided.clear()
        return messages(check(*JSON, "two/2.md")), len(decided)

    first, _ = again()
    write("one/1.md", USUAL + "好。")
    assert again() == (first, 0)
    write("one/1.md", USUAL + "沈清辞笑了。")
    assert again() == ([first[0].replace("4 次", "5 次")], 1)
    write("one/1.md", "这一章删掉了。")
    assert again() == ([], 1)
    write("one/1.md", USUAL)
    assert again() == (first, 1)


def test_a_term_of_the_project_is_left_alone_and_a_known_misspelling_is_not(check, write):
    def flagged():
        rows = check("--format", "json", "--sensitivity", "high", "page.md").rows
        return {row["text"] for row in rows}

    write("page.md", "这里用到了解构。\n\n当请求数超过阀值时，系统会自动限流。")
    assert flagged() == {"解构", "阀值"}
    for n, word in enumerate(["数组", "参数", "元组", "嵌套", "支持", "使用", "通过", "可以"]):
        write(f"more/{n}.md", f"{word}解构很常见。{word}阀值也要设置。")
    assert flagged() == {"阀值"}


def test_a_files_own_names_count_whether_or_not_the_index_has_its_text(check, write):
    write("one/1.md", "别的文件没有这个人。")
    write("two/2.md", USUAL + SLIP)
    (message,) = messages(check(*JSON))
    unsaved = check(*JSON, "-", "--stdin-filename", "two/2.md", stdin=USUAL + SLIP + "完了。")
    assert messages(unsaved) == [message]
