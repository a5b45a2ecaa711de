"""What `--fix` does to punctuation, and to text that is spaced out."""

import pytest

from tests.rules.punctuation.marks import check, fixed
from zhtypo import Checker


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("雨停了, 我们继续赶路(步行).", "雨停了，我们继续赶路（步行）。"),
        ("雨停了，，我们继续赶 路 。", "雨停了，我们继续赶路。"),
        ("我也说不清。。。", "我也说不清……"),
        # Which mark is meant, or whether one is missing, is for the writer to say.
        ("雨停了。，我们走吧。", None),
        ("雨停了 我们继续赶路。", None),
        ("他住了七、八年（大概。", None),
        ("深度学习技术,图像识别方法", None),
    ],
)
def test_only_mechanical_fixes_are_made(source, expected):
    assert check(source)
    assert fixed(source) == (expected or source)


@pytest.mark.parametrize(
    "source", ["他 己 经 走 了", "他 己 经 走 了 。", "己 经 走 了 ， 别 等 他 。"]
)
def test_spaced_out_text_is_read_as_a_sentence(source):
    found = Checker(model="ngram").check(source)
    typos = [(each.text, each.suggestions[0]) for each in found if each.kind.is_spelling]
    assert typos == [("己 经", "已 经")]
    assert [each.rule for each in found if not each.kind.is_spelling] == ["punctuation/spaced-out"]


@pytest.mark.parametrize("times", [1, 150])
def test_spaced_out_text_is_closed_up_by_its_suggestions(times):
    text = " ".join("他已经走了，我们也走吧。" * times)
    found = check(text)
    for each in reversed(found):
        text = text[: each.start] + each.suggestions[0] + text[each.end :]
    assert len(found) <= 1 + times // 30
    assert text == "他已经走了，我们也走吧。" * times
