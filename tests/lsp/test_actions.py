"""Code actions, and the commands behind them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.client import BY_MODEL, TYPOS, at, capabilities, checklist
from zhtypo.lsp.uris import local_path
from zhtypo.project.layers import user_word_file
from zhtypo.project.project import BASELINE_NAME, WORDS_NAME

DISABLE_RULE = "关闭此规则：替换表里不该用的词（term/replacement）"


def cli(*arguments):
    command = [sys.executable, "-P", "-m", "zhtypo", "check", "--model", "ngram", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


async def test_the_menu(client, project, tmp_path):
    ranked = ["账号", "账户", "用户名", "登录名", "户头", "户名"]
    (tmp_path / "style.txt").write_text("".join(f"帐号 {each}\n" for each in ranked), "utf-8")
    path = project('replacement_files = ["style.txt"]', "a.md", 的士="出租车")
    buffer = client.open(path, "请输入帐号，再确认帐号。的士到了。", "markdown")
    scored = await client.checked()
    actions = await buffer.actions(at(0, 4))
    assert list(actions) == [
        *(f"改为“{each}”" for each in ranked[:5]),
        "全文 2 处都改为“账号”",
        "将“帐号”加入项目词表",
        "将“帐号”加入用户词表",
        "忽略此处",
        "不检查本行",
        DISABLE_RULE,
        "改正全文 1 处有把握的错别字",
    ]
    assert [title for title, each in actions.items() if each.is_preferred] == ["改为“账号”"]
    assert list(await buffer.actions(at(0, 4), ["quickfix"])) == list(actions)[:-1]
    assert list(await buffer.actions(at(0, 0), ["source"])) == list(actions)[-1:]
    assert await buffer.actions(at(0, 4), ["source.fix", "refactor"]) == {}
    assert await buffer.actions(at(0, 0)) == {}
    assert await client.checked() == scored


async def test_the_range_picks_the_finding(client, project):
    buffer = client.open(project(帐号="账号", 的士="出租车"), "的士帐号。")
    await client.checked()

    async def best(where):
        return [title for title, each in (await buffer.actions(where)).items() if each.is_preferred]

    assert await best(at(0, 2)) == await best(at(0, 4)) == ["改为“账号”"]
    assert await best(at(0, 0, 2)) == ["改为“出租车”"]
    assert await best(at(0, 0, 5)) == ["将“的士”改为“出租车”", "将“帐号”改为“账号”"]


async def test_replacing_everywhere_keeps_markup_and_code(client, project):
    text = "旧帐号和新**帐**号，以及 `帐号` 和的士。"
    buffer = client.open(project(name="a.md", 帐号="账号", 的士="出租车"), text, "markdown")
    await buffer.choose(at(0, 7), "全文 2 处都改为“账号”")
    assert buffer.text == "旧账号和新**账**号，以及 `帐号` 和的士。"


async def test_fix_all_does_what_the_command_line_does(start, project):
    client = await start(options=BY_MODEL)
    text = "请输入帐号。少先队员因该为老人让坐。他高兴的跳了起来。我们在见。\r\n请按装驱动。"
    path = project('sensitivity = "high"', 帐号="账号")
    path.write_bytes(text.encode())
    buffer = client.open(path, text)
    count = len(await buffer.squiggles())
    cli("--fix", path)
    outcome = await client.command("zhtypo.fixAll", uri=buffer.uri)
    assert buffer.text == path.read_bytes().decode() != text
    assert outcome["fixed"] + outcome["left"] == count


async def test_an_action_is_not_applied_to_changed_text(client, project, tmp_path):
    buffer = client.open(project(name="a.md"), "请按装驱动。", "markdown")
    await client.checked()
    actions = await buffer.actions(at(0, 1))
    buffer.change((at(0, 0), "先按装。"))
    await client.checked()
    assert not client.apply(actions["改为“安装”"].edit)
    for title in ("忽略此处", "不检查本行"):
        with pytest.raises(JsonRpcException, match="已有改动"):
            await buffer.perform(actions[title])
    assert buffer.text == "先按装。请按装驱动。"
    assert not (tmp_path / BASELINE_NAME).exists()


@pytest.mark.parametrize(
    ("name", "language", "text", "comment"),
    [
        ("a.md", "markdown", "请按装驱动。\n\n服务已经布署。\n", "<!--"),
        ("a.py", "python", 'print("请按装驱动。")\nprint("服务已经布署。")\n', "#"),
        ("a.js", "javascript", 'f("请按装驱动。");\nf("服务已经布署。");\n', "//"),
    ],
)
async def test_disabling_a_line(client, project, name, language, text, comment):
    buffer = client.open(project(name=name), text, language)
    await buffer.choose(at(0, text.index("按装")), "不检查本行")
    assert f"{comment} zhtypo: disable" in buffer.text
    assert [each[:5] for each in await buffer.squiggles()] == ["布署→部署"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "  请按装驱动。"), ("a.json", '["请按装驱动。"]')]
)
async def test_no_comment_is_offered_where_there_are_none(client, project, name, text):
    buffer = client.open(project(name=name), text, "")
    await client.checked()
    assert list(await buffer.actions(at(0, 3), ["quickfix"]))[-2:] == ["忽略此处", DISABLE_RULE]


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("COMMIT_EDITMSG", "gitcommit", "请输入帐号。\n\n正文。\n"),
        ("a.py", "python", 'def f():\n    """登录。\n\n    请输入帐号。\n    """\n'),
        ("a.py", "python", '"""\n请输入帐号。\n"""\n' + "x = 1\n" * 1200),
        ("a.js", "javascript", "f(`\n请输入帐号。\n`);\n"),
        ("a.yaml", "yaml", "a: |\n  你好。\n  请输入帐号。\n"),
    ],
    ids=["subject", "docstring", "long file", "template", "block scalar"],
)
async def test_no_comment_is_offered_where_it_would_be_text(client, project, name, language, text):
    buffer = client.open(project(name=name, 帐号="账号"), text, language)
    await client.checked()
    (found,) = client.diagnostics[buffer.uri]
    assert list(await buffer.actions(found.range, ["quickfix"]))[-2:] == ["忽略此处", DISABLE_RULE]
    with pytest.raises(JsonRpcException, match="无法加注释"):
        await client.command(
            "zhtypo.disableLine", uri=buffer.uri, version=1, offset=text.index("帐号")
        )
    assert buffer.text == text


async def test_an_editor_without_literals_gets_commands(start, project):
    client = await start(can=capabilities(literals=False))
    assert client.offers.code_action_provider is True
    buffer = client.open(project(帐号="账号"), "🎉旧帐号和新帐号。\n" + checklist(1))
    await client.checked()
    actions = await buffer.actions(at(0, 3))
    assert {type(each) for each in actions.values()} == {types.Command}
    assert {each.command for each in actions.values()} <= set(
        client.offers.execute_command_provider.commands
    )
    await buffer.perform(actions["改为“账号”"])
    assert buffer.text.startswith("🎉旧账号和新帐号。")
    with pytest.raises(JsonRpcException, match="已有改动"):
        await buffer.perform(actions["全文 2 处都改为“账号”"])
    assert (await buffer.fix_all()).startswith("🎉旧账号和新账号。")


async def test_ignoring_outlasts_edits_and_restarts_and_binds_the_cli(client, start, project):
    path = project(**TYPOS)
    buffer = client.open(path, "请按装驱动。\n请按装驱动。\n")
    await buffer.choose(at(1, 1), "忽略此处")
    assert await buffer.squiggles() == ["按装→安装 @0:1-3"]
    buffer.change((at(0, 0), "新的第一行。\n"))
    assert await buffer.squiggles() == ["按装→安装 @1:1-3"]
    assert await (await start()).open(path, buffer.text).squiggles() == ["按装→安装 @1:1-3"]
    path.write_text(buffer.text, "utf-8")
    reported = cli("--format", "json", path).stdout.splitlines()
    assert [json.loads(line)["line"] for line in reported] == [2]


@pytest.mark.parametrize("uri", ["untitled:草稿", "file:///d%3A/%E6%96%87%E6%A1%A3/a%20b.md"])
async def test_ignoring_with_no_folder_writes_nothing(start, tmp_path, monkeypatch, uri):
    monkeypatch.chdir(tmp_path)
    buffer = (await start(tmp_path)).open(uri, "我们开始布署服务。")
    await buffer.choose(at(0, 4), "忽略此处")
    assert buffer.history[0] == (1, ["布署→部署 @0:4-6"])
    assert await buffer.squiggles() == []
    assert list(tmp_path.iterdir()) == []
    assert not (local_path(uri) or tmp_path / "a" / "b").parent.exists()


async def test_adding_a_word_clears_it_everywhere_and_keeps_the_rest(client, project, tmp_path):
    words = tmp_path / WORDS_NAME
    words.write_bytes("# 产品名\r\n云杉笔记\r\n熔断".encode())
    first, second = (client.open(project(name=name), "服务已经布署。") for name in "ab")
    assert await first.squiggles() == second.showing == ["布署→部署 @0:4-6"]
    add = (await first.actions(at(0, 4)))["将“布署”加入项目词表"]
    with words.open("ab") as file:
        file.write("\r\n限流".encode())
    scored = await client.checked()
    await first.perform(add)
    assert await first.squiggles() == second.showing == []
    assert words.read_bytes().decode() == "# 产品名\r\n云杉笔记\r\n熔断\r\n限流\r\n布署\r\n"
    assert await client.checked() == scored


async def test_the_users_list_is_made_when_first_needed(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    client = await start()
    buffer = client.open("untitled:草稿", "我们开始布署服务。")
    await client.checked()
    assert "将“布署”加入项目词表" not in await buffer.actions(at(0, 4))
    assert not user_word_file().parent.exists()
    await buffer.choose(at(0, 4), "将“布署”加入用户词表")
    assert await buffer.squiggles() == []
    assert user_word_file().read_text("utf-8") == "布署\n"
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(JsonRpcException, match="不属于任何项目"):
        await client.command("zhtypo.wordList", scope="project")


async def test_the_word_list_is_found_or_made(start, tmp_path):
    client = await start(tmp_path)
    for scope, path in [("project", tmp_path / WORDS_NAME), ("user", user_word_file())]:
        assert await client.command("zhtypo.wordList", scope=scope) == {"uri": path.as_uri()}
        assert path.read_text("utf-8").startswith("#")
        path.write_text("灰度", "utf-8")
        await client.command("zhtypo.wordList", scope=scope)
        assert path.read_text("utf-8") == "灰度"


async def test_a_project_cannot_aim_our_writes_outside_itself(client, tmp_path):
    outside, root = tmp_path / "outside.txt", tmp_path / "project"
    outside.write_text("灰度\n", "utf-8")
    root.mkdir()
    (root / "zhtypo.toml").write_text('word_files = ["../outside.txt"]')
    (root / BASELINE_NAME).symlink_to(tmp_path / "made.txt")
    buffer = client.open(root / "a.txt", "请按装驱动。服务已经布署。")
    await buffer.choose(at(0, 1), "将“按装”加入项目词表")
    with pytest.raises(JsonRpcException, match="符号链接"):
        await buffer.choose(at(0, 10), "忽略此处")
    levels = [each.type for each in client.messages]
    assert levels == [types.MessageType.Warning, types.MessageType.Error]
    assert Path(root, WORDS_NAME).read_text("utf-8") == "按装\n"
    assert outside.read_text("utf-8") == "灰度\n"
    assert sorted(tmp_path.iterdir()) == [outside, root]


async def test_one_character_cannot_be_allowed_wholesale(client, project):
    buffer = client.open(project(俺="我"), "这是 俺 的书。")
    await client.checked()
    assert list(await buffer.actions(at(0, 3), ["quickfix"])) == [
        "改为“我”",
        "忽略此处",
        DISABLE_RULE,
    ]


async def test_a_diagnostic_has_its_kind_severity_and_message(client, project):
    path = project('names = ["云杉笔记"]\nseverity = { "term/name" = "hint" }', 帐号="账号")
    buffer = client.open(path, "请打开云山笔记。请输入帐号。")
    await client.checked()
    assert [(d.source, d.code, d.severity, d.message) for d in client.diagnostics[buffer.uri]] == [
        (
            "zhtypo",
            "term",
            types.DiagnosticSeverity.Hint,
            "“云山笔记”应为“云杉笔记”：与词表中的名称不符",
        ),
        ("zhtypo", "term", types.DiagnosticSeverity.Warning, "“帐号”应为“账号”：与词表不符"),
    ]


async def test_a_finding_may_have_no_suggestion_or_an_empty_one(start, project, troubled):
    client = await start(command=troubled)
    buffer = client.open(project(), "这里存疑。那里也存疑。这是冗词。又是冗词。")
    assert len(await buffer.squiggles()) == 4
    assert list(await buffer.actions(at(0, 2), ["quickfix"])) == [
        "将“存疑”加入项目词表",
        "将“存疑”加入用户词表",
        "忽略此处",
        "关闭此规则：怪词（term/odd）",
    ]
    assert list(await buffer.actions(at(0, 0, 15))) == ["删除“冗词”", "全文 2 处都删除“冗词”"]
    assert await client.command("zhtypo.fixAll", uri=buffer.uri) == {"fixed": 0, "left": 4}
    await buffer.choose(at(0, 13), "全文 2 处都删除“冗词”")
    await buffer.choose(at(0, 2), "忽略此处")
    assert buffer.text == "这里存疑。那里也存疑。这是。又是。"
    assert await buffer.squiggles() == ["存疑→ @0:8-10"]
