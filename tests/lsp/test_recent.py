from zhtypo.lsp import recent
from zhtypo.models.scoring import score_sentences

A, B, C = "请先按装驱动程序。", "今天的会议按时结束。", "服务已经布署完成。"


def test_only_what_was_least_recently_asked_for_is_scored_again(monkeypatch):
    monkeypatch.setattr(recent, "_KEPT", 2)
    kept, counts = recent.RecentScores(), []
    for texts in ([A, B], [A], [C], [A, C], [C, B]):
        expected = dict(zip(texts, score_sentences("ngram", texts), strict=True))
        assert kept.score("ngram", texts) == expected
        counts.append(kept.scored)
    assert counts == [2, 2, 3, 3, 4]
