"""Checking the whole folder, and replacing throughout it."""

import asyncio
import json
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
from lsprotocol import types
from platformdirs import user_cache_path
from pygls.exceptions import JsonRpcException

from tests.lsp.client import BY_MODEL, SERVER, at, capabilities, checklist, describe, until
from zhtypo.lsp.uris import local_path

CHECK = "zhtypo.checkWorkspace"
TEXT, FLAGGED = "请按装驱动。", ["按装→安装 @0:1-3"]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def pushed(client):
    found = client.diagnostics.items()
    return {local_path(uri).name: describe(items) for uri, items in found if items}


async def listed(client):
    await client.checked()
    return pushed(client)


async def test_it_lists_what_the_command_line_finds_and_shares_its_cache(start, tmp_path):
    write(
        tmp_path,
        {
            "zhtypo.toml": 'exclude = ["vendor/**"]\nmodel = "ngram"',
            ".gitignore": "built.md",
            "一.md": "少先队员因该为老人让坐。\r\n\r\n他高兴的跳了起来,然后（走了。",
            "docs/二.txt": "遇到问题时，我们因该先查看日志。请先按装软件。".encode("gbk"),
            "docs/main.py": "# 请先按装软件，然后重新启动电脑。",
            "docs/logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
            **dict.fromkeys(["vendor/a.md", "built.md"], "我们因该先查看日志。"),
        },
    )
    client = await start(tmp_path, options=BY_MODEL)
    outcome = await client.command(CHECK)
    cache = user_cache_path("zhtypo") / "results/v1.sqlite"
    stored = cache.read_bytes()
    command = [*SERVER[:4], "check", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert cache.read_bytes() == stored
    rows = list(map(json.loads, done.stdout.splitlines()))
    expected = sorted((Path(e["path"]).name, e["line"], e["column"], e["message"]) for e in rows)
    assert {name for name, *_ in expected} == {"一.md", "二.txt", "main.py"}
    assert (outcome["findings"], outcome["cancelled"]) == (len(rows), False)

    def shown():
        return sorted(
            (local_path(uri).name, e.range.start.line + 1, e.range.start.character + 1, e.message)
            for uri, items in client.diagnostics.items()
            for e in items
        )

    assert shown() == expected
    assert client.messages == []
    assert (await client.progress())[0].cancellable
    client.open(tmp_path / "一.md", (tmp_path / "一.md").read_bytes().decode())
    await client.checked()
    assert shown() == expected


async def test_it_follows_the_files_and_the_settings(start, tmp_path):
    write(tmp_path, {"a.md": TEXT, "b.md": TEXT, "sub/c.md": TEXT, "clean.md": "请安装驱动。"})
    client = await start(tmp_path)
    assert await listed(client) == {}
    assert await client.command(CHECK) == {"files": 4, "findings": 3, "cancelled": False}
    assert pushed(client) == {"a.md": FLAGGED, "b.md": FLAGGED, "c.md": FLAGGED}

    (tmp_path / "b.md").rename(tmp_path / "d.md")
    shutil.rmtree(tmp_path / "sub")
    write(tmp_path, {"clean.md": "已经布署。"})
    now = {"a.md": FLAGGED, "d.md": FLAGGED, "clean.md": ["布署→部署 @0:2-4"]}
    await until(lambda: pushed(client) == now)
    assert [each.uri for each in client.published].count((tmp_path / "a.md").as_uri()) == 1

    buffer = client.open(tmp_path / "a.md", TEXT)
    buffer.change((at(0, 1, 3), "安装"))
    assert await buffer.squiggles() == []
    buffer.close()
    assert await listed(client) == now

    buffer = client.open(tmp_path / "a.md", TEXT)
    buffer.change((at(0, 0), "先"))
    write(tmp_path, {"a.md": buffer.text})
    buffer.save()
    buffer.close()
    assert (await listed(client))["a.md"] == ["按装→安装 @0:2-4"]

    buffer = client.open(tmp_path / "d.md", TEXT)
    await buffer.choose(at(0, 1), "忽略此处")
    buffer.close()
    assert (await listed(client)).keys() == {"a.md", "clean.md"}
    write(tmp_path, {".zhtypo-baseline.jsonl": "", "zhtypo.toml": 'exclude = ["a.md"]'})
    assert (await listed(client)).keys() == {"d.md", "clean.md"}
    client.configure(words=["布署"])
    assert (await listed(client)).keys() == {"d.md"}
    gone = types.WorkspaceFoldersChangeEvent([], [types.WorkspaceFolder(tmp_path.as_uri(), "")])
    client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(gone))
    assert await listed(client) == {}


async def test_a_file_is_listed_once_however_the_editor_spells_it(start, tmp_path):
    write(tmp_path, {"说明.md": TEXT})
    client = await start(tmp_path)
    await client.command(CHECK)
    buffer = client.open(f"{tmp_path.as_uri()}/说明.md", TEXT)
    await client.checked()
    assert [uri for uri, items in client.diagnostics.items() if items] == [buffer.uri]
    assert (await client.command(CHECK))["findings"] == 1
    buffer.close()
    await client.checked()
    assert sum(map(len, client.diagnostics.values())) == 1


async def test_an_editor_that_pulls_is_pushed_only_its_unopened_files(start, tmp_path):
    write(tmp_path, {"a.md": TEXT, "b.md": TEXT})
    client = await start(tmp_path, can=capabilities(pull=True))
    assert not client.offers.diagnostic_provider.workspace_diagnostics
    await client.command(CHECK)
    buffer = client.open(tmp_path / "a.md", TEXT)
    assert await buffer.pull() == FLAGGED
    assert await listed(client) == {"b.md": FLAGGED}
    buffer.close()
    assert await listed(client) == {"a.md": FLAGGED, "b.md": FLAGGED}
    assert await buffer.pull() == []


