from pathlib import PurePosixPath, PureWindowsPath

import pytest

from zhtypo.lsp.uris import file_name, is_view, pure_path


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///d%3A/%E6%96%87%E6%A1%A3/a%20b.md", r"d:\文档\a b.md"),
        ("file:///C:/a%23b%25.md", r"C:\a#b%.md"),
        ("file://server/share/a.md", r"\\server\share\a.md"),
        ("vscode-notebook-cell:/c%3A/a.ipynb#W0sZmlsZQ%3D%3D", r"c:\a.ipynb"),
    ],
)
def test_windows_paths(uri, path):
    assert pure_path(uri, windows=True) == PureWindowsPath(path)


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///w/%E8%AF%B4%E6%98%8E.md", "/w/说明.md"),
        ("file:///w/说明;1+2.md", "/w/说明;1+2.md"),
        ("file:/w/a.md", "/w/a.md"),
        ("file://localhost/w/a.md", "/w/a.md"),
        ("file:///w/%CE%C4.md", "/w/\udcce\udcc4.md"),
    ],
)
def test_posix_paths(uri, path):
    assert pure_path(uri, windows=False) == PurePosixPath(path)


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize(
    "uri", ["untitled:草稿", "untitled:/w/a.md", "file://", "file:///a%00b", "", "term://[x"]
)
def test_buffers_have_no_path(uri, windows):
    assert pure_path(uri, windows=windows) is None


def test_views_of_a_file_are_told_from_the_file():
    assert is_view("git:/w/说明.md.git?%7B%7D")
    assert not is_view("file:///w/git:说明.md")
    assert not is_view("vscode-scm:git/scm0/input")


def test_any_scheme_has_a_file_name():
    assert file_name("vscode-vfs://github/a/b%20c.md?x#y") == "b c.md"
