"""Fix All, as a command and on save."""

import json
from functools import partial

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.client import at, checklist, until
from zhtypo.checker import Checker
from zhtypo.lsp.outline import Excerpt
from zhtypo.project.fixes import apply_fixes, first_fixes
from zhtypo.prose import MARKDOWN, Use, read_document, syntax_for


@pytest.mark.parametrize("lines", [0, 600, 3000])
@pytest.mark.parametrize("typed", ["新帐号。", "帐号是root"])
async def test_a_save_sees_the_last_keystrokes(client, project, lines, typed):
    client.configure(delay=60_000)
    rest = "\n\n" + checklist(lines)
    buffer = client.open(project(name="a.md", 帐号="账号"), f"帐号\n\n的{rest}", "markdown")
    await client.checked()
    buffer.change((at(0, 2), "`"), (at(0, 0), "`"), (at(2, 1), typed))
    assert await buffer.fix_all() == f"`帐号`\n\n的{typed.replace('帐', '账')}{rest}"


async def test_safety_depends_on_text_far_from_the_edit(client, project):
    text = f"[见此](#新帐号)\n\n{checklist(600)}\n# 新\n\n# 旧\n"
    buffer = client.open(project(name="a.md", 帐号="账号"), text, "markdown")
    await client.checked()
    buffer.change((at(603, 3), "帐号"), (at(605, 3), "帐号"))
    await until(lambda: len(buffer.showing) == 2)
    findings = Checker(model="ngram", select=["term"], replacements={"帐号": "账号"}).check(
        buffer.text, MARKDOWN
    )
    expected = apply_fixes(buffer.text, first_fixes(findings))
    assert await buffer.fix_all() == expected
    assert expected.endswith("# 新帐号\n\n# 旧账号\n")


async def test_data_that_passes_for_prose_out_of_context_is_not_fixed(client, project):
    rows = "".join(f'"""第{n}项检查已经完成。"""\n\n' for n in range(600))
    text = f"DATA = (\n{rows})\n"
    buffer = client.open(project(name="a.py", 帐号="账号"), text, "python")
    await client.checked()
    buffer.change((at(601, 3), "旧帐号的"))
    typed = buffer.text
    read = partial(read_document, syntax=syntax_for("a.py"), strings=True)
    nearby = Excerpt.whole(text, read).outline.reread(typed, read)
    assert {each.use for each in nearby.document.sentences} == {Use.PROSE}

    await until(lambda: buffer.showing)
    assert not any("改正全文" in title for title in await buffer.actions(at(601, 4)))
    assert await buffer.fix_all() == typed
    assert await client.command("zhtypo.fixAll", uri=buffer.uri) == {"fixed": 0, "left": 1}


async def test_an_unsafe_finding_is_left_for_its_quick_fix(client, project):
    buffer = client.open(project(name="a.py", 帐号="账号"), 'row["旧帐号"]', "python")
    assert await client.command("zhtypo.fixAll", uri=buffer.uri) == {"fixed": 0, "left": 1}
    assert await buffer.fix_all() == 'row["旧帐号"]'
    await buffer.choose(at(0, 6), "改为“账号”")
    assert buffer.text == 'row["旧账号"]'
    client.configure(fix_strings=True)
    buffer.change((at(0, 6, 7), "帐"))
    assert await buffer.fix_all() == 'row["旧账号"]'


async def test_escaped_chinese_is_shown_as_words_and_fixed_as_escapes(client, project):
    buffer = client.open(project(name="a.json", 帐号="账号"), json.dumps(["旧帐号"]), "json")
    assert await buffer.squiggles() == ["帐号→账号 @0:8-20"]
    await buffer.choose(at(0, 9), "改为“账号”")
    assert buffer.text == json.dumps(["旧账号"])


@pytest.mark.parametrize("how", ["cell", "notebook", "on save"])
async def test_every_cell_of_a_notebook_is_fixed(client, project, how):
    path = project(name="a.ipynb", 帐号="账号")
    cells = client.open_notebook(path, "No Chinese.", "旧帐号。", "新帐号。")
    other = client.open(path.with_name("b.txt"), "旧帐号。")
    if how == "on save":
        await cells[0].fix_all("notebook.source.fixAll")
    else:
        uri = cells[1].uri if how == "cell" else path.as_uri()
        assert await client.command("zhtypo.fixAll", uri=uri) == {"fixed": 2, "left": 0}
    assert [each.text for each in cells] == ["No Chinese.", "旧账号。", "新账号。"]
    assert other.text == "旧帐号。"


async def test_the_action_that_is_run_for_each_cell_keeps_to_its_cell(client, project):
    cells = client.open_notebook(project(name="a.ipynb", 帐号="账号"), "旧帐号。", "新帐号。")
    assert [await cells[0].fix_all(), cells[1].text] == ["旧账号。", "新帐号。"]


@pytest.mark.parametrize(("editor", "messages"), [("helix", 1), ("Neovim", 0)])
async def test_an_unchecked_document_is_not_called_clean(start, project, editor, messages):
    client = await start(client_info=types.ClientInfo(editor))
    buffer = client.open(project('exclude = ["a.txt"]', 帐号="账号"), "旧帐号。")
    assert await client.command("zhtypo.fixAll", uri=buffer.uri, quiet=True) == {
        "fixed": 0,
        "left": 0,
    }
    with pytest.raises(JsonRpcException, match="不在检查之列"):
        await client.command("zhtypo.fixAll", uri=buffer.uri)
    assert len(client.messages) == messages
