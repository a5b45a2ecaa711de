"""The accuracy benchmark, on a small folder."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.calibration import faulty_weight
from benchmarks.metrics import Flag, Score, Tally, spelling_flags
from benchmarks.planted import plant
from benchmarks.sets import Row, Sets
from benchmarks.skimming import by_row
from zhtypo import Checker, Kind


def test_faulty_rows_are_weighted_down_to_the_natural_rate():
    weight = faulty_weight(typos=100, faulty_han=5000, clean_han=10_000)
    assert 100 * weight / (5000 * weight + 10_000) == pytest.approx(0.004)
    assert faulty_weight(typos=1, faulty_han=5000, clean_han=10_000) == 1


def test_a_habit_is_planted_everywhere_and_a_one_off_once():
    sentences = ["请先安装驱动。"] * 4 + ["我们应该早点出发去机场。"] * 40
    planted = plant(sentences, {"安装": ["按装"], "应该": ["因该"]})
    assert [planted.text[each.start : each.stop] for each in planted.habits] == ["按装"] * 4
    assert [planted.text[each.start : each.stop] for each in planted.one_offs] == ["因该"]
    assert planted.text.replace("按装", "安装").replace("因该", "应该") == planted.original


def test_a_listed_typo_accounts_for_one_finding_in_its_own_file():
    sets = Sets({}, {}, {}, [["a.md", "按装", "安装"]])
    weak, strong = (Flag(0, 2, "按装", ("安装",), Kind.SOUND, each) for each in (0.5, 0.9))
    assert sets.known_fixes("a.md", [weak, strong]) == {strong: "安装"}
    assert sets.known_fixes("b.md", [weak, strong]) == {}


def test_findings_in_joined_rows_go_back_to_their_rows():
    rows = [Row("今天开会。", "今天开会。"), Row("请先按装驱动。", "请先安装驱动。")]
    found = by_row(rows, {"今天开会。\n\n请先按装驱动。": [flag(9, "按装", "安装")]})
    assert found == {"今天开会。": [], "请先按装驱动。": [flag(2, "按装", "安装")]}


def flag(start, text, *suggestions):
    return Flag(start, start + len(text), text, suggestions)


def test_the_sentence_score_is_strict():
    tally = Tally()
    tally.add("按装完成", "安装完成", [flag(0, "按装", "安装")])
    tally.add("按装完成", "安装完成", [flag(0, "按装", "暗装", "安装")])
    tally.add("按装完城", "安装完成", [flag(0, "按装", "安装")])
    tally.add("按装完成", "安装完成", [])
    tally.add("安装完成", "安装完成", [flag(2, "完成", "完整")])
    tally.add("安装完成", "安装完成", [])
    assert (tally.sentences.precision, tally.sentences.recall, tally.sentences.f1) == (25, 25, 25)
    assert tally.characters.f1 == pytest.approx(200 * 2 / (4 + 5))
    assert (tally.false_alarms.reported, tally.false_alarms.wanted) == (1, 2)
    assert (tally.top_three.right, tally.top_three.reported) == (3, 3)


def test_only_spelling_is_counted():
    (typo,) = Checker(model="ngram").check("我们因该早点出发。")
    others = [replace(typo, kind=kind) for kind in (Kind.PUNCTUATION, Kind.GRAMMAR)]
    assert [(each.text, each.kind) for each in spelling_flags([*others, typo])] == [
        ("因该", Kind.SOUND)
    ]


def test_a_flag_with_no_suggestion_is_reported_and_never_right():
    tally = Tally()
    tally.add("请按装", "请安装", [Flag(1, 3, "按装", ())])
    tally.add("请安装", "请安装", [Flag(1, 3, "安装", ())])
    tally.add("请按装", "请安装", [Flag(1, 3, "按装", ("安装",))])
    assert tally.sentences == tally.characters == Score(right=1, reported=3, wanted=2)
    assert tally.false_alarms == Score(right=0, reported=1, wanted=1)
    assert tally.top_three == Score(right=1, reported=2, wanted=2)
    assert (tally.found_right.total(), tally.found.total()) == (1, 3)


def test_the_command_reports_a_folder(tmp_path):
    rows = "我们因该早点出发。\t我们应该早点出发。\n今天的会议按时结束。\t今天的会议按时结束。\n"
    (tmp_path / "docs-typos.tsv").write_text(rows, encoding="utf-8")
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents/a.md").write_text("请先按装**驱动**程序。", encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "benchmarks.accuracy", tmp_path, "--list"]
    report = subprocess.check_output(
        [*command, "--model", "ngram"], cwd=Path(__file__).parents[2], encoding="utf-8"
    )
    assert "| docs-typos | 100.0 | 100.0 | 100.0 | 100.0 | 0 / 1 |" in report
    assert "| Simplified | 8 | 1 | 1250.0 | 0 | 1250.0 |" in report
    assert "a.md\t按装\t安装\tsound" in report
