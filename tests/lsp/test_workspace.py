"""Roots, settings, lists and the kinds of document."""

import pytest
from lsprotocol import types

from tests.lsp.client import at, capabilities, describe, until
from zhtypo.project.layers import user_config_file
from zhtypo.project.project import WORDS_NAME

TEXT = "服务已经布署。"
FLAGGED = ["布署→部署 @0:4-6"]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    "uri",
    [
        "untitled:Untitled-7",
        "file://",
        "file:///no/such/%E6%96%87%E6%A1%A3/a%20b.md",
        "file:///d%3A/%E6%96%87%E6%A1%A3/a%20b.md",
        "vscode-scm:git/scm0/input?rootUri%3Dfile",
        "vscode-vfs://github/a/b.md",
    ],
)
async def test_any_buffer_is_checked_under_its_own_uri(client, uri):
    assert await client.open(uri, TEXT).squiggles() == FLAGGED


async def test_the_git_side_of_a_diff_is_not(client, tmp_path):
    real = client.open(tmp_path / "说明.md", TEXT)
    old = client.open(f"git:{tmp_path.as_posix()}/说明.md.git", TEXT)
    old.change((at(0, 0), "旧"))
    await client.checked()
    assert [each.uri for each in client.published] == [real.uri]


async def test_nested_roots_keep_their_own_rules(start, tmp_path):
    write(tmp_path / "docs/zhtypo.toml", 'words = ["布署"]')
    client = await start(tmp_path, tmp_path / "docs", tmp_path / "notes")
    client.set_configuration(
        {"words": ["布署"]}, section="zhtypo", scope_uri=f"{tmp_path.as_uri()}/notes"
    )
    buffers = [client.open(tmp_path / name, TEXT) for name in ("a.md", "docs/a.md", "notes/a.md")]
    assert [await buffer.squiggles() for buffer in buffers] == [FLAGGED, [], []]


async def test_folders_come_and_go(start, tmp_path):
    write(tmp_path / WORDS_NAME, "布署")
    client = await start()
    buffer = client.open("untitled:1", TEXT)
    assert await buffer.squiggles() == FLAGGED
    folders = [types.WorkspaceFolder(tmp_path.as_uri(), "w")]
    for added, removed, expected in [(folders, [], []), ([], folders, FLAGGED)]:
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
        assert await buffer.squiggles() == expected


async def test_a_root_that_cannot_be_read_does_no_harm(start, tmp_path):
    # Unlike a folder without permissions, a link to itself is unreadable for root too.
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    client = await start(tmp_path / "loop", tmp_path / "gone", tmp_path / "good")
    for where in (tmp_path / "good/a.md", tmp_path / "loop/a.md", "untitled:1"):
        assert await client.open(where, TEXT).squiggles() == FLAGGED
    assert client.messages == []


async def test_the_root_may_be_a_file(start, tmp_path):
    path = write(tmp_path / "备忘.txt", TEXT)
    buffer = (await start(root_uri=path.as_uri())).open(path, TEXT)
    assert await buffer.squiggles() == FLAGGED
    await buffer.choose(at(0, 4), "将“布署”加入项目词表")
    assert await buffer.squiggles() == []


async def test_an_explicit_config_needs_no_workspace(start, tmp_path):
    config = write(tmp_path / "elsewhere/mine.toml", 'words = ["布署"]')
    client = await start(options={"config": str(config)})
    for where in (tmp_path / "a.txt", "untitled:1"):
        assert await client.open(where, f"{TEXT}请按装驱动。").squiggles() == ["按装→安装 @0:8-10"]


async def test_later_layers_win(start, project):
    write(user_config_file(), '[severity]\n"term/name" = "error"\nterm = "error"')
    client = await start(options={"severity": {"term": "info"}, "sensitivity": None})
    buffer = client.open(
        project('names = ["云杉笔记"]\nseverity."term/name" = "hint"'),
        "请打开云山笔记。请按装驱动。",
    )

    async def severities():
        await client.checked()
        return [each.severity for each in client.diagnostics[buffer.uri]]

    assert await severities() == [4, 3]
    client.configure(severity={"term/name": "warning"})
    assert await severities() == [2, 3]
    assert client.messages == []


async def test_settings_can_be_pushed(start, project):
    client = await start(can=capabilities(settings=False))
    buffer = client.open(project(), TEXT)
    assert await buffer.squiggles() == FLAGGED
    settings = {"zhtypo": {"words": ["布署"]}}
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))
    assert await buffer.squiggles() == []


async def test_files_that_change_are_read_again_unprompted(client, tmp_path):
    buffer = client.open(tmp_path / "docs/a.md", f"{TEXT}请按装驱动。")
    assert len(await buffer.squiggles()) == 2
    config = write(tmp_path / "zhtypo.toml", 'words = ["按装"]\nword_files = ["more.txt"]')
    await until(lambda: buffer.showing == FLAGGED)
    write(tmp_path / "more.txt", "\ufeff灰度发布 20\r\n\r\n布署\r\n")
    await until(lambda: buffer.showing == [])
    config.unlink()
    await until(lambda: len(buffer.showing) == 2)


