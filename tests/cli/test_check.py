import os
import random
import subprocess
from pathlib import Path

import pytest

from zhtypo.project.walk import walk
from zhtypo.system.textfile import MAX_SIZE

TYPO = "请输入帐号。\n"
JSON = ("--format", "json")
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def test_a_typo_is_shown_under_its_wide_characters(write, check):
    write("a.md", "# 安装\n\n\t\n在 🚀 Linux 上输入帐号和密码。\n")
    result = check()
    header, *rest = result.out.splitlines()
    assert header == "a.md:4:14: warning: “帐号”应为“账号”：与词表不符 [term/replacement, 100%]"
    carets = "     | " + " " * 18 + "^^^^ -> 账号"
    assert rest == ["   4 | 在 🚀 Linux 上输入帐号和密码。", carets, ""]
    assert result.status == 1
    assert "model ngram" in result.err


def test_a_clean_file_prints_nothing(write, check):
    write("a.md", "请先安装驱动程序。\n")
    result = check("a.md")
    assert (result.status, result.out) == (0, "")


def test_a_long_line_is_cut_around_the_finding(write, check):
    write("a.txt", "今天的会议按时结束。" * 60 + "请输入帐号。" + "今天的会议按时结束。" * 60)
    _, line, carets, _ = check().out.splitlines()
    assert len(line) < 60
    assert carets.index("^") == len(line[: line.index("帐号")].encode("gbk"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_encoding_gives_the_same_findings(write, check, encoding, end):
    write("style.txt", "帳戶 帳號\n")
    text = f"這是第一行。{end}{end}請輸入你的帳戶和密碼。{end}"
    write("a.txt", text.encode(encoding))
    start = text.index("帳戶")
    assert check(*JSON).rows == [
        {
            "path": "a.txt",
            "start": start,
            "end": start + 2,
            "line": 3,
            "column": 6,
            "text": "帳戶",
            "suggestions": ["帳號"],
            "kind": "term",
            "confidence": 1.0,
            "severity": "warning",
            "rule": "term/replacement",
            "message": "“帳戶”应为“帳號”：与词表不符",
            "safe": True,
        }
    ]


def test_encoding_settles_a_doubtful_file(write, check):
    write("style.txt", "联通 连通\n")
    write("a.txt", "联通".encode("utf-16-le"))
    assert check("a.txt", "--encoding", "UTF-16LE", *JSON).rows[0]["text"] == "联通"
    assert check("a.txt", "--encoding", "rot13").status == 2


def test_unreadable_files_are_named_and_the_rest_checked(write, check):
    write("broken.txt", TYPO.encode() * 3 + b"\xff\xff" + TYPO.encode())
    write("huge.txt", b"a" * MAX_SIZE)
    write("z.txt", TYPO)
    result = check(".", "absent.md", *JSON)
    assert (result.status, result.paths) == (2, ["z.txt"])
    for message in ("broken.txt: is not UTF-8", "huge.txt: is over", "absent.md: cannot be read"):
        assert message in result.err


@pytest.mark.parametrize("repository", [True, False])
def test_walking_honours_gitignore_and_skips_what_is_not_the_users_text(write, check, repository):
    if repository:
        write(".git/COMMIT_EDITMSG", TYPO)
        write("../.gitignore", "*\n")
    write(".gitignore", "build/\r\n# 说明\r\n\\\r\n*.log\r\n".encode("gbk"))
    write("docs/.gitignore", "!keep.log\n")
    write("env/pyvenv.cfg", "")
    write("image.png", b"\x89PNG\r\n\x1a\n\0\0" + TYPO.encode())
    write("video.bin", b"\0" * (MAX_SIZE + 1))
    wanted = [".github/a.md", "docs/keep.log", "文档/说 明.md"]
    for name in (*wanted, "build/a.md", "docs/a.log", "env/a.md", "node_modules/a.md"):
        write(name, TYPO)
    result = check(*JSON)
    assert (result.status, result.paths) == (1, wanted)
    assert check("docs", *JSON).paths == ["docs/keep.log"]
    assert check("docs/a.log", *JSON, "./docs/a.log").paths == ["docs/a.log"]
    assert "build/a.md" in check("--no-gitignore", *JSON).paths


@posix
def test_walking_follows_no_link_and_opens_no_pipe(write, check):
    Path("link.md").symlink_to(write("../outside.md", TYPO))
    Path("loop").symlink_to(".")
    os.mkfifo("pipe")
    assert check("--fix").status == 0
    assert Path("link.md").read_text("utf-8") == TYPO
    assert check("link.md", *JSON).paths == ["link.md"]


@posix
def test_an_unreadable_folder_is_named(write, check):
    write("locked/a.md", TYPO)
    write("z.md", TYPO)
    Path("locked").chmod(0)
    try:
        if os.access("locked", os.R_OK):
            pytest.skip("root reads everything")
        result = check(*JSON)
    finally:
        Path("locked").chmod(0o700)
    assert (result.status, result.paths) == (2, ["z.md"])
    assert "locked" in result.err


def test_each_file_is_under_its_own_config_and_flags_win(write, check):
    write("docs/zhtypo.toml", 'model="ngram"\nreplacements={"登陆"="登录"}\nexclude=["old.md"]')
    for name in ("a.md", "docs/a.md", "docs/old.md"):
        write(name, "请用账户登陆。请用伊妹儿联系。")

    def terms(*arguments):
        rows = check(*arguments, *JSON).rows
        return [(row["path"], row["text"]) for row in rows if row["kind"] == "term"]

    assert terms() == [("a.md", "伊妹儿"), ("docs/a.md", "登陆")]
    assert terms("docs/old.md", "style.txt") == []
    assert terms("docs", "--exclude", "a.md") == []
    assert terms("--severity", "term=off") == []
    assert terms("a.md", "--config", "docs/zhtypo.toml") == [("a.md", "登陆")]
    assert terms("--word-file", str(write("../w.txt", "登陆"))) == [("a.md", "伊妹儿")]


def test_an_excluded_folder_is_not_entered_even_if_it_has_a_config(write, check):
    write("vendor/lib/zhtypo.toml", "broken")
    write("vendor/lib/a.md", TYPO)
    result = check("--exclude", "/vendor")
    assert (result.status, result.out) == (0, "")


def test_stdin_takes_its_format_from_a_name(check):
    text = f"<!-- a -->\n\n    {TYPO}\n{TYPO}"
    assert check("-", *JSON, stdin=text).paths == ["-", "-"]
    assert check("-", "--stdin-filename", "a.md", *JSON, stdin=text).paths == ["a.md"]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ((), 1),
        (("--fail-on", "warning"), 1),
        (("--fail-on", "error"), 0),
        (("--fail-on", "never"), 0),
        (("--fail-on", "error", "--severity", "term=error"), 1),
        (("--severity", "term=hint"), 0),
    ],
)
def test_fail_on_sets_the_status_and_hides_nothing(check, arguments, status):
    result = check("-", *JSON, *arguments, stdin=TYPO)
    assert (result.status, len(result.rows)) == (status, 1)


