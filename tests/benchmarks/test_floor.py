"""Accuracy on the project's own sets may not fall. Each floor is a little under today's figure."""

from benchmarks.metrics import Score, spelling_flags
from benchmarks.sets import Sets

LEAST_F1 = {"ngram": 88, "bert": 94}
MOST_NAMES_FLAGGED = 4


def test_short_text(checker, tmp_path):
    score = Score()
    for row in Sets.read(tmp_path).labelled["short-text"]:
        score.add_sentence(row.source, row.target, spelling_flags(checker.check(row.source)))
    assert score.f1 >= LEAST_F1[checker.model]


def test_names(checker, tmp_path):
    flagged = [
        flag.text
        for named in Sets.read(tmp_path).named["names-elsewhere"]
        for flag in spelling_flags(checker.check(named.text))
        if any(flag.start < end and start < flag.end for start, end, _ in named.names)
    ]
    assert len(flagged) <= MOST_NAMES_FLAGGED
