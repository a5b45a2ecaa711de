"""Cases read as `旧[帐号→账号]停用`: exactly the marked findings, at exactly those places."""

import random
import re
import sys

import pytest

from zhtypo import Checker, Kind
from zhtypo.project.fixes import apply_fixes, first_fixes
from zhtypo.prose import MARKDOWN, PLAIN

MARK = re.compile(r"\[([^][]+)→([^][]+)]")


def check(marked, syntax=PLAIN, only=None, **settings):
    source = MARK.sub(r"\1", marked)
    findings = Checker(model="ngram", **settings).check(source, syntax)
    findings = [each for each in findings if only in (None, each.kind)]
    shown = [(each, f"[{each.text}→{each.suggestions[0]}]") for each in findings]
    assert apply_fixes(source, shown) == marked
    return findings


@pytest.mark.parametrize(
    "marked",
    [
        "联合国[教科文组合→教科文组织]公布了名单。",
        "旧[帐号→账号]停用后请申请新[帐号→账号]。",
        "请用[伊妹儿→电子邮件]发送[帐号→账号]。",
        "[帐号→账号]已锁定。",
        "[的士→出租车]司机忘了[帐号→账号]。",
        "请填写银行[帐号→账号]。",
        "🚀代码放在 [Github→GitHub] 上。",
        "代码放在[Github→GitHub]上。",
    ],
)
def test_replacements_are_found_and_fixed(marked):
    replacements = {
        "教科文组合": "教科文组织",
        "帐号": "账号",
        "伊妹儿": "电子邮件",
        "的士": "出租车",
        "Github": "GitHub",
    }
    findings = check(marked, replacements=replacements)
    assert {each.kind for each in findings} == {Kind.TERM}
    assert apply_fixes(MARK.sub(r"\1", marked), first_fixes(findings)) == MARK.sub(r"\2", marked)


@pytest.mark.parametrize(
    ("wrong", "right", "text"),
    [
        ("的士", "出租车", "将军爱护他的士兵。"),
        ("和服", "浴衣", "我们提供产品和服务。"),
        ("和服", "浴衣", "我們提供產品和服務。"),
        ("大学", "高校", "他是北京大学的大学生。"),
        ("Git", "版本库", "代码放在 GitHub 上。"),
        ("Cafe", "咖啡馆", "他们在 Cafeé 见面。"),
        ("邮件", "电子邮件", "请发送电子邮件。"),
        ("帐号", "账号", "请将“帐号”改为“账号”。"),
    ],
)
def test_replacements_keep_to_whole_words(wrong, right, text):
    check(text, only=Kind.TERM, replacements={wrong: right})


def test_the_longest_replacement_wins():
    check("请填写[帐号密码→登录凭据]。", replacements={"帐号": "账号", "帐号密码": "登录凭据"})


def test_a_replacement_keeps_markup():
    check("请输入**[帐**号→账**号]。", MARKDOWN, replacements={"帐号": "账号"})


def test_a_term_with_two_replacements_is_left_for_a_person(tmp_path):
    (tmp_path / "r.txt").write_text("的士 出租车\n的士 计程车\n", encoding="utf-8")
    (finding,) = check("[的士→出租车]到了。", replacement_files=[str(tmp_path / "r.txt")])
    assert finding.suggestions == ("出租车", "计程车")
    assert not finding.safe


@pytest.mark.parametrize(
    "settings",
    [
        {"words": ["按装"]},
        {"words": ["按装驱动"]},
        {"words": ["先按"]},
        {"names": ["按装"]},
        {"replacements": {"按装": "按装"}},
        {"replacements": {"装上": "按装"}},
        {"words": ["按装"], "replacements": {"按装": "装上"}},
    ],
)
def test_nothing_flags_an_allowed_word(settings):
    check("请先[按装→安装]驱动程序。")
    check("请先按装驱动程序。", **settings)


@pytest.mark.parametrize("word", ["按", "驱动", "请先"])
def test_an_allowed_word_shields_only_itself(word):
    check("请先[按装→安装]驱动程序。", words=[word])


