"""Adding to `ignore` changes nothing else, and goes where the project will read it."""

import pytest

from zhtypo.project import Projects
from zhtypo.project.config_edit import config_file, ignore_rule
from zhtypo.project.layers import user_config_file
from zhtypo.project.project import WORDS_NAME
from zhtypo.system.problems import FileProblem

NEW = 'ignore = ["de"]\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("zhtypo.toml", f"# 说明\n«{NEW}»"),
        ("zhtypo.toml", f"strings   = false  # 说明\n«{NEW}»\n[severity]\nde = 'hint'\n"),
        ("zhtypo.toml", f"«{NEW}\n»[severity]\nde = 'hint'\n"),
        ("zhtypo.toml", "ignore = ['swap'«, \"de\"»]  # 说明\n"),
        ("zhtypo.toml", 'ignore = [\n  "swap",  # 说明\n«  "de",\n»]\n'),
        ("zhtypo.toml", "ignore = [ 'de' ]\n"),
        ("zhtypo.toml", f"[tool.zhtypo]\n«{NEW}»"),
        ("pyproject.toml", f"[tool.zhtypo]\ndelay = 5\n«{NEW}»\n[tool.other]\nignore = [nan]\n"),
    ],
)
def test_only_the_marked_text_is_added(tmp_path, name, marked, end):
    marked = marked.replace("\n", end)
    write(tmp_path, {name: marked.partition("«")[0] + marked.partition("»")[2]})
    ignore_rule(tmp_path / name, "de")
    assert (tmp_path / name).read_bytes().decode() == marked.replace("«", "").replace("»", "")


@pytest.mark.parametrize(
    "text",
    [
        "[tool.zhtypo]\ndelay = 5",
        "[tool.zhtypo.severity]\nswap = 'off'\n",
        "[tool]\nzhtypo = { delay = 5 }\n",
        "[tool]\nzhtypo.delay = 5\nzhtypo.strings = false\n",
        "tool.zhtypo.delay = 5\n[project]\nname = 'a'\n",
        "[tool.zhtypo]\ndelay = 5\n[project]\nname = 'a'\n[tool.zhtypo.severity]\nswap = 'off'\n",
    ],
)
def test_any_spelling_of_the_table_takes_it(tmp_path, text):
    write(tmp_path, {"pyproject.toml": text})
    ignore_rule(tmp_path / "pyproject.toml", "de")
    project = Projects().for_path(tmp_path / "a.txt")
    assert (project.settings.ignore, project.problems) == (("de",), ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_the_encoding_and_mixed_line_ends_stay(tmp_path, encoding):
    path, text = tmp_path / "zhtypo.toml", "# 这是我们这个项目的配置文件\r\ndelay = 5\n"
    path.write_bytes(text.encode(encoding))
    ignore_rule(path, "de")
    assert path.read_bytes() == f'{text}ignore = ["de"]\r\n'.encode(encoding)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[tool.zhtypo", "not TOML"),
        ("[tool.zhtypo]\nignore = [1]", "not a list of names"),
        ("[project]", "has no"),
    ],
)
def test_a_broken_config_is_left_alone(tmp_path, text, why):
    write(tmp_path, {"pyproject.toml": text})
    with pytest.raises(FileProblem, match=why):
        ignore_rule(tmp_path / "pyproject.toml", "de")
    assert (tmp_path / "pyproject.toml").read_text() == text


def config_in(folder):
    return config_file(Projects().for_path(folder / "a.md"))


@pytest.mark.parametrize("target", ["there.toml", "absent.toml"])
def test_nothing_is_written_through_a_link(tmp_path, target):
    write(tmp_path, {"there.toml": ""})
    (tmp_path / "zhtypo.toml").symlink_to(target)
    with pytest.raises(FileProblem, match="symbolic link"):
        ignore_rule(config_in(tmp_path), "de")
    assert (tmp_path / "there.toml").read_text() == ""
    assert not (tmp_path / "absent.toml").exists()


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "repo/zhtypo.toml"),
        ({"repo/pyproject.toml": "[project]"}, "repo/zhtypo.toml"),
        ({"repo/pyproject.toml": "[tool.zhtypo]"}, "repo/pyproject.toml"),
        ({"repo/pyproject.toml": "[tool.zhtypo]", "repo/.zhtypo.toml": ""}, "repo/.zhtypo.toml"),
        ({"repo/zhtypo.toml": "", "repo/docs/zhtypo.toml": ""}, "repo/docs/zhtypo.toml"),
        ({"zhtypo.toml": ""}, "zhtypo.toml"),
    ],
)
def test_it_goes_to_the_config_in_force(tmp_path, files, expected):
    write(tmp_path, {"repo/.git/HEAD": "", "repo/docs/a.md": "", **files})
    document = tmp_path / "repo/docs/a.md"
    path = config_file(Projects().for_path(document))
    assert path == tmp_path / expected
    ignore_rule(path, "de")
    assert Projects().for_path(document).settings.ignore == ("de",)


def test_a_new_config_may_not_hide_a_word_list(tmp_path):
    write(tmp_path, {WORDS_NAME: "灰度", "repo/.git/HEAD": ""})
    with pytest.raises(FileProblem, match="would hide"):
        config_in(tmp_path / "repo")


def test_with_no_folder_it_goes_to_the_users_config(tmp_path):
    assert config_file(Projects().for_path(None)) == user_config_file()
    assert config_in(tmp_path / "absent") == user_config_file()
