from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.network import Network
from zhtypo.models.scoring import score_sentences
from zhtypo.tables import shipped
from zhtypo.text.han import count_han
from zhtypo.text.skeleton import skeleton_of

SENTENCES = [
    "少先队员因该为老人让坐。",
    "请先按装依赖，然后运行 make test 命令。",
    "这个问题我们明天在讨论。",
    "今天的天气很好。",
]
PIECES = [
    "因该",
    "按装",
    "的",
    "的的",
    "我们",
    "服务器",
    "體",
    "𠮷",
    "龘",
    "一二三",
    "と",
    "A",
    "3.5",
]
PIECES += [" ", "，", "。", "*", "\u200b", "\ufffc", "\0", "\ud800", "\n", "🎉", '"', "_"]


def test_a_sentence_scores_the_same_alone_and_among_others(checker):
    alone = [checker.inspect([text])[0] for text in SENTENCES]
    assert any(alone)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(checker.inspect, zip(SENTENCES * 3))) == [[each] for each in alone * 3]
    assert score_sentences(checker.model, SENTENCES * 20) == alone * 20


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), max_size=6))
def test_no_text_changes_the_scores_of_its_neighbours(checker, texts):
    assert score_sentences(checker.model, texts) == [checker.inspect([each])[0] for each in texts]


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_suspects_are_han_words_in_order_whatever_the_text(checker, text):
    suspects = checker.inspect([text])[0]
    assert all(one.end <= other.start for one, other in pairwise(suspects))
    for each in suspects:
        word = text[each.start : each.end].replace("\u200b", "")
        assert count_han(word) == len(word) > 0
        assert all(count_han(new) == len(new) > 0 for new in each.replacements)
        assert 0 < each.confidence <= 1


def test_text_longer_than_bert_can_read_is_scored_in_pieces(checker):
    text = "今天的会议按时结束，" * 70 + "服务已经布署完毕"
    best = max(checker.inspect([text])[0], key=lambda each: each.confidence)
    assert text[best.start : best.end] == "布署"


def test_threads_do_not_change_what_bert_reads(bert):
    one, two = (Network(CHECKPOINT, bert, shipped.alphabet(), threads) for threads in (1, 2))
    sequences = [one.vocabulary.tokenize(skeleton_of(text)) for text in SENTENCES * 5]
    expected, prediction = (each.finish(each.begin(sequences), -5) for each in (one, two))
    assert len(expected.log_probs) > 10
    assert (expected.faults == prediction.faults).all()
    assert (expected.log_probs == prediction.log_probs).all()
