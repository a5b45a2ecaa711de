import pytest

from zhtypo.decide.examples import is_quoted_on_purpose


def quoted(sentence):
    """Asks about the first 反回, whose correction is 返回."""
    start = sentence.index("反回")
    return is_quoted_on_purpose(sentence, start, start + 2, ["返回"])


@pytest.mark.parametrize(
    "sentence",
    [
        "将“反回”改为“返回”。",
        "把「反回值」改成「返回值」",
        '把"函数反回"修改为"函数返回"',
        "反回 -> 返回",
        "修正：反回结果→返回结果",
        "把反回改为返回",
        "“返回”不要写成“反回”。",
        "是“返回”，不是“反回”。",
        "“反回”应为“退回”。",
        "“反回”是常见的错别字。",
        "有人误写为‘反回’",
        "fix typo: “反回”",
    ],
)
def test_a_typo_that_is_talked_about_is_left_alone(sentence):
    assert quoted(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "函数反回一个列表。",
        "点击“反回”按钮。",
        "他说：“我明天反回北京。”",
        "“快反回！”她喊道，“返回营地！”",
        "点击“反回”即可返回首页。",
        "把按钮的文字从“后退”改为“反回”。",
        "点击 设置 -> 反回首页",
        "反回首页 -> 设置 -> 返回",
        "把反回值改为空。",
        "他说：“这个函数会反回所有的错别字和它们的位置。”",
        "“反回”应该是第一个按钮。",
    ],
)
def test_a_typo_that_merely_sits_in_quotes_or_near_an_arrow_is_reported(sentence):
    assert not quoted(sentence)