async def test_one_that_cannot_be_pushed_to_pulls_them(start, tmp_path):
    write(tmp_path, {"a.md": TEXT, "b.md": TEXT})
    client = await start(tmp_path, can=capabilities(pull=True, pushed=False))
    assert client.offers.diagnostic_provider.workspace_diagnostics
    known = {}

    async def pull():
        await client.checked()
        previous = [types.PreviousResultId(*each) for each in known.items()]
        report = await client.workspace_diagnostic_async(types.WorkspaceDiagnosticParams(previous))
        known.update((each.uri, each.result_id) for each in report.items)
        return {local_path(each.uri).name: describe(each.items) for each in report.items}

    await client.command(CHECK)
    await until(lambda: client.diagnostic_refresh_count)
    assert await pull() == {"a.md": FLAGGED, "b.md": FLAGGED}
    assert await pull() == {}
    (tmp_path / "b.md").unlink()
    buffer = client.open(tmp_path / "a.md", TEXT)
    assert await buffer.pull() == FLAGGED
    assert await pull() == {"a.md": [], "b.md": []}
    buffer.close()
    assert await pull() == {"a.md": FLAGGED}
    assert client.published == []


@pytest.mark.parametrize("how", ["at the bar", "as a request"])
async def test_cancelling_ends_the_work(start, tmp_path, how):
    write(tmp_path, {"a.txt": TEXT, "book.txt": checklist(30_000) + TEXT})
    client = await start(tmp_path)
    params = types.ExecuteCommandParams(CHECK, arguments=[{}])
    answer = asyncio.ensure_future(
        client.protocol.send_request_async(types.WORKSPACE_EXECUTE_COMMAND, params, "mine")
    )
    await until(lambda: pushed(client))
    (token,) = client.progress_reports
    if how == "at the bar":
        client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        assert await answer == {"files": 1, "findings": 1, "cancelled": True}
    else:
        client.cancel_request(types.CancelParams("mine"))
        with pytest.raises(JsonRpcException):
            await answer
    await until(lambda: client.progress_reports[token][-1].kind == "end")
    await until(lambda: not psutil.Process(client.pid).children())
    write(tmp_path, {"zhtypo.toml": 'replacements = { "驱动" = "驅動" }'})
    assert await listed(client) == {"a.txt": [*FLAGGED, "驱动→驅動 @0:3-5"]}


async def test_what_cannot_be_checked_is_told(start, tmp_path):
    write(tmp_path, {"a.md": TEXT, "huge.txt": "字" * 4_000_000})
    client = await start(tmp_path)
    await client.command(CHECK)
    assert pushed(client) == {"a.md": FLAGGED}
    assert any("huge.txt" in each.message for each in client.messages)
    with pytest.raises(JsonRpcException, match="没有打开任何文件夹"):
        await (await start()).command(CHECK)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
async def test_replacing_in_the_whole_project(start, tmp_path, encoding):
    long = "遇到问题时，请先按装软件，然后重新启动电脑。"
    write(
        tmp_path,
        {
            "open.md": "请按装驱动。",
            "crlf.md": "序。\r\n\r\n🚀请按装`按装`，已经布署。\r\n",
            "bom.md": "\ufeff序。\n请按装驱动。",
            "escaped.json": '{"a": "\\u8bf7\\u6309\\u88c5"}',
            "bom-first.md": f"\ufeff{TEXT}",
            "gbk.txt": long.encode("gbk"),
            "utf16.txt": long.encode("utf-16"),
            "cr.txt": f"序。\r{TEXT}\n",
        },
    )
    client = await start(tmp_path, can=capabilities(encoding=encoding))
    buffer = client.open(tmp_path / "open.md", "按装之前，请按装驱动。")
    await client.checked()
    assert "整个项目中都改为“安装”" in await buffer.actions(at(0, 0))
    await client.command(CHECK)
    write(tmp_path, {"late.md": TEXT})
    await buffer.choose(at(0, 0), "整个项目 10 处都改为“安装”")
    assert len(client.edits) == 1
    assert buffer.text == "安装之前，请安装驱动。"
    assert client.edited == {
        "crlf.md": "序。\r\n\r\n🚀请安装`按装`，已经布署。\r\n",
        "bom.md": "序。\n请安装驱动。",
        "escaped.json": '{"a": "\\u8bf7\\u5b89\\u88c5"}',
        "late.md": "请安装驱动。",
    }
    (told,) = client.messages
    assert "已修改 6 处。有 4 个文件未改（bom-first.md、cr.txt、gbk.txt 等）" in told.message


async def test_a_file_that_changes_during_the_search_is_not_edited(start, troubled, tmp_path):
    write(tmp_path, {"project/b.md": TEXT})
    client = await start(tmp_path / "project", command=troubled)
    buffer = client.open(tmp_path / "project/a.md", TEXT)
    await client.checked()
    assert not any("整个项目" in title for title in await buffer.actions(at(0, 1)))
    client.open(tmp_path / "project/held.md", "请稍候。")
    place = {"uri": buffer.uri, "version": 1, "offset": 1}
    answer = asyncio.ensure_future(client.command("zhtypo.replaceInProject", **place))
    await until((tmp_path / "swept").exists)
    write(tmp_path, {"project/b.md": f"先{TEXT}", "go": ""})
    with pytest.raises(JsonRpcException, match="文字已有改动"):
        await answer
    assert client.edits == []
