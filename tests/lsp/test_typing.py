"""What the writer sees while typing. Time is never measured: work is counted."""

import asyncio

from lsprotocol import types

from tests.lsp.client import BY_MODEL, at, checklist, until

#: A pause that no test outlasts.
FOREVER = 60_000


async def settle(buffer):
    """A round trip, by which the server has handled all that was sent before."""
    for _ in range(2):
        await buffer.actions(at(0, 0))


async def test_an_edited_squiggle_goes_at_once_and_the_others_move(client, project):
    buffer = client.open(project(), "服务已经布署。请按装驱动。")
    client.configure(delay=FOREVER)
    await buffer.choose(at(0, 4), "改为“部署”")
    await settle(buffer)
    assert buffer.showing == ["按装→安装 @0:8-10"]
    buffer.change((at(0, 0), "🎉\n"), (at(1, 7), "然后"))
    await settle(buffer)
    assert buffer.history[1:] == [(2, ["按装→安装 @0:8-10"]), (3, ["按装→安装 @1:10-12"])]


async def test_a_new_squiggle_waits_for_the_pause(client, project):
    client.configure(delay=FOREVER)
    path = project()
    buffer = client.open(path, "No Chinese yet.\n")
    scored = await client.checked()
    buffer.change((at(1, 0), "请先按装显卡驱动。"))
    await asyncio.sleep(0.3)  # Past the default pause.
    other = client.open(path.with_name("b.txt"), "服务已经布署好了。")
    await until(lambda: other.showing)
    assert buffer.showing == []
    buffer.close()
    assert await client.checked() == scored + 1


async def test_typing_beside_a_squiggle_does_not_make_it_flicker(client, project):
    buffer = client.open(project(帐号="账号"), "请输入帐号")
    await client.checked()
    for column, character in enumerate("和密码。", 5):
        buffer.change((at(0, column), character))
        await client.checked()
    assert [found for _, found in buffer.history] == [["帐号→账号 @0:3-5"]] * 5


async def test_supplying_a_missing_character_removes_the_squiggle_at_once(client, project):
    client.configure(delay=FOREVER)
    buffer = client.open(project(浏览="浏览器"), "请打开浏览。")
    await buffer.choose(at(0, 3), "改为“浏览器”")
    await settle(buffer)
    assert buffer.history == [(1, ["浏览→浏览器 @0:3-5"]), (2, [])]


async def test_an_editor_that_sends_whole_texts_keeps_its_squiggles(client, project):
    client.configure(delay=FOREVER)
    buffer = client.open(project(), "请按装驱动。")
    await client.checked()
    whole = types.TextDocumentContentChangeWholeDocument("好。\n请按装驱动。")
    target = types.VersionedTextDocumentIdentifier(2, buffer.uri)
    client.text_document_did_change(types.DidChangeTextDocumentParams(target, [whole]))
    await settle(buffer)
    assert buffer.history[-1] == (2, ["按装→安装 @1:1-3"])


async def test_half_typed_pinyin_raises_nothing_in_its_sentence(start, project, troubled):
    """The list makes that sentence wrong for certain. A typo in another shows each check."""
    client = await start(command=troubled)
    buffer = client.open(project(正在="现在"), "好。\n我们")
    await client.checked()
    for count, (end, typed) in enumerate([(2, "正在bu"), (6, "正在bu'shu")], 1):
        buffer.change((at(0, 0), "按装。"), (at(1, 2, end), typed))
        await until(lambda count=count: len(buffer.showing) >= count)
    await settle(buffer)
    assert not any("正在" in each for _, found in buffer.history for each in found)
    buffer.change((at(1, 4, 10), "部署"))
    assert (await buffer.squiggles())[2:] == ["正在→现在 @1:2-4"]


async def test_letters_that_are_left_standing_are_checked_in_the_end(client, project):
    buffer = client.open(project(帐号="账号"), "你好。")
    await client.checked()
    buffer.change((at(0, 3), "帐号是root"))
    assert await buffer.squiggles() == ["帐号→账号 @0:3-5"]


async def test_only_changed_sentences_are_scored_again(client, project):
    buffer = client.open(project(), checklist(12_000))
    before = await client.checked()
    for count in range(30):
        buffer.change((at(6000, 0), "一二三四五六"[count % 6]))
    buffer.change((at(6000, 0, 99), "请按装声卡驱动。"))
    after = await client.checked()
    assert after - before <= 31
    published = len(client.published)
    assert (await client.checked(), len(client.published)) == (after, published)
    assert buffer.history[-1] == (32, ["按装→安装 @6000:1-3"])
    reports = await client.progress()
    shares = [each.percentage for each in reports[:-1]]
    assert shares == sorted(shares)
    assert reports[0].kind == "begin"


