"""What the language server keeps for a Windows editor's documents, and where."""

import json

import pytest

from tests.lsp.client import Client, at
from tests.platforms.test_windows import WINDOWS, ZHTYPO, installed, project, pytestmark

__all__ = ["installed", "project", "pytestmark"]

TEXT = "请输入帐号。"


@pytest.fixture
def drive_d(tmp_path):
    link = WINDOWS / "prefix/dosdevices/d:"
    link.unlink(missing_ok=True)
    link.symlink_to(tmp_path)
    yield tmp_path
    link.unlink()


def files_in(folder):
    return {each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()}


async def test_nothing_is_kept_under_a_buffers_name_or_in_another_project(project, drive_d):
    (drive_d / "文档").mkdir()
    root = "file:///c%3A" + project.as_uri().partition("drive_c")[2]
    command, options = [*ZHTYPO, "server", "--stdio"], {"replacements": {"帐号": "账号"}}
    client = await Client.start(command=command, options=options, root_uri=root)

    uri = "file:///d%3A/%E6%96%87%E6%A1%A3/a%20b.md"
    saved = client.open(uri, TEXT, "markdown")
    await saved.choose(at(0, 3), "忽略此处")
    assert await saved.squiggles() == []
    assert {each.uri for each in client.published} == {uri}
    assert files_in(drive_d) == {"文档/.zhtypo-baseline.jsonl"}
    assert json.loads((drive_d / "文档/.zhtypo-baseline.jsonl").read_bytes())["path"] == "a b.md"

    draft = client.open("untitled:草稿", TEXT)
    await draft.choose(at(0, 3), "将“帐号”加入用户词表")
    assert await draft.squiggles() == []
    assert files_in(project.parent) == {"AppData/zhtypo/words.txt"}
    assert (project.parent / "AppData/zhtypo/words.txt").read_text("utf-8").split() == ["帐号"]
    assert client.messages == []
    await client.end()