def test_listed_names_and_places_are_left_alone():
    check("评审人包括闻峤、祁沐苒和岑叙。", words=["闻峤"])
    check("新的取件点设在栖桐里北门。", replacements={"栖桐里": "栖桐里"})


NAMES = ["云杉笔记", "青禾日历", "栖桐里", "闻峤", "远岚数据平台"]


@pytest.mark.parametrize(
    "marked",
    [
        "我把草稿存进了[云杉杉笔记→云杉笔记]。",
        "[云山笔记→云杉笔记]可以导出到[青河日历→青禾日历]。",
        "请打开[云山笔迹→云杉笔记]。",
        "请打开[云彬笔记→云杉笔记]。",
        "请打开[云笔杉记→云杉笔记]。",
        "请登录[远岚数平台→远岚数据平台]。",
        "取件点设在[栖铜里→栖桐里]北门。",
    ],
)
def test_near_misses_of_names_are_flagged_but_not_fixed_unasked(marked):
    findings = check(marked, names=NAMES)
    assert not any(each.safe for each in findings)


@pytest.mark.parametrize(
    "text",
    [
        "我用云杉笔记记录了会议。",
        "这是一本关于云杉的笔记。",
        "请和日历同步。",
        "我用云笔记写作。",
        "這是雲杉筆記的新功能。",
        "文桥在河的上游。",
        "云杉笔纪念版已经上市。",
    ],
)
def test_what_only_resembles_a_name_is_not_flagged(text):
    check(text, only=Kind.TERM, names=NAMES)


def test_two_listed_names_do_not_flag_each_other():
    check("云山笔记不同于云杉笔记。", names=["云杉笔记", "云山笔记"])


def test_kinds_can_be_turned_off():
    check("请先按装驱动程序。", severity={"sound": "off", "shape": "off"})
    check("请输入帐号。", replacements={"帐号": "账号"}, severity={"term": "off"}, only=Kind.TERM)


def test_directives_silence_the_model_and_the_lists():
    marked = (
        "<!-- zhtypo: disable -->\n先布署帐号。\n<!-- zhtypo: enable -->\n\n请输入[帐号→账号]。\n\n"
        "请先按装驱动程序。 <!-- zhtypo: disable-line -->\n\n请先[按装→安装]驱动程序。"
    )
    check(marked, MARKDOWN, replacements={"帐号": "账号"})


def test_any_text_can_be_matched():
    check("\ud800\0请输入[帐号→账号]。", only=Kind.TERM, replacements={"帐号": "账号"}, names=NAMES)


def test_a_partly_scored_document_has_the_findings_so_far():
    checker = Checker(model="ngram", replacements={"帐号": "账号"})
    source = "请先按装驱动程序。请输入帐号。请先按装这个软件。"
    document = checker.read(source)
    suspects = [*checker.inspect(document.texts[:1]), (), ()]
    assert checker.decide(document, suspects) == checker.check(source)[:2]


def test_a_bad_setting_is_refused_by_name():
    with pytest.raises(ValueError, match="sensitivity"):
        Checker(sensitivity="extreme")


def test_ten_thousand_entries_cost_what_ten_do():
    def steps(count):
        chance = random.Random(0)
        terms = [
            "".join(chr(chance.randrange(0x7000, 0x8000)) for _ in range(4)) for _ in range(count)
        ]
        pairs = {**dict.fromkeys(terms, "替换"), "帐号": "账号"}
        names = [each[::-1] for each in terms[: count // 10]]
        checker = Checker(
            model="ngram", replacements=pairs, names=names, words=[each[1:] for each in terms]
        )
        document = checker.read("请输入帐号。")
        assert [each.text for each in checker.decide(document, [()])] == ["帐号"]
        events = []
        previous = sys.gettrace()
        sys.settrace(lambda *_: events.append(1) or sys.gettrace())
        try:
            checker.decide(document, [()])
        finally:
            sys.settrace(previous)
        return len(events)

    assert steps(10_000) == steps(10) > 0
