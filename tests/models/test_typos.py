"""What both real models find, and what they leave alone."""

import pytest

from zhtypo import Kind


@pytest.mark.parametrize(
    "marked",
    [
        "少先队员[因该→应该]为老人[让坐→让座]。",
        "第 3 步  是[布署→部署]服务。",
        "她问：“好了吗？”我说还在[布署→部署]。",
        "👩‍🔧 正在[布署→部署]服务。",
        "Jose\u0301 正在[按装→安装]驱动。",
        "请先[按装→安装] Python 再运行脚本。",
        "[按装→安装]包不能超过256兆字节。",
        "🚀先[按装→安装]，🎉再[布署→部署]。",
        "他[迫不急待→迫不及待]地打开了礼物。",
        "今天的会议按时结束。" * 60 + "服务已经[布署→部署]完毕。",
    ],
)
def test_finds_the_word_at_its_offsets(expect, marked):
    expect(marked)


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        (Kind.SOUND, "修改之后需要[从新→重新]启动服务器。"),
        (Kind.SHAPE, "请在提交之前确认[自已→自己]的邮箱地址。"),
        (Kind.DE, "他的汉语说[的→得]非常流利。"),
        (Kind.EXTRA, "这个函数会返回一个新[的的→的]对象。"),
        (Kind.SWAP, "请检查网络连接是否正常，然后重新启动[服器务→服务器]。"),
    ],
)
def test_names_the_kind(expect, kind, marked):
    (finding,) = expect(marked)
    assert finding.kind is kind


@pytest.mark.parametrize(
    "text",
    [
        "周末一起爬山不",
        "拉升\n\n竹席\n\n扮演者\n\n康体",
        "事例\n\n权力\n\n“导言”",
        "这样改就可以了吧？",
        "系统会在夜里回收过期的志愿者账号。",
        "她修好了那台发电机，他在旁边织围巾。",
        "请在Team页面里打开OAuth开关。",
        "第12排35座换到第108排7座",
        "这个方案我们还要研究研究。",
        "会议定于二〇二五年十一月三日 14:30 举行，详见 https://example.com/a?b=1 🎉。",
        "請先登入，再下載這套軟體。",
        "他看著螢幕，想著裡面的資料為什麼不見了。",
        "この機能を使用するには、設定画面で有効にしてください。",
        "他最喜欢的作品是《となりのトトロ》，小时候每个周末都要和家里人一起看上一遍。",
    ],
)
def test_leaves_sound_text_alone(expect, text):
    expect(text)


def test_suggests_in_the_writers_script(expect):
    expect("我們[因該→應該]在下週之前完成這項工作。")


def test_a_sentence_with_no_script_of_its_own_follows_the_document(expect):
    expect("這裡說明軟體的使用方式與常見問題。\n\n先[安庄→安裝]最新的版本。")


def test_a_japanese_heading_without_kana_is_left_alone(expect):
    expect("部暑管理\n\nこの画面では部署を追加できます。\n\n保存ボタンを押してください。")


def test_suggestions_are_distinct_and_at_most_five(checker):
    suspects = checker.inspect(["他说这是一个很好的记化，大家都标是同意，明天就开使执型。"])[0]
    assert any(len(each.replacements) > 1 for each in suspects)
    for each in suspects:
        assert len(set(each.replacements)) == len(each.replacements) <= 5


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        (Kind.EXTRA, "请打开[浏览浏览器→浏览器]。"),
        (Kind.EXTRA, "可以[使用使用→使用]命令行工具。"),
        (Kind.EXTRA, "这个功能[已经已经→已经]上线。"),
        (Kind.EXTRA, "函数会[将将→将]结果写入缓存，然后返回。"),
        (Kind.MISSING, "这是一个[操→操作]系统的功能。"),
        (Kind.SOUND, "我不[直到→知道]他去哪了。"),
        (Kind.SOUND, "暂无[数剧→数据]"),
        (Kind.SOUND, "[保寸→保存]"),
        (Kind.SOUND, "[布署→部署]"),
    ],
)
def test_finds_doubled_and_missing_characters_whole_words_and_labels(expect, kind, marked):
    (finding,) = expect(marked)
    assert finding.kind is kind


@pytest.mark.parametrize(
    "text",
    [
        "我们再研究研究。",
        "咱们商量商量这件事。",
        "让我检查检查你的作业。",
        "这件事非常非常重要。",
        "大家一个一个地进来。",
        "这里要显式转换为整型，再解构赋值。",
        "新的取件点设在栖桐里北门。",
    ],
)
def test_leaves_reduplication_terms_of_art_and_names_alone(expect, text):
    expect(text)
