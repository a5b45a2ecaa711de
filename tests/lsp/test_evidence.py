"""An open document is judged in the light of its project's other files."""

import pytest

from tests.lsp.client import at, capabilities, until

TEXT = "他叫甲名。请按装驱动。"
ALONE = ["按装→安装 @0:6-8"]
COMPARED = ["甲名→乙名 @0:2-4", *ALONE]


def related(buffer):
    (info,) = buffer.client.diagnostics[buffer.uri][0].related_information
    return info.location.uri, info.location.range, info.message


async def test_it_follows_the_disk_and_unsaved_edits(start, troubled, project):
    client = await start(command=troubled)
    buffer, path = client.open(project(), TEXT), project(name="b.txt")
    assert await buffer.squiggles() == ALONE
    path.write_text("他叫乙名。", "utf-8")
    await until(lambda: buffer.showing == COMPARED)
    assert client.diagnostics[buffer.uri][0].related_information is None

    other = client.open(path, "他叫乙名。")
    other.change((at(0, 2, 3), "丙"))
    await until(lambda: buffer.showing == ALONE)
    other.close()
    assert await buffer.squiggles() == COMPARED

    other = client.open(path, "他叫乙名。")
    await client.checked()
    other.change((at(0, 2, 3), "丙"))
    path.write_text(other.text, "utf-8")
    other.close()
    assert await buffer.squiggles() == ALONE

    client.open(project(name="new.txt"), "他叫乙名。")
    assert await buffer.squiggles() == COMPARED
    client.configure(project_evidence=False)
    assert await buffer.squiggles() == ALONE


async def test_an_unedited_buffer_still_counts_when_its_file_changes(start, troubled, project):
    (path := project(name="b.txt")).write_text("他叫乙名。", "utf-8")
    client = await start(command=troubled)
    buffer, other = client.open(project(), TEXT), client.open(path, "他叫乙名。")
    assert await buffer.squiggles() == COMPARED
    path.write_text("他没有名字。", "utf-8")
    assert await buffer.squiggles() == COMPARED
    other.close()
    assert await buffer.squiggles() == ALONE


@pytest.mark.parametrize(("encoding", "start_at", "end_at"), [("utf-16", 4, 6), ("utf-8", 10, 16)])
async def test_the_related_place(start, troubled, project, encoding, start_at, end_at):
    client = await start(command=troubled, can=capabilities(related=True, encoding=encoding))
    path = project(name="b.txt")
    path.write_bytes("\ufeff序。\r\n🚀他叫乙名。".encode())
    buffer = client.open(project(), TEXT)
    await client.checked()
    assert related(buffer) == (path.as_uri(), at(1, start_at, end_at), "此处作“乙名”")
    client.open(path, "序。\r\n🚀他叫乙名。").change((at(0, 0), "\n"))
    await client.checked()
    assert related(buffer)[1] == at(2, start_at, end_at)

    draft = client.open("untitled:1", "他叫甲名。\n🚀他叫乙名。")
    await client.checked()
    assert related(draft)[:2] == (draft.uri, at(1, start_at, end_at))


async def test_squiggles_do_not_wait_for_the_index(start, troubled, project, tmp_path):
    project(name="slow.txt").write_text("他叫乙名。", "utf-8")
    client = await start(command=troubled)
    buffer = client.open(project(), TEXT)
    await until(lambda: buffer.showing == ALONE)
    buffer.change((at(0, 11), "已经布署。"))
    await until(lambda: len(buffer.showing) == 2)
    (tmp_path / "go").touch()
    assert await buffer.squiggles() == [*COMPARED, "布署→部署 @0:13-15"]


async def test_sampling_is_told_once(start, project, tmp_path):
    for name in "xyz":
        project(name=f"{name}.txt").write_bytes(b"No Chinese.\n" * 300_000)
    project().write_text(TEXT, "utf-8")
    client = await start(tmp_path)
    for _ in range(2):
        client.open(project(name="b.txt"), TEXT)
        await client.command("zhtypo.checkWorkspace")
        await client.checked()
    (message,) = client.messages
    assert "只与邻近的文件对照" in message.message


@pytest.mark.parametrize("pull", [False, True])
async def test_nor_does_a_clean_result_or_a_notice(start, troubled, project, pull):
    project(name="slow.txt").write_text("他叫乙名。", "utf-8")
    client = await start(command=troubled, can=capabilities(pull=pull))
    buffer = client.open(project(name="a.md"), "你好。\n\n这里是正文。\n", "markdown")
    if pull:
        assert await buffer.pull() == []
        return
    await until(lambda: buffer.history == [(1, [])])
    buffer.change((at(1, 0), "```"))
    await until(lambda: buffer.history == [(1, []), (2, [])])
    buffer.save()
    await until(lambda: [each.code for each in client.diagnostics[buffer.uri]] == ["unread"])