async def test_the_edited_place_is_checked_first(start, project, troubled, tmp_path):
    client = await start(command=troubled, options=BY_MODEL)
    buffer = client.open(project(), "请稍候。\n" + checklist(4000))
    await until((tmp_path / "held").exists)
    buffer.change((at(1000, 0), "先改这里。"), (at(3000, 0), "请按装驱动。"))
    await until(lambda: buffer.showing)
    assert buffer.showing == ["按装→安装 @3000:1-3"]

    assert await buffer.actions(at(3000, 1), ["source.organizeImports"]) == {}
    assert await buffer.actions(at(3000, 1), ["source.fixAll"]) == {}
    assert ["没有自动修正" in each.message for each in client.messages] == [True]
    assert "改为“安装”" in await buffer.actions(at(3000, 1))


async def test_a_document_does_not_queue_behind_a_longer_one(start, project, troubled, tmp_path):
    client = await start(command=troubled, options=BY_MODEL)
    client.open(project(name="book.txt"), "请稍候。\n" + checklist(20_000))
    await until((tmp_path / "held").exists)
    for name, count in [("page.txt", 0), ("chapter.txt", 1000)]:
        buffer = client.open(tmp_path / name, "请按装驱动。\n" + checklist(count))
        await until(lambda buffer=buffer: buffer.showing == ["按装→安装 @0:1-3"])


async def test_an_unclosed_fence_is_pointed_out_but_not_while_it_is_typed(client, project):
    async def notices():
        await client.checked()
        return [(each.range.start.line, each.severity) for each in client.diagnostics[buffer.uri]]

    buffer = client.open(project(name="a.md"), "你好。\n\n```\nls\n\n这里是正文。\n", "markdown")
    assert await notices() == [(2, types.DiagnosticSeverity.Information)]
    buffer.change((at(0, 0), "\n"))
    assert await notices() == [(3, types.DiagnosticSeverity.Information)]
    buffer.change((at(5, 0), "```"))
    assert await notices() == []
    buffer.change((at(5, 0, 3), ""))
    assert await notices() == []
    buffer.save()
    assert await notices() == [(3, types.DiagnosticSeverity.Information)]


async def test_the_place_where_actions_are_asked_for_is_checked_next(
    start, project, troubled, tmp_path
):
    client = await start(command=troubled, options=BY_MODEL)
    lines = checklist(4000).splitlines(keepends=True)
    lines[0], lines[3000], lines[3999] = "请稍候。\n", "请按装驱动。\n", "服务已经布署。\n"
    buffer = client.open(project(), "".join(lines))
    await until((tmp_path / "held").exists)
    assert await buffer.actions(at(3999, 0)) == {}
    (tmp_path / "go").touch()
    await until(lambda: buffer.showing)
    assert next(found for _, found in buffer.history if found) == ["布署→部署 @3999:4-6"]


async def test_a_result_for_an_old_version_is_dropped(start, project, troubled, tmp_path):
    client = await start(command=troubled, options=BY_MODEL)
    buffer = client.open(project(), "请稍候，先按装驱动。")
    await until((tmp_path / "held").exists)
    buffer.change((at(0, 0, 99), "请安装驱动。"))
    await until(lambda: buffer.history)
    (tmp_path / "go").touch()
    await client.checked()
    assert buffer.history == [(2, [])]


async def test_a_failure_costs_only_its_sentence(start, project, troubled):
    client = await start(command=troubled, options=BY_MODEL)
    buffer = client.open(project(), "请按装驱动。出了故障要重新按装。服务已经布署。")
    assert await buffer.squiggles() == ["按装→安装 @0:1-3", "布署→部署 @0:20-22"]
    buffer.change((at(0, 99), "又是故障。"))
    await client.checked()
    assert ["有句子未能检查" in each.message for each in client.messages] == [True]


async def test_closing_clears(client, project):
    buffer = client.open(project(), "请按装驱动。")
    assert await buffer.squiggles() == ["按装→安装 @0:1-3"]
    buffer.change((at(0, 0), "先"))
    buffer.close()
    assert await buffer.squiggles() == []


async def test_a_document_at_the_limit_gets_one_message_and_no_check(client, project):
    uri = project().as_uri()
    item = types.TextDocumentItem(uri, "plaintext", 1, "请按装驱动。\n" + "字" * 3_333_327)
    before = await client.checked()
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async def change(version, where, text):
        await client.checked()
        target = types.VersionedTextDocumentIdentifier(version, uri)
        event = types.TextDocumentContentChangePartial(where, text)
        client.text_document_did_change(types.DidChangeTextDocumentParams(target, [event]))
        return await client.checked()

    assert await change(2, at(1, 0), "字") == before
    assert ["10 MB" in each.message for each in client.messages] == [True]
    await change(3, at(1, 0, 4_000_000), "")
    assert len(client.diagnostics[uri]) == 1
    client.text_document_did_close(
        types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
    )


async def test_one_huge_line_is_checked_in_bounded_pieces(client, project):
    # 1 MB. The phrase fits a whole number of times in a piece, so the pieces repeat.
    before = await client.checked()
    buffer = client.open(project(帐号="账号"), "请输入帐号和密码然后继续" * 28_000)
    found = await buffer.squiggles()
    assert (len(found), found[-1]) == (28_000, "帐号→账号 @0:335991-335993")
    assert await client.checked() - before == 1
