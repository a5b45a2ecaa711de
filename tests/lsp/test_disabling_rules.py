"""关闭此规则 writes to the config that is in force, or says why it cannot."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.client import BY_MODEL, at
from zhtypo.project.layers import user_config_file

TEXT = "请按装驱动。"
TITLE = "关闭此规则：替换表里不该用的词（term/replacement）"
LINE = 'ignore = ["term/replacement"]\n'


async def test_the_rule_goes_in_every_document_and_the_others_stay(client, tmp_path):
    config, text = tmp_path / "zhtypo.toml", '# 产品名\r\nnames = [ "云杉笔记" ]  # 勿删\r\n'
    config.write_bytes(text.encode("utf-8-sig"))
    first = client.open(tmp_path / "a.txt", f"{TEXT}请打开云山笔记。")
    second = client.open(tmp_path / "docs/b.txt", TEXT)
    await first.choose(at(0, 1), TITLE)
    assert (await first.squiggles(), second.showing) == (["云山笔记→云杉笔记 @0:9-13"], [])
    assert config.read_bytes() == (text + LINE.replace("\n", "\r\n")).encode("utf-8-sig")
    (told,) = client.messages
    assert (told.type, str(config) in told.message) == (types.MessageType.Info, True)


async def test_a_models_finding_turns_off_its_kind(start, tmp_path, troubled):
    client = await start(tmp_path, command=troubled, options=BY_MODEL)
    buffer = client.open(tmp_path / "docs/a.txt", TEXT)
    assert len(await buffer.squiggles()) == 1
    await buffer.choose(at(0, 1), "关闭此规则：多字（整个 extra 类）")
    assert await buffer.squiggles() == []
    assert (tmp_path / "zhtypo.toml").read_text("utf-8") == 'ignore = ["extra"]\n'


async def test_with_no_project_it_is_the_users_own_config(start):
    buffer = (await start()).open("untitled:1", TEXT)
    await buffer.choose(at(0, 1), TITLE)
    assert await buffer.squiggles() == []
    assert user_config_file().read_text("utf-8") == LINE


async def test_a_config_that_the_editor_names_comes_before_the_nearest(start, tmp_path):
    for name in ("zhtypo.toml", "mine.toml"):
        (tmp_path / name).touch()
    client = await start(tmp_path, options={"config": "mine.toml"})
    buffer = client.open(tmp_path / "a.txt", TEXT)
    await buffer.choose(at(0, 1), TITLE)
    assert await buffer.squiggles() == []
    assert [(tmp_path / name).read_text() for name in ("zhtypo.toml", "mine.toml")] == ["", LINE]


@pytest.mark.parametrize(
    ("config", "settings", "why"),
    [
        ("words = [", {}, "zhtypo.toml：TOML 格式有误，请先改正"),
        ('ignore = "de"', {}, "应为规则名的列表"),
        ("", {"select": ["term/replacement"]}, "编辑器设置的 select"),
    ],
)
async def test_a_refusal_says_why_and_writes_nothing(client, tmp_path, config, settings, why):
    (tmp_path / "zhtypo.toml").write_text(config)
    client.configure(**settings)
    buffer = client.open(tmp_path / "a.txt", TEXT)
    with pytest.raises(JsonRpcException, match=why):
        await buffer.choose(at(0, 1), TITLE)
    assert why in client.messages[-1].message
    assert (tmp_path / "zhtypo.toml").read_text() == config
    assert len(await buffer.squiggles()) == 1


async def test_an_unknown_rule_is_not_written(client, project):
    with pytest.raises(JsonRpcException, match="No such rule"):
        await client.command("zhtypo.disableRule", rule="term/none", uri=project().as_uri())
