"""忽略此处 hides the finding that was chosen, and no other."""

import json

import pytest

from tests.lsp.client import at, checklist, until
from zhtypo.project.project import BASELINE_NAME

LINE = "请输入帐号。\n"


@pytest.fixture(params=["file", "untitled"])
def where(request, client, project, tmp_path):
    client.configure(replacements={"帐号": "账号"})
    return project() if request.param == "file" else f"untitled:{tmp_path.name}"


async def lines(buffer):
    await buffer.client.checked()
    return [each.range.start.line for each in buffer.client.diagnostics[buffer.uri]]


@pytest.mark.parametrize(("ignored", "other"), [(0, 1), (1, 0)])
async def test_twins_keep_their_parts_through_edits(client, where, ignored, other):
    buffer = client.open(where, LINE * 2)
    await buffer.choose(at(ignored, 3), "忽略此处")
    assert await lines(buffer) == [other]
    buffer.change((at(0, 0), LINE))
    assert await lines(buffer) == [0, other + 1]
    buffer.change((at(ignored + 1, 5), "和密码"), (at(ignored + 1, 3), "你的"))
    assert await lines(buffer) == [0, other + 1]
    await buffer.choose(at(other + 1, 3), "忽略此处")
    assert await lines(buffer) == [0]


@pytest.mark.parametrize("ignored", [0, 1])
async def test_mending_the_ignored_one_does_not_hide_its_twin(client, where, ignored):
    buffer = client.open(where, LINE * 2)
    await buffer.choose(at(ignored, 3), "忽略此处")
    await client.checked()
    buffer.change((at(ignored, 3, 4), "账"))
    assert await lines(buffer) == [1 - ignored]
    buffer.change((at(ignored, 3, 4), "帐"))
    assert await lines(buffer) == [1 - ignored]


async def test_it_outlasts_a_change_of_language_and_of_the_whole_text(client, where):
    buffer = client.open(where, LINE * 2)
    await buffer.choose(at(1, 3), "忽略此处")
    buffer.close()
    buffer = client.open(where, buffer.text, "markdown")
    assert await lines(buffer) == [0]
    buffer.change((at(0, 0, 99), "好。\n\n" + LINE[:-1]), (at(3, 0, 99), f"\n{LINE}完。"))
    assert await lines(buffer) == [2]


async def test_a_new_buffer_of_the_same_name_starts_afresh(client):
    client.configure(replacements={"帐号": "账号"})
    buffer = client.open("untitled:1", LINE)
    await buffer.choose(at(0, 3), "忽略此处")
    buffer.close()
    buffer = client.open("untitled:1", "")
    buffer.change((at(0, 0), LINE))
    assert await lines(buffer) == [0]


async def test_just_after_an_edit_to_a_long_file(client, start, project):
    path = project(帐号="账号")
    buffer = client.open(path, LINE + checklist(700))
    await client.checked()
    buffer.change((at(600, 0), LINE))
    await until(lambda: len(buffer.showing) == 2)
    await buffer.perform((await buffer.actions(at(600, 3)))["忽略此处"])
    assert await lines(buffer) == [0]
    fresh = (await start()).open(path, buffer.text)
    assert await lines(fresh) == [0]
    fresh.change((at(1, 0), "新的一行。"))
    assert await lines(fresh) == [0]
    assert all(found == ["帐号→账号 @0:3-5"] for version, found in fresh.history if version == 2)


async def test_the_cells_of_a_notebook_are_counted_as_one_file(client, start, project, tmp_path):
    path = project(name="a.ipynb", 帐号="账号")
    cells = client.open_notebook(path, LINE, LINE)
    await cells[1].choose(at(0, 3), "忽略此处")
    assert [await lines(cell) for cell in cells] == [[0], []]
    assert json.loads((tmp_path / BASELINE_NAME).read_text("utf-8"))["nth"] == 1
    cells = (await start()).open_notebook(path, LINE, LINE)
    assert [await lines(cell) for cell in cells] == [[0], []]


async def test_deleting_the_entry_brings_the_finding_back(client, project, tmp_path):
    buffer = client.open(project(帐号="账号"), LINE)
    await buffer.choose(at(0, 3), "忽略此处")
    assert await lines(buffer) == []
    (tmp_path / BASELINE_NAME).unlink()
    buffer.save()
    await until(lambda: buffer.showing)
