import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zhtypo.prose.sentences import MAX_LENGTH, sentence_spans
from zhtypo.text.han import count_han
from zhtypo.text.skeleton import skeleton_of


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["第一句。", "第二句！", "第三句"],
        ["她问：“好了吗？”", "我说还没有。"],
        ["圆周率约为 3.14，见 a.md 和 http://x.cn/a?b=1 这一页。"],
        ["真的吗?!", "是的"],
    ],
)
def test_splits_at_the_ends_of_sentences(sentences):
    assert split("".join(sentences)) == sentences


def test_drops_space_and_sentences_without_han():
    assert split("  你好. Hello there. 再见 \n") == ["你好.", "再见"]


def test_cuts_a_long_sentence_at_a_pause():
    clause = "这是一个不短的分句，"
    assert split(clause * 20) == [clause * 12, clause * 8]


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from(["字", "文" * 70, "。", "，", " ", "a", "\n", "”", "?"])).map("".join)
)
def test_every_han_lies_in_one_bounded_sentence(text):
    sentences = split(text)
    assert sum(map(count_han, sentences)) == count_han(text)
    assert all(len(each) <= MAX_LENGTH for each in sentences)


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("在 2024-05-01 用 Visual Studio Code 打开", "在0用X打开"),
        ("见 https://a.cn/b?c=1 和\ufffc🎉🎉", "见X和X#"),
        ('他說"軟體",對吧?', "他说「软体」，对吧？"),
        ("保存 取消", "保存，取消"),
    ],
)
def test_a_skeleton_has_one_symbol_for_each_atom(sentence, text):
    assert skeleton_of(sentence).text == text


def test_a_skeleton_maps_back_to_the_sentence():
    skeleton = skeleton_of("用 npm ci 安**装")
    assert (skeleton.offsets, skeleton.atoms) == ((0, 2, 9, 12), {1: "npm ci"})
    assert not skeleton.is_unbroken(2, 4)
