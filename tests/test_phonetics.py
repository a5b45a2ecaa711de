import pytest

from zhtypo.phonetics import get_candidates, get_distance, reading


@pytest.mark.parametrize(
    ("a", "b", "distance"),
    [
        ("大侠", "大虾", 0.000238095),
        ("大侠", "大人", 25.0014),
        ("疼", "同", 10.9937),
        ("同", "同", 0),
    ],
)
def test_published_distances(a, b, distance):
    assert get_distance(a, b) == get_distance(b, a) == pytest.approx(distance, rel=1e-5)


def test_pinyin_gives_what_characters_do():
    assert get_distance(["da4", "xia2"], ["da4", "xia1"], pinyin=True) == get_distance(
        "大侠", "大虾"
    )
    assert get_distance(["lü4"], ["lv4"], pinyin=True) == 0


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("完", "环", "米"),
        ("盐", "连", "住"),
        ("安", "昂", "米"),
        ("安", "弯", "路"),
        ("鱼", "许", "大"),
    ],
)
def test_syllables_with_y_w_or_no_initial_have_neighbours(word, near, far):
    assert get_distance(word, near) < get_distance(word, far) < 150


@pytest.mark.parametrize(
    ("a", "b", "pinyin"), [("疼鞋", "同", False), ("a", "啊", False), (["xyz1"], ["a1"], True)]
)
def test_bad_input_raises(a, b, pinyin):
    with pytest.raises(ValueError, match=r"length|reading|syllable"):
        get_distance(a, b, pinyin)


@pytest.mark.parametrize("word", ["蜗牛", "大侠", "安", "计算机"])
def test_candidates_are_words_of_the_same_length_nearest_first(word):
    candidates = get_candidates(word, 20)
    assert word in candidates
    assert [len(each) for each in candidates] == [len(word)] * 20
    distances = [round(get_distance(word, each), 9) for each in candidates]
    assert distances == sorted(distances)


def test_a_reading_follows_the_word():
    assert [reading(word) for word in ("重新", "重要", "應該")] == [
        "chóng xīn",
        "zhòng yào",
        "yīng gāi",
    ]
