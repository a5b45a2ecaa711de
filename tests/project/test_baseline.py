import json

import pytest

from zhtypo import Checker
from zhtypo.findings import Anchor
from zhtypo.project.baseline import load_baseline, update_baseline
from zhtypo.prose import MARKDOWN

CHECKER = Checker(model="ngram", select=["term"], replacements={"帐号": "账号"})
ORIGINAL = "# 登录\n\n第一步，请先输入你的帐号然后确认。\n"


def read(source):
    return [each.anchor for each in CHECKER.check(source, MARKDOWN)]


def accepted(path, source, name="a.md"):
    baseline, problems = load_baseline(path)
    assert problems == []
    return baseline.accepts(name, read(source))


@pytest.mark.parametrize(
    ("edited", "verdicts"),
    [
        (ORIGINAL, [True]),
        ("新的一段。\n\n" + ORIGINAL.replace("第一步", "接下来"), [True]),
        (ORIGINAL.replace("\n", "\r\n"), [True]),
        (ORIGINAL.replace("帐号", "**帐号**"), [True]),
        (ORIGINAL.replace("帐号", "帐\n号"), [True]),
        ("旧帐号已停用。\n\n" + ORIGINAL, [False, True]),
        (ORIGINAL * 2, [True, False]),
        ("请注销帐号。", [False]),
    ],
)
def test_an_entry_survives_edits_elsewhere_and_hides_nothing_new(tmp_path, edited, verdicts):
    path = tmp_path / "baseline"
    update_baseline(path, {"a.md": read(ORIGINAL)}, replace=False)
    (tmp_path / "a.md").touch()
    assert accepted(path, edited) == verdicts
    assert not any(accepted(path, edited, "b.md"))


def test_twins_are_told_apart_and_one_may_go(tmp_path):
    path = tmp_path / "baseline"
    update_baseline(path, {"a.md": read(ORIGINAL * 2)[1:]}, replace=False)
    assert accepted(path, ORIGINAL * 2) == [False, True]
    assert accepted(path, ORIGINAL) == [True]


def test_the_stored_format_stays_readable_and_unknown_keys_are_kept(tmp_path):
    path = tmp_path / "baseline"
    line = '{"path": "a.md", "text": "帐号", "before": "输入你的", "after": "然后确认", "why": "x"}'
    path.write_bytes(f"\ufeff{line}\r\n\r\n".encode())
    assert accepted(path, ORIGINAL) == [True]
    update_baseline(path, {"a.md": read(ORIGINAL), "b.md": [Anchor("帐号")]}, replace=True)
    assert path.read_bytes().decode() == f'\ufeff{line}\r\n{{"path": "b.md", "text": "帐号"}}\r\n'


def test_replacing_touches_only_the_files_given(tmp_path):
    path = tmp_path / "baseline"
    update_baseline(path, {"a.md": [Anchor("甲")], "b.md": [Anchor("乙")]}, replace=False)
    update_baseline(path, {"a.md": [Anchor("丙")]}, replace=True)
    lines = path.read_text("utf-8").splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["丙", "乙"]


def test_a_bad_line_is_named_and_not_lost(tmp_path):
    path = tmp_path / "baseline"
    path.write_text('\n<<<<<<< HEAD\n{"path": 1, "text": "x"}\n')
    assert [each.where for each in load_baseline(path)[1]] == [f"{path}:2", f"{path}:3"]
    update_baseline(path, {"a.md": [Anchor("甲")]}, replace=True)
    assert "<<<<<<< HEAD" in path.read_text("utf-8")