async def test_a_bad_setting_gets_one_message_and_the_default(client, project):
    first = client.open(project('sensitivity = "loud"\nwords = ["按装"]'), f"{TEXT}请按装驱动。")
    second = client.open(first.uri + ".md", TEXT)
    assert await first.squiggles() == second.showing == FLAGGED
    first.change((at(0, 0), "新"))
    await second.choose(at(0, 4), "将“布署”加入项目词表")
    await client.checked()
    (told,) = client.messages
    assert "sensitivity" in told.message
    assert "normal" in told.message

    client.configure(delay="soon")
    await client.checked()
    assert ["delay" in each.message for each in client.messages] == [False, True]


async def test_a_mistake_that_is_made_again_is_told_again(client, project):
    buffer = client.open(project(), TEXT)
    bad, good = 'sensitivity = "loud"', 'sensitivity = "low"'
    for config, told in [(bad, 1), (f"{bad}\n", 1), (good, 1), (bad, 2)]:
        await client.checked()
        project(config)
        client.configure()
        await client.checked()
        assert len(client.messages) == told
    buffer.close()
    for config in (good, bad):
        project(config)
        client.configure()
        await client.checked()
    await client.open(buffer.uri, TEXT).squiggles()
    assert len(client.messages) == 3


async def test_our_own_files_and_excluded_ones_are_not_checked(client, project, tmp_path):
    write(tmp_path / "style.txt", "布署 部署")
    project('replacement_files = ["style.txt"]\nexclude = ["vendor/"]')
    for name in ("style.txt", "zhtypo.toml", WORDS_NAME, "vendor/a.md"):
        assert await client.open(tmp_path / name, f"# {TEXT}").squiggles() == []
    assert await client.open(tmp_path / "a.md", TEXT).squiggles() == FLAGGED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!-- zhtypo: disable -->\n先布署。\n<!-- zhtypo: enable -->\n再按装。", "3:1-3"),
        (
            "<!-- zhtypo: disable-next-line -->\n**布署**\n\n"
            "**布署** <!-- zhtypo: disable-line -->\n\n请按装驱动。",
            "5:1-3",
        ),
        ("```go\n// 布署入口\n```\n\n    布署\n\n请按装驱动。", "6:1-3"),
    ],
)
async def test_directives_and_code(client, project, text, expected):
    buffer = client.open(project(name="a.md", 布署="部署", 按装="安装"), text, "markdown")
    assert await buffer.squiggles() == [f"按装→安装 @{expected}"]


async def test_notebook_cells(client, project):
    notebook = project(name="a.ipynb", 帐号="账号").as_uri()
    uris = [notebook.replace("file://", "vscode-notebook-cell:") + f"#W{n}" for n in range(3)]
    texts = [("markdown", "输入帐号 `帐号`"), ("python", "帐号 = 1  # 帐号"), ("python", "# 帐号")]
    items = [
        types.TextDocumentItem(uri, language, 1, text)
        for uri, (language, text) in zip(uris, texts, strict=True)
    ]
    cells = [types.NotebookCell(types.NotebookCellKind.Code, uri) for uri in uris]

    async def shown():
        await client.checked()
        return [[each[7:] for each in describe(client.diagnostics.get(uri, ()))] for uri in uris]

    document = types.NotebookDocument(notebook, "jupyter-notebook", 1, cells[:2])
    client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(document, items[:2]))
    assert await shown() == [["0:2-4"], ["0:10-12"], []]

    typed = types.NotebookDocumentCellContentChanges(
        types.VersionedTextDocumentIdentifier(2, uris[0]),
        [types.TextDocumentContentChangePartial(at(0, 0), "请")],
    )
    swapped = types.NotebookDocumentCellChangeStructure(
        types.NotebookCellArrayChange(1, 1, cells[2:]),
        did_open=items[2:],
        did_close=[types.TextDocumentIdentifier(uris[1])],
    )
    changes = types.NotebookDocumentCellChanges(structure=swapped, text_content=[typed])
    client.notebook_document_did_change(
        types.DidChangeNotebookDocumentParams(
            types.VersionedNotebookDocumentIdentifier(2, notebook),
            types.NotebookDocumentChangeEvent(cells=changes),
        )
    )
    assert await shown() == [["0:3-5"], [], ["0:2-4"]]

    client.notebook_document_did_close(
        types.DidCloseNotebookDocumentParams(
            types.NotebookDocumentIdentifier(notebook),
            list(map(types.TextDocumentIdentifier, uris)),
        )
    )
    assert await shown() == [[], [], []]
