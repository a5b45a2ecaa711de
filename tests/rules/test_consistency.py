"""Names and forms within one document. Cases read as `[肖炎→萧炎]`."""

import random
import re

import pytest

from zhtypo import Checker
from zhtypo.findings import Related, Severity, Suspect
from zhtypo.project.fixes import apply_fixes
from zhtypo.prose import syntax_for
from zhtypo.tables.resembling import Miss, Resembling
from zhtypo.text.script import to_traditional
from zhtypo.thresholds import CONFIDENT

MARK = re.compile(r"\[([^][]+)→([^][]+)]")
PERSON = "{0}推开门。\n雨还在下，{0}没有打伞。\n“{0}！”有人喊。\n"
PERSON += "他望着{0}的背影。\n那一年，{0}十六岁。\n"
THING = "欢迎使用{0}。\n{0}支持同步。\n先安装{0}，再登录。\n这是{0}的新功能。\n关于{0}\n"


def check(marked, **settings):
    source = MARK.sub(r"\1", marked)
    findings = Checker(model="ngram", select=["consistency", "term"], **settings).check(source)
    assert apply_fixes(source, [(f, f"[{f.text}→{f.suggestions[0]}]") for f in findings]) == marked
    assert not any(each.safe for each in findings)
    return findings


@pytest.mark.parametrize(
    ("story", "usual", "rare"),
    [
        (PERSON, "萧炎", "肖炎"),
        (PERSON, "林婉儿", "林宛儿"),
        (PERSON, "顾北辰", "顾北晨"),
        (PERSON, "陈平安", "陈萍安"),
        (PERSON, "欧阳明月", "欧阳明悦"),
        (PERSON, "艾莉丝", "艾丽丝"),
        (PERSON, "赵子昂", "赵子昴"),
        (THING, "云杉笔记", "云山笔记"),
        (THING, "云杉笔记", "云彬笔记"),
        (THING, "极光推送", "激光推送"),
    ],
)
def test_a_rare_spelling_is_reported_with_both_counts_and_the_usual_place(story, usual, rare):
    (finding,) = check(story.format(usual) + f"后来，[{rare}→{usual}]不见了。")
    assert finding.severity is Severity.WARNING
    assert f"“{usual}”出现 5 次，“{rare}”只出现 1 次" in finding.message
    assert finding.related == Related("", 1, story.index("{") + 1, usual)


def test_traditional_text_is_answered_in_kind():
    check(to_traditional(PERSON.format("萧云飞") + "后来，[萧云非→萧云飞]不见了。"))


def test_one_sentence_many_times_over_still_shows_the_name_alone():
    check("沈清辞笑道：“好。”\n" * 40 + "[沈清词→沈清辞]笑道：“好。”")
    check(PERSON.format("罗辑") * 4 + "这件事罗辑知道。\n" * 5 + "这件事[罗吉→罗辑]知道。")


@pytest.mark.parametrize(
    "text",
    [
        PERSON.format("李明") * 4 + PERSON.format("李鸣"),
        PERSON.format("李明") * 4 + "李敏和李强也来了。",
        PERSON.format("王建国") * 4 + "王建民也来了。",
        PERSON.format("萧炎") * 4 + "伤口需要消炎。",
        PERSON.format("马雅") + "门口的马呀、车呀都停着。",
        "萧炎推开门。萧炎笑了。肖炎走了。",
        "\ud800\0" + PERSON.format("𠮷田") + "\ud800",
    ],
)
def test_other_people_and_ordinary_words_are_left_alone(text):
    check(text)


def test_the_usual_name_comes_before_a_models_guess():
    checker = Checker(model="ngram")
    document = checker.read(PERSON.format("萧炎") * 2 + "肖炎深吸了一口气。")
    guess = Suspect(0, 2, ("消炎",), "sound", 0.9)
    suspects = [*[()] * (len(document.sentences) - 1), (guess,)]
    without = Checker(model="ngram", ignore=["consistency"]).decide(document, suspects)
    assert [(each.suggestions, each.confidence > CONFIDENT) for each in without] == [
        (("消炎",), True)
    ]
    assert [each.suggestions for each in checker.decide(document, suspects)] == [("萧炎",)]


def test_a_listed_word_is_no_slip():
    check(PERSON.format("萧炎") + "后来，肖炎不见了。", words=["肖炎"])


def test_source_code_is_not_held_to_it():
    source = re.sub("(?m)^", "# ", PERSON.format("萧炎") + "后来，肖炎不见了。")
    findings = Checker(model="ngram").check(source, syntax_for("a.py"))
    assert "consistency" not in {each.kind for each in findings}


def test_the_rarer_form_gets_a_hint_that_fails_no_run():
    (finding,) = check("请输入账号。账号已锁定。换一个账号。旧[帐号→账号]已停用。")
    assert finding.severity is Severity.HINT
    assert not Checker().settings.fails(finding)
    check("其它人先走。其它事再说。[其他→其它]问题明天谈。")


@pytest.mark.parametrize(
    "text",
    [
        "其他问题明天谈。其它问题后天谈。",
        "尤其他不肯走。尤其他不肯来。其它问题明天谈。",
        "他们制定了标志。他们制定了规则和标志。它们由谁制订和标识？",
        "他的身分不明。我的身分已定。请确认身份。",
    ],
)
def test_a_tie_and_words_that_differ_get_no_hint(text):
    check(text)


@pytest.mark.parametrize(
    "marked",
    [
        "[叶之秋→叶知秋]走了进来。",
        "他看见[叶之秋→叶知秋]了。",
        "落叶之秋到了。",
        "小李的明天会更好。",
    ],
)
def test_a_listed_name_is_found_with_a_common_character_in_it(marked):
    check(marked, names=["叶知秋", "李德明"])


def test_every_slip_is_found_at_any_place_among_many_names():
    chance = random.Random(0)
    noise = [
        "".join(chr(chance.randrange(0x7000, 0x8000)) for _ in range(n % 5 + 2))
        for n in range(5000)
    ]
    search = Resembling([*noise, "远岚数据平台"])
    slips = {
        "远蓝数据平台": Miss.SOUND,
        "远岚素据平台": Miss.ACCENT,
        "远岚数据苹台": Miss.SOUND,
        "远岚据数平台": Miss.SWAP,
        "远岚数平台": Miss.MISSING,
        "远岚数据据平台": Miss.DOUBLED,
    }
    for typed, slip in slips.items():
        # Long enough to be searched in parts, which end inside some of the copies.
        starts = range(0, 3000 * len(typed), len(typed))
        assert search.find(typed * len(starts)) == [
            (start, start + len(typed), "远岚数据平台", slip) for start in starts
        ]
    assert search.find("远岚数据平台，遠嵐數據平台，远岚数据平") == []
