"""The accuracy benchmark, on a small folder."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.calibration import faulty_weight
from benchmarks.planted import plant
from benchmarks.sets import Sets
from zhtypo import Finding, Kind


def test_faulty_rows_are_weighted_down_to_the_natural_rate():
    weight = faulty_weight(typos=100, faulty_han=5000, clean_han=10_000)
    assert 100 * weight / (5000 * weight + 10_000) == pytest.approx(0.004)
    assert faulty_weight(typos=1, faulty_han=5000, clean_han=10_000) == 1


def test_a_habit_is_planted_everywhere_and_a_slip_once():
    sentences = ["请先安装驱动。"] * 4 + ["我们应该早点出发去机场。"] * 40
    planted = plant(sentences, {"安装": ["按装"], "应该": ["因该"]})
    assert [planted.text[each.start : each.stop] for each in planted.habits] == ["按装"] * 4
    assert [planted.text[each.start : each.stop] for each in planted.slips] == ["因该"]
    assert planted.text.replace("按装", "安装").replace("因该", "应该") == planted.original


def test_a_listed_typo_accounts_for_one_finding_in_its_own_file():
    sets = Sets({}, {}, {}, [["a.md", "按装", "安装"]])
    weak, strong = (Finding(0, 2, "按装", ("安装",), Kind.SOUND, each) for each in (0.5, 0.9))
    assert sets.known_fixes("a.md", [weak, strong]) == {strong: "安装"}
    assert sets.known_fixes("b.md", [weak, strong]) == {}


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
