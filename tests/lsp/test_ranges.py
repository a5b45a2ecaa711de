"""The squiggle is on the right characters, and its fix changes only those."""

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities

from tests.lsp.client import at, capabilities

CASES = [
    ("请按装驱动。", ["按装→安装 @0:1-3"]),
    ("不能超过256兆字节，否则无法按装。", ["按装→安装 @0:15-17"]),
    ("请先 按装 Python 再运行脚本。", ["按装→安装 @0:3-5"]),
    ("第 3 步  是布署服务。", ["布署→部署 @0:8-10"]),
    ("她问：“第 3 步  好了吗？”我说还在按装驱动。", ["按装→安装 @0:20-22"]),
    ("她问：“好了吗？”我说还在布署。", ["布署→部署 @0:13-15"]),
    ("今天的会议按时结束。" * 60 + "服务已经布署完毕。", ["布署→部署 @0:604-606"]),
    ("👩‍🔧 正在布署服务。", ["布署→部署 @0:8-10"]),
    ("Jose\u0301 正在按装驱动。", ["按装→安装 @0:8-10"]),
    ("🚀先按装，🎉再布署。", ["按装→安装 @0:3-5", "布署→部署 @0:9-11"]),
    ("🎉🎉\n请按装驱动。", ["按装→安装 @1:1-3"]),
    ("第一行。\r\n第二行。\r\n请按装驱动。\r\n", ["按装→安装 @2:1-3"]),
    ("第一行。\r第二行。\r请按装驱动。", ["按装→安装 @2:1-3"]),
    ("a\x0cb\u2028c\x85。请按装驱动。", ["按装→安装 @0:8-10"]),
    ("\ud83c\x00。请按装驱动。", ["按装→安装 @0:4-6"]),
    ("\ufeff请按装驱动。", ["按装→安装 @0:2-4"]),
]


@pytest.mark.parametrize(("text", "expected"), CASES, ids=range(len(CASES)))
async def test_a_typo_is_found_and_fixed(client, tmp_path, text, expected):
    buffer = client.open(tmp_path / "a.txt", text)
    assert await buffer.squiggles() == expected
    for diagnostic in reversed(client.diagnostics[buffer.uri]):
        cursor = types.Range(diagnostic.range.start, diagnostic.range.start)
        (best,) = (each for each in (await buffer.actions(cursor)).values() if each.is_preferred)
        await buffer.perform(best)
    assert buffer.text == text.replace("按装", "安装").replace("布署", "部署")
    assert not set(await buffer.squiggles()) & set(expected)


async def test_digits_after_a_typo_are_untouched(client, tmp_path):
    buffer = client.open(tmp_path / "a.txt", "按装包不能超过256兆字节。")
    assert len(await buffer.squiggles()) == 1
    await buffer.perform(next(iter((await buffer.actions(at(0, 0))).values())))
    assert buffer.text == "安装包不能超过256兆字节。"


@pytest.mark.parametrize(
    ("text", "expected", "fixed"),
    [
        ("帐号已锁定。", ["帐号→账号 @0:0-2"], "账号已锁定。"),
        (
            "旧帐号停用后请申请新帐号。",
            ["帐号→账号 @0:1-3", "帐号→账号 @0:10-12"],
            "旧账号停用后请申请新账号。",
        ),
        (
            "请用伊妹儿发送帐号。",
            ["伊妹儿→电子邮件 @0:2-5", "帐号→账号 @0:7-9"],
            "请用电子邮件发送账号。",
        ),
        ("的士司机忘了帐号。", ["的士→出租车 @0:0-2", "帐号→账号 @0:6-8"], "出租车司机忘了账号。"),
        ("🚀的士，🎉帐号。", ["的士→出租车 @0:2-4", "帐号→账号 @0:7-9"], "🚀出租车，🎉账号。"),
        ("请输入**帐**号。", ["帐号→账号 @0:5-9"], "请输入**账**号。"),
        ("请输入你的帐\r\n号和密码。", ["帐号→账号 @0:5-1:1"], "请输入你的账\r\n号和密码。"),
    ],
)
async def test_fixing_all_does_not_drift(client, project, text, expected, fixed):
    path = project(name="a.md", 帐号="账号", 伊妹儿="电子邮件", 的士="出租车")
    buffer = client.open(path, text, "markdown")
    assert await buffer.squiggles() == expected
    assert await buffer.fix_all() == fixed


async def test_near_misses_of_names(client, project):
    path = project('names = ["云杉笔记", "青禾日历"]')
    buffer = client.open(path, "云山笔记可以导出到青河日历。")
    assert await buffer.squiggles() == ["云山笔记→云杉笔记 @0:0-4", "青河日历→青禾日历 @0:9-13"]


@pytest.mark.parametrize(
    ("encoding", "column", "expected"),
    [("utf-8", 7, "10-16"), ("utf-16", 3, "4-6"), ("utf-32", 2, "3-5")],
)
async def test_an_edit_lands_in_the_editors_encoding(start, project, encoding, column, expected):
    client = await start(can=capabilities(encoding=encoding))
    assert client.offers.position_encoding == encoding
    buffer = client.open(project(), "🎉已布署服务。")
    buffer.change((at(0, column), "经"))
    assert buffer.text == "🎉已经布署服务。"
    assert await buffer.squiggles() == [f"布署→部署 @0:{expected}"]


@pytest.mark.parametrize("editor", ["neovim@0.6", "visual-studio-code", "emacs"])
async def test_older_editors_get_plain_edits_or_versioned_ones(start, project, editor):
    can = client_capabilities(editor)
    client = await start(can=can)
    buffer = client.open(project(), "请按装驱动。")
    assert await buffer.squiggles() == ["按装→安装 @0:1-3"]
    edit = (await buffer.actions(at(0, 1)))["改为“安装”"].edit
    versioned = bool(can.workspace.workspace_edit and can.workspace.workspace_edit.document_changes)
    edits = edit.document_changes[0].edits if versioned else edit.changes[buffer.uri]
    assert [(each.range, each.new_text) for each in edits] == [(at(0, 1, 3), "安装")]
