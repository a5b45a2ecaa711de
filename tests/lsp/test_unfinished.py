"""Rules that wait for the writer, and rules that must see more than the lines near an edit."""

import pytest
import pytest_asyncio
from lsprotocol import types

from tests.lsp.client import at, checklist

RULES = ["punctuation/test-open", "punctuation/test-paragraph", "numbering/test-whole", "term"]
OPEN = "〖→ @0:2-3"


@pytest_asyncio.fixture(loop_scope="module")
async def client(start, troubled):
    return await start(command=troubled, options={"select": RULES})


async def typing(client, name):
    buffer = client.open(f"untitled:{name}", "他说\n\n另起一段。\n", "markdown")
    await client.checked()
    for column, character in enumerate("〖请按装", 2):
        buffer.change((at(0, column), character))
        await client.checked()
    assert buffer.showing == ["按装→安装 @0:4-6"]
    return buffer


async def test_an_open_bracket_waits_until_the_writer_moves_on(client):
    buffer = await typing(client, "closed")
    buffer.change((at(0, 6), "\n"))
    await client.checked()
    buffer.change((at(1, 0), "驱动"))
    await buffer.actions(at(0, 0))
    await client.checked()
    buffer.change((at(1, 2), "〗"))
    buffer.save()
    await client.checked()
    assert not any(OPEN in found for _, found in buffer.history)

    moves = {
        "saves": lambda buffer: buffer.save(),
        "types elsewhere": lambda buffer: buffer.change((at(2, 0), "再")),
        "ends the paragraph": lambda buffer: buffer.change((at(0, 6), "\n\n")),
    }
    for name, move in moves.items():
        move(buffer := await typing(client, name))
        assert OPEN in await buffer.squiggles(), name
    buffer = await typing(client, "looks elsewhere")
    await buffer.actions(at(2, 1))
    assert OPEN in await buffer.squiggles()

    buffer = await typing(client, "a timer saves")
    reason = types.TextDocumentSaveReason.AfterDelay
    client.text_document_will_save(types.WillSaveTextDocumentParams(buffer.id, reason))
    buffer.save()
    assert OPEN not in await buffer.squiggles()
    buffer.save()
    assert OPEN in await buffer.squiggles()

    buffer = await typing(client, "fixes all")
    outcome = await client.command("zhtypo.fixAll", uri=buffer.uri)
    assert outcome["fixed"] + outcome["left"] == 2


@pytest.mark.parametrize("lines", [0, 600])
async def test_one_that_is_on_show_stays_while_the_writer_types_beside_it(client, lines):
    buffer = client.open("untitled:a", f"他说〖你好※\n\n{checklist(lines)}")
    shown = [OPEN, "※→ @0:5-6"]
    assert await buffer.squiggles() == shown
    before = len(buffer.history)
    for column, character in enumerate("再见。", 6):
        buffer.change((at(0, column), character))
        await client.checked()
    assert [found for _, found in buffer.history[before:]] == [shown] * 3


async def test_a_paragraph_that_the_window_cuts_flashes_nothing(client):
    text = f"⟦开头。\n{checklist(30)}结尾⟧。\n\n" + checklist(600).replace("\n", "\n\n")
    buffer = client.open("untitled:a", text, "markdown")
    await client.checked()
    buffer.change((at(0, 3), "请按装"))
    assert await buffer.squiggles() == ["按装→安装 @0:4-6"]
    assert {each for _, found in buffer.history for each in found} == {"按装→安装 @0:4-6"}