def test_a_bad_list_is_an_error_and_stops_fixes(write, check):
    write("style.txt", "帐号 账号\n孤词\n")
    path = write("a.md", TYPO)
    result = check(*JSON)
    assert (result.status, result.paths) == (2, ["a.md"])
    assert result.err.count("style.txt:2: ") == 1
    assert check("--fix").status == 2
    assert path.read_text("utf-8") == TYPO


@pytest.mark.parametrize(
    "arguments",
    [
        "--jobs 0",
        "--select sund",
        "--ignore de,",
        "--severity de,term=off",
        "--unsafe-fixes",
        "--diff --fix",
        "- a.md",
        "- -i",
        "--severity de",
        "--model gpt",
    ],
)
def test_bad_arguments_are_refused(check, arguments):
    result = check(*arguments.split())
    assert (result.status, result.out) == (2, "")
    assert "error:" in result.err


def test_a_repository_adopts_it_with_a_baseline(write, check, monkeypatch):
    write("docs/a.md", TYPO)
    gone = write("gone.md", TYPO)
    assert check("--write-baseline").status == 0
    assert check().status == 0
    assert check("--fix").status == 0
    write("docs/a.md", f"# 新的标题\n\n旧帐号已停用。\n\n{TYPO}")
    assert [row["line"] for row in check(*JSON).rows] == [3]
    assert len(check("--no-baseline", *JSON).rows) == 3
    gone.unlink()
    monkeypatch.chdir("docs")
    assert [row["line"] for row in check(*JSON).rows] == [3]
    check("--write-baseline")
    assert check().status == 0
    assert "gone.md" not in Path("../.zhtypo-baseline.jsonl").read_text("utf-8")


