"""What tables and rules find, under both real models."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zhtypo import Checker, Kind
from zhtypo.project.fixes import apply_fixes
from zhtypo.prose import MARKDOWN
from zhtypo.rules.spelling import SOUND

_MARK = re.compile(r"\[([^][→]+)→([^][]+)\]")
SIMPLIFIED = "这份文档说明软件的安装方法。请先阅读许可协议，再继续后面的步骤。\n"
TRADITIONAL = "這份文件說明軟體的安裝方法。請先閱讀授權條款，再繼續後面的步驟。\n"
HONG_KONG = "他看着窗外，心裏想着那條鐵路綫。\n"


def expect(checker, marked, *kinds):
    """Exactly the marked findings, as in `[端ロ→端口]`, and of these kinds."""
    source = shown = _MARK.sub(r"\1", marked)
    findings = checker.check(source)
    for each in reversed(findings):
        shown = f"{shown[: each.start]}[{each.text}→{each.suggestions[0]}]{shown[each.end :]}"
    assert shown == marked
    assert {each.kind for each in findings} == set(kinds)
    return findings


@pytest.mark.parametrize(
    "marked",
    [
        "请打开配置[⽂件→文件]。",
        "[⽤⼾→用户]可以修改密码。",
        "請先確認[用⼾→用戶]的權限。",
        "这是一段很[⻓→长]的说明。",
        "程序[运\ufa08→运行]结束后会自动退出。",
        "请检查服务器的[端ロ→端口]是否开放。",
        "这项[エ作→工作]明天就能完成。",
        "这是[—个→一个]很好的例子。",
        "我們明天[ㄧ起→一起]去看電影。",
    ],
)
def test_a_lookalike_is_a_fault_of_shape(checker, marked):
    expect(checker, marked, Kind.SHAPE)


@pytest.mark.parametrize(
    "text",
    [
        "⽂是一个部首，不是常用的字。",
        "表格里列出了“⽂”和“⽤”。",
        "他买了一台カメラ，每天都带在身边。",
        "ロボットの端ロを確認してください。",
        "北京—天津的列车在周一—周五运行。",
        "他只想要一样东西——个人的自由。",
        "请参考第3—5章，以及成本—效益分析。",
        "這個字的注音是ㄧㄢˊ。",
    ],
)
def test_real_radicals_kana_and_dashes_are_left_alone(checker, text):
    expect(checker, text)


def test_an_unseen_character_is_a_fault_inside_a_word_only(checker):
    expect(checker, "这个[问\u200b题→问题]我们\u200b明天再[讨\ufeff\u200d论→讨论]。", Kind.EXTRA)
    expect(checker, "这位👩\u200d🔧修好了发\u2060电机。")


def test_only_what_unicode_vouches_for_is_fixed_unasked(checker):
    findings = checker.check("请打开⽂件。这是—个很好的例子。这个问题wo们再讨论。请点击确認按钮。")
    assert [each.safe for each in findings] == [True, False, False, False]


def test_the_models_read_the_mended_sentence(checker):
    marked = "修改[⽂件→文件]之后[wo们→我们]需要[从新→重新]启动[服\u200b务器→服务器]。"
    expect(checker, marked, Kind.SHAPE, Kind.SOUND, Kind.EXTRA)
    expect(checker, "少先队员[因该→应该]为[⽼⼈→老人]让座。", Kind.SOUND, Kind.SHAPE)
    expect(checker, "请打开配置[⽂建→文件]。", Kind.SOUND)


def test_a_fix_keeps_the_markup_inside_the_word(checker):
    source = "请打开**⽂**件，这个问\u200b*题*很难。"
    fixes = [(each, each.suggestions[0]) for each in checker.check(source, MARKDOWN)]
    assert apply_fixes(source, fixes) == "请打开**文**件，这个问*题*很难。"


@pytest.mark.parametrize(
    "marked",
    [
        "这个问题[wo们→我们]再讨论。",
        "这个问题[ wo 们→我们]再讨论。",
        "服务已经[bushu→部署]完毕。",
        "我们[yi'jing→已经]完成了任务。",
        "他[shi→是]一个好人。",
        "明天再說，[zhe樣→這樣]比較好。",
    ],
)
def test_pinyin_left_in_a_sentence(checker, marked):
    expect(checker, marked, Kind.SOUND)


@pytest.mark.parametrize(
    "text",
    [
        "我们正在bu",
        "我们正在bu'shu",
        "请先运行make再检查name属性。",
        "这个demo还不能run起来。",
        "你可以ping一下这台服务器。",
        "跑道全长 400 mi，宽度是3 ma。",
        "变量shuju保存了查询的结果。",
        "“部署”的拼音是bushu，不要读错。",
        "这个字念shi的时候是姓氏。",
        "我们已经部署bushu完毕。",
        "请告诉ta们明天开会。",
        "有问题可以联系Wang经理。",
    ],
)
def test_words_identifiers_readings_and_unfinished_typing_are_no_pinyin(checker, text):
    expect(checker, text)


@pytest.mark.parametrize(
    "marked",
    [
        "这个[问題→问题]很难解决，[我們→我们]明天再讨论。",
        "這個[问题→問題]很難解決，我們明天再討論。",
        "[随著→随着]时间的推移，问题越来越多。",
        "他的[頭發→頭髮]很長。",
        "[皇後→皇后]很喜歡吃[面條→麵條]。",
        "請在[這里→這裡]等候。",
        "安裝[后→後]請重新啟動電腦。",
        SIMPLIFIED + "[這→这]是他的作品。",
        TRADITIONAL + "[里面→裡面]有三本。",
        HONG_KONG + "請在[這里→這裏]等候。",
    ],
)
def test_strays_and_bad_conversions(checker, marked):
    expect(checker, marked, Kind.SCRIPT)


@pytest.mark.parametrize(
    "text",
    [
        "請從頭發送這封信。",
        "皇后坐在茶几旁邊，聽那位歌壇天后唱歌。",
        "他是家裡的老么，跟著于老師學書法。",
        "妳看著我，牠也看著我。",
        "台灣與臺灣、裡面與裏面、公布與公佈都有人寫。",
        "他甚麼也沒有説，只是看着窗外。",
        "衞生署呼籲市民保持個人衞生。",
        "政府會提升服務質素，保障部份市民的私隱。",
        "這個計畫藉由網路蒐集資料，並留下紀錄。",
        "佢話今日唔得閒，叫我哋自己搞掂。",
        "系统会在夜里回收过期的志愿者账号。",
        "乾隆年间，这位著名的学者扭转了乾坤。",
    ],
)
def test_variants_and_regional_words_are_never_flagged(checker, text):
    expect(checker, text)


@pytest.mark.parametrize(
    "text",
    [
        "他在信里写道：「這個問題我們還沒有辦法解決」。",
        SIMPLIFIED + "我们参观了國立臺灣大學的图书馆，还见到了張國榮。",
        SIMPLIFIED + "這個問題我們還沒有辦法解決，請大家再等一等。",
        SIMPLIFIED + "软件\n軟體\n内存\n記憶體\n网络\n網路",
        SIMPLIFIED + "两地的叫法不同：软件、軟體，网络、網路。",
        SIMPLIFIED + "这个字的繁体是個。",
        SIMPLIFIED + "東京の図書館で資料を調べました。",
        TRADITIONAL + "他在留言中寫道：“这里面还有很多问题”。",
    ],
)
def test_scripts_mixed_on_purpose_are_left_alone(checker, text):
    expect(checker, text)


def test_the_setting_decides_the_script(checker):
    def under(script):
        return Checker(model=checker.model, script=script)

    expect(under("auto"), "請關閉電腦。")
    expect(under("traditional"), "請關閉電腦。")
    expect(under("simplified"), "[請關閉電腦→请关闭电脑]。", Kind.SCRIPT)
    expect(under("simplified"), "请点击「關閉視窗」按钮。")
    expect(under("traditional"), "[头发→頭髮]", Kind.SCRIPT)
    expect(under("traditional"), "先[安庄→安裝]最新的版本。", Kind.SOUND)


def test_script_findings_obey_the_users_rules():
    text = "这个问題很难解决。"
    assert Checker(model="ngram").check(text)
    assert not Checker(model="ngram", severity={"script": "off"}).check(text)
    assert not Checker(model="ngram", words=["问題"]).check(text)


@pytest.mark.parametrize(
    ("before", "right"), [(TRADITIONAL, "裡面"), (HONG_KONG, "裏面"), ("櫃子裏有書。\n", "裏面")]
)
def test_suggestions_use_the_documents_variants(checker, before, right):
    expect(checker, f"{before}請打開盒子，把[理面→{right}]的東西拿出來。", Kind.SOUND)


@pytest.mark.parametrize(
    "marked",
    [
        "面对这个难题，大家都[一愁莫展→一筹莫展]。",
        "他的话真是[振聋发愧→振聋发聩]。",
        "床前明月光，疑是地上[双→霜]。",
        "古人说：己所不欲，[勿失于人→勿施于人]。",
        "正所謂春蠶到死[思→絲]方盡。",
    ],
)
def test_an_idiom_or_a_quotation_with_one_wrong_character(checker, marked):
    source, meant = _MARK.sub(r"\1", marked), _MARK.sub(r"\2", marked)
    (finding,) = checker.check(source)
    assert apply_fixes(source, [(finding, finding.suggestions[0])]) == meant


@pytest.mark.parametrize(
    "text",
    [
        "孤帆远影碧空尽，惟见长江天际流。",
        "他把这句话改成了“床前明月亮”。",
        "子曰：“贫而无怨难，富而无骄易。”",
        "童颜若可驻，何惜醉流霞。",
        "有木有人知道这是肿么回事？",
        "麻麻再也不用担心我的学习了。",
    ],
)
def test_quotations_parodies_and_slang_are_left_alone(checker, text):
    expect(checker, text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("请打开⽂件。", "“⽂”是部首符号（U+2F42）"),
        ("服务器的端ロ已被占用。", "“ロ”是日文假名（U+30ED）"),
        ("这是—个常见的问题。", "“—”是横线（U+2014）"),
        ("这个问\u200b题解决了。", "不可见字符（U+200B）"),
        ("这个问题wo们再讨论。", "拼音未转成汉字"),
        ("这个问題解决了。", "简繁混用"),
        ("這個问题已經解決了。", "简繁混用"),
        ("她的頭發已經很長了。", "简繁转换有误"),
    ],
)
def test_the_message_says_what_is_wrong(text, reason):
    (finding,) = Checker(model="ngram").check(text)
    assert finding.message.endswith(reason)


@pytest.mark.parametrize(
    ("wrong", "right", "reason"),
    [
        ("电吃", "电脑", "用字有误"),
        ("按装", "安装", "同音（ān zhuāng）"),
        ("因该", "应该", "音近（yīn gāi / yīng gāi）"),
    ],
)
def test_a_typo_of_sound_is_explained_by_its_readings(wrong, right, reason):
    assert SOUND.message(wrong, right) == f"“{wrong}”疑为“{right}”：{reason}"


_PIECES = [
    "⽂",
    "件",
    "—",
    "个",
    "ロ",
    "端",
    "\u200b",
    "问",
    "題",
    "頭發",
    "wo",
    "们",
    "shi",
    "這里",
]
_AROUND = [" ", "，", "。", "“", "”", "**", "\n", "\ud800", "𠮷", "\ufa08", "一愁莫展"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(_PIECES + _AROUND), max_size=14).map("".join),
    st.sampled_from(["auto", "simplified", "traditional"]),
)
def test_findings_fit_any_text(source, script):
    done = 0
    for each in Checker(model="ngram", script=script).check(source):
        assert done <= each.start < each.end
        assert source[each.start : each.end] == each.text
        assert each.text not in each.suggestions[:1]
        done = each.end
