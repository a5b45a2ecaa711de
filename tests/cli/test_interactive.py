"""Undo and "all like this", which reach across files."""

from pathlib import Path

import pytest

TAXIS = "的士到了。\n\n我坐的士回家。\n"


def read(*names):
    return [Path(name).read_text("utf-8") for name in names]


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("2*\n", ["计程车"] * 4),
        ("s\n＊\n", ["的士", *["出租车"] * 3]),
        ("e*\n网约车\n", ["网约车"] * 4),
        ("s*\n1\n", ["的士"] * 4),
        ("1\n1\nu\nu\n2\n", ["计程车", *["的士"] * 3]),
        ("1\n1\n1\nu\nu\nq\n", ["出租车", *["的士"] * 3]),
        ("u\n1\n", ["出租车", *["的士"] * 3]),
    ],
)
def test_answers(write, check, answers, words):
    write("a.md", TAXIS)
    write("b.md", TAXIS)
    check("-i", stdin=answers)
    assert "".join(read("a.md", "b.md")) == (TAXIS * 2).replace("的士", "{}").format(*words)


@pytest.mark.parametrize("answer", ["1*", "a", "i*"])
def test_undo_takes_back_all_that_an_answer_stood_for(write, check, answer):
    write("a.md", TAXIS)
    write("b.md", TAXIS + "\n请输入帐号。")
    check("-i", stdin=f"{answer}\nu\nq\n")
    assert read("a.md") == [TAXIS]
    assert len(check("--format", "json").rows) == 5


def test_all_like_this_asks_again_before_it_changes_a_string(write, check):
    write("a.md", TAXIS)
    write("b.py", 'row["的士费用"]  # 我坐的士回家。\n')
    check("-i", stdin="1*\ns\n")
    assert read("b.py") == ['row["的士费用"]  # 我坐出租车回家。\n']
