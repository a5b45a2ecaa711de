"""The speed benchmark measures what it says that it does. Nothing here depends on a timing."""

import sys
from subprocess import PIPE, Popen

import psutil
import pytest

from benchmarks.speed import features, process
from benchmarks.speed.interfaces import Job
from benchmarks.speed.texts import Input, add_lists, cut_up, even_sample, tenfold

TEXT = "# 准备\n\n请先按装**驱动**程序。`make` 会完成其余的工作。\n\n```\n代码不算\n```\n"


@pytest.fixture
def given(tmp_path):
    return Input.write(tmp_path / "given", {"a.md": TEXT, "b.md": "请先按装**驱动**程序。\n"})


def test_only_prose_counts_and_each_sentence_once(given):
    assert given.han == len("准备请先按装驱动程序会完成其余的工作")


def test_ten_times_the_text_is_ten_times_the_scoring(given, tmp_path):
    assert Input.write(tmp_path / "ten", tenfold(given.files)).han == 10 * given.han


def test_a_sample_is_spread_over_the_whole_and_repeats_nothing():
    assert even_sample(range(1000), 64) == [*range(32), *range(500, 532)]
    assert even_sample(range(40), 39) == even_sample(range(40), 99) == list(range(40))


def test_cutting_loses_nothing():
    pieces = cut_up(TEXT, 3)
    assert (len(pieces), "".join(pieces)) == (3, TEXT)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a PSS")
def test_shared_pages_count_once():
    script = "import os, sys; held = b'1' * 200_000_000; os.fork() or print(); sys.stdin.read()"
    with Popen([sys.executable, "-uc", script], stdin=PIPE, stdout=PIPE) as parent:
        parent.stdout.readline()
        assert 200 < process.memory_of(psutil.Process(parent.pid)) < 300


def test_the_interfaces_find_the_same(tmp_path):
    given = Input.write(tmp_path / "one", {"a.md": f"{TEXT}\n```\n这里没有闭合。\n"})
    add_lists(given, 0)
    (given.folder / "replacement_files.txt").write_text("工作 事情", encoding="utf-8")
    assert features.row("small", Job(given, "ngram"))[-1] == "2"