def test_the_summary_seeds_a_word_list(write, check):
    write("a.md", "请用伊妹儿发送帐号。\n\n" + TYPO)
    write("b.md", TYPO)
    summary = check("--summary").out
    assert summary.splitlines() == [
        "帐号        # 3 times in 2 files -> 账号 (a.md:1)",
        "伊妹儿      # 1 time in 1 file -> 电子邮件 (a.md:1)",
    ]
    write(".zhtypo-words.txt", summary)
    assert check().status == 0


def test_output_is_utf8_in_any_locale(write, zhtypo):
    write("a.md", TYPO)
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    assert "“帐号”应为“账号”" in zhtypo("check", env=environment).out


@posix
def test_a_closed_pipe_gives_no_traceback(write, zhtypo):
    write("a.md", TYPO)
    reader, writer = os.pipe()
    os.close(reader)
    result = zhtypo("check", stdout=writer)
    os.close(writer)
    assert (result.status, result.err) == (2, "")


@posix
def test_a_terminal_gets_a_progress_bar_and_none_of_the_users_escape_codes(write, zhtypo):
    import pty
    import termios

    write("a.md", "\x1b]0;title\x07请输入帐号。\n")
    for mode in ("--no-cache", "--diff"):
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        zhtypo("check", mode, stdout=theirs, stderr=theirs, stdin=subprocess.DEVNULL)
        shown = os.read(ours, 65536).decode()
        os.close(ours)
        os.close(theirs)
        assert "0/1 files" in shown
        assert "\\x1b]0;title\\x07" in shown
        assert "\x1b]" not in shown


@pytest.mark.parametrize("seed", range(40))
def test_walking_agrees_with_git(tmp_path, seed):
    chance = random.Random(seed)
    folders = ["", "a/", "a/b/", "b/", "b/a/"]
    patterns = [
        "*",
        "*.md",
        "x.*",
        "/x.md",
        "a",
        "b/",
        "/a/b",
        "a/*",
        "**/b",
        "a/**",
        "*/",
        "b/*.txt",
    ]
    for folder in folders:
        (tmp_path / folder).mkdir(exist_ok=True)
        for name in ("x.md", "x.txt", "y.md"):
            (tmp_path / folder / name).touch()
    for folder in ("", chance.choice(folders[1:])):
        lines = [chance.choice(["", "!"]) + each for each in chance.sample(patterns, 3)]
        (tmp_path / folder / ".gitignore").write_text("\n".join(lines))
    git = ["git", "-C", tmp_path, "-c", "core.excludesFile="]
    subprocess.run([*git, "init", "-q"], check=True)
    listed = subprocess.check_output([*git, "ls-files", "-o", "--exclude-standard"], text=True)
    assert set(walk(tmp_path, True, lambda _: False, lambda *_: None, pytest.fail)) == {
        tmp_path / each for each in listed.split()
    }
