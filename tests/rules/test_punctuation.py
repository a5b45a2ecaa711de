"""Faults of punctuation, marked `⟦wrong→right⟧`, and sound text that looks like them."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zhtypo import Checker
from zhtypo.prose import PLAIN, Syntax, syntax_for
from zhtypo.rules import all_rules

MARK = re.compile("⟦([^→]*)→([^⟧]*)⟧")

WRONG = {
    "width": """
        今天天气很好⟦,→，⟧我们去公园⟦.→。⟧
        今天天气很好⟦,→，⟧我们去公园
        今天下雨⟦.→。⟧明天放晴⟦.→。⟧
        你明天来吗⟦?→？⟧
        太好了⟦!→！⟧我们赢了⟦!!→！！⟧
        你真的要走⟦?!→？！⟧
        要带的东西有⟦:→：⟧纸、笔和尺子。
        上午开会⟦; →；⟧下午参观。
        先升级到 Python 3.12⟦, →，⟧再安装依赖。
        先打开终端⟦ , →，⟧再输入命令。
        你用过 Docker⟦?→？⟧
        这个项目的后端用的是 Django⟦.→。⟧
        实验已经结束⟦. →。⟧结果见下文。
        他读过《边城》⟦,→，⟧也读过《围城》。
        他说：“我不去了⟦.→。⟧”
        联系电话⟦:→：⟧12345678，欢迎来电。
        请带好证件⟦ (→（⟧原件⟦) →）⟧和照片。
        ⟦(→（⟧一⟦)→）⟧适用范围
        请使用 SSH⟦(→（⟧安全外壳⟦)→）⟧登录。
        今天天氣很好⟦,→，⟧我們去公園。
        推出⟦｢→「⟧煦日」等新品種。
    """,
    "straight-quotes": """
        这就是所谓的⟦'→“⟧冷启动⟦'→”⟧。
        他问：“⟦'→‘⟧社恐⟦'→’⟧是什么意思？”
        他说：⟦"→“⟧明天见。⟦"→”⟧
        大家叫他⟦"→「⟧老黃牛⟦"→」⟧，他也不生氣。
    """,
    "doubled": """
        雨停了⟦，，→，⟧我们走吧。
        我们走吧⟦。。→。⟧
        我们走吧⟦。，→。⟧天快黑了。
        我们走吧⟦,，→，⟧天快黑了。
        我们走吧⟦,,→，⟧天快黑了。
        我们走吧⟦。.→。⟧
        你来吗⟦？。→？⟧
        买了纸⟦、、→、⟧笔和尺子。
        步骤如下⟦：：→：⟧
        你说什么⟦？？？？→？？？⟧
    """,
    "misplaced": """
        他说：“明天见⟦。”。→。”⟧
        他信奉“知足常乐⟦。”，→”，⟧从不与人争。
        请带好证件（⟦，→⟧原件）。
    """,
    "unpaired": """
        他说：⟦"→?⟧明天见。
        他说：⟦“→?⟧明天见。
        他说：明天见。⟦”→?⟧
        他最爱读⟦《→?⟧红楼梦，每年都读。
        请带好证件⟦(→?⟧原件，不要复印件。
        请带好证件原件⟦）→?⟧，不要复印件。
        他說：⟦「→?⟧明天見。
        ⟦【→?⟧通知 明天放假
        他说：⟦“→?⟧明天见。她说：“好。”
        他说：⟦“→?⟧明天见。她说：⟦“→?⟧好。
        请带好证件⟦（→?⟧原件。¶步骤：1）登记；2）领表。
        他说：⟦“→?⟧明天见。¶她想了想，说：“好。”
    """,
    "mismatched": """
        请带好证件⟦(→（⟧原件）。
        请带好证件（原件⟦】→）⟧。
        他说：“明天见。⟦’→”⟧
        他说：“明天见。⟦"→”⟧
        他说：⟦"→“⟧明天见。”
        他說：「明天見。⟦”→」⟧
        这叫“冷启动⟦“→”⟧，很常见。
        这叫⟦”→“⟧冷启动”，很常见。
        他读过《边城⟦>→》⟧。
        他读过《边城⟦《→》⟧。
        他读过（《边城）⟦》→?⟧。
    """,
    "nesting": """
        他问：⟦‘→“⟧⟦“→‘⟧社恐⟦”→’⟧是什么意思？⟦’→”⟧
        他說：「⟦「→『⟧社恐⟦」→』⟧是什麼意思？」
        根据《关于实施⟦《→〈⟧土地管理法⟦》→〉⟧的办法》处理。
    """,
    "ellipsis": """
        我也说不清⟦......→……⟧
        我也说不清⟦…→……⟧
        我也说不清⟦···→……⟧
        我也说不清⟦。。。。。。→……⟧
        他说：“我⟦...→……⟧我不知道。”
        他说：“这个我说不好⟦...→……⟧”
        我也说不清⟦………………→……⟧
    """,
    "ellipsis-etc": """
        他买了纸、笔、尺子⟦……等等→等等⟧。
        他买了纸、笔、尺子⟦……等→等⟧文具。
        他买了纸、笔、尺子⟦...等→等⟧文具。
        他买了纸、笔⟦……什么的→什么的⟧。
        他读过《边城》《围城》⟦……等→等⟧小说。
        院里有桃树，李树，杏树⟦……等→等⟧。
        他買了紙、筆⟦⋯⋯等→等⟧文具。
    """,
    "dash": """
        他只有一个爱好⟦ -- →——⟧钓鱼。
        他只有一个爱好⟦－－→——⟧钓鱼。
        他只有一个爱好⟦———→——⟧钓鱼。
        他只有一个爱好⟦— —→——⟧钓鱼。
        他只有一个爱好⟦—→——⟧钓鱼。
    """,
    "approximate-number": """
        ⟦七、八→七八⟧年前，他来过这里。
        再等⟦三、五→三五⟧天就好了。
        她看上去十⟦七、八→七八⟧岁。
        他有四十⟦五、六→五六⟧岁。
        来了⟦两、三→两三⟧个人。
        要走⟦3、4→三四⟧公里。
        大概要⟦一、两→一两⟧个小时。
    """,
    "date": "通知发于⟦2020、01、05→2020-01-05⟧。",
    "name-dot": "我读过马克⟦.→·⟧吐温的小说。",
    "space": """
        我们⟦ →⟧明天去公园。
        我们⟦　→⟧明天去公园。
        今天⟦ →⟧天气⟦ →⟧很好。
        我们明天去公⟦ →⟧园，你来吗？
        这项工作的完成⟦  →⟧率已达九成。
        我們明天⟦ →⟧去公園。
    """,
    "space-by-mark": """
        雨停了。⟦ →⟧我们继续赶路。
        请带好证件（⟦ →⟧原件⟦ →⟧）。
        请先安装 Python⟦ →⟧，再运行脚本。
        他读过⟦ →⟧《边城》⟦ →⟧这本书。
    """,
}

SOUND = """
    报修分三步：1) 拍照；2) 填单；3) 等电话。
    报修分三步：a）拍照；b）填单；c）等电话。
    一）总则
    谢谢你的帮助 :) 下次见：）
    今天真倒霉 :-( 不想说话。
    太开心了(^_^)，明天见。
    区间 (0,1] 和 [1, 2) 不相交。
    导数 f'(x) 大于零，It's 也不算引号。
    这块屏幕有 27" 大，那块有 24”。
    位置在北纬 39°54′，东经 116°23'。
    请把季度报表.xlsx和第3版logo草图.png一起发给我。
    它基于 Node.js 和 .NET，也支持 ASP.NET。
    有些类型在.NET里不存在。
    版本是 v1.2.3，比例是 16:9，时间是 08:30:15。
    时间的格式是时:分:秒。
    男:女=3:2，比例失衡。
    调用 print(名字, 年龄) 即可输出。
    用 对象.属性 的写法来访问。
    坐标写成 (行, 列) 的形式。
    用法是 cp [选项] <来源> <目标>。
    面积=(上底+下底)×高÷2。
    已有研究证明了这一点(张三, 2019)。
    [1] 张三, 李四. 现代汉语研究[M]. 北京: 商务印书馆, 2010: 12-15.
    王五.论标点[J].语文建设,2012(3):5-8.
    The word 你好, which means hello, is common.
    他只说了一句 Hello, world! 就走了。
    支持 A, B, C 三种模式。
    一. 总则
    左括号“（”和逗号“，”都是全角的。
    句号（。）和问号（？）用在句末。
    以问号 ? 开头的是查询参数。
    依次点击设置-》通用。
    真的吗？？太好了！！！
    你怎么能这样！？
    他问：“你来吗？”我没回答。
    他大喊“救命！”，可是没人听见。
    （详见附录。）
    这是他的口头禅（真的吗？）。
    “……”他没有说话。
    “你——”她说不下去了。
    他说：“我先讲两点。¶“第一，要守时。¶“第二，要守信。”
    他说：“我先讲两点。¶第一，要守时。¶第二，要守信。”
    （以下内容选自旧稿。¶文字略有改动。）
    关于印发《城市绿化¶管理办法》的通知
    他写了〈背影〉，收在《朱自清全集》里。
    市府今(15)日宣布，活動於20日(週六)舉行。
    他說──其實也沒說什麼──就走了⋯⋯
    他在那裡住了七、八年。
    我也说不清…………
    数列 1, 2, ..., n 是递增的。
    可以用 for...of 遍历，用 ...args 收集参数。
    第一章 总则..................1
    纸、笔都带了，你……等一下。
    纸、笔都带了……等他来了就开始。
    我们追求自由、平等……
    别急，再等等……
    这是北京—上海的高速铁路。
    鲁迅（1881—1936）是浙江人。
    这体现了作者—文本—读者的关系。
    用 git push --force 覆盖，i-- 表示自减。
    一、二年级的学生先走。
    今年三、四月份雨水多。
    请看第三、四个例子。
    他住在五、六楼之间。
    一、二、三名都有奖。
    星期二、三天气转晴。
    一、基本情况¶二、三个主要问题
    第十条 用人单位应当按时支付工资。
    第一章 总则
    图 3 各地区的产量，单位为吨。
    注 本表数据截至去年。
    摘 要：本文讨论标点。
    新华社北京1月4日电 记者今天获悉，工程已完工。
    活动以“绿色出行 从我做起”为主题。
    床前明月光 疑是地上霜
    支持的语言有 中文 英文 日文 韩文。
    甲方（盖章）：    乙方（盖章）：
    下列说法正确的是（ ）。
    姓名：张三　性别：男。
    我們永遠懷念 國父的精神。
    详见 https://example.com/docs ，那里有说明。
    张三,男,北京,工程师
    中华人民共和国,亚洲东部的国家¶法兰西共和国,欧洲西部的国家
    可以通过对象.属性的写法来访问。
    他寫了〈讀《邊城》有感〉。
    在“定期检查”后增加“，及时整改”。
    重载移位运算符（<<或 >>）即可。
    出席的有公会总干事 王建国等人。
    这张专辑叫 Rock ‘N Roll，很好听。
    如有变化，则执行2、3步骤。
    2a）转换文件格式
    一中 王小明 第一名。二中 李小华 第二名。三中 赵小刚 第三名。
    点击 文件 > 导出。
    日 一 二 三 四 五 六
"""


def lines(text):
    return [line.strip().replace("¶", "\n") for line in text.strip().splitlines()]


def check(source, path="a.txt", **options):
    """No model runs."""
    checker = Checker(model="ngram", **{"select": ["punctuation"], **options})
    document = checker.read(source, syntax_for(path))
    return checker.decide(document, [()] * len(document.sentences))


def marked(example, path="a.txt", **options):
    text = MARK.sub(r"\1", example)
    for each in reversed(check(text, path, **options)):
        fix = each.suggestions[0] if each.suggestions else "?"
        text = f"{text[: each.start]}⟦{each.text}→{fix}⟧{text[each.end :]}"
    return text


def fixed(text, path="a.md", **options):
    for each in reversed(check(text, path, **options)):
        if each.safe:
            text = text[: each.start] + each.suggestions[0] + text[each.end :]
    return text


@pytest.mark.parametrize(
    ("rule", "example"), [(rule, each) for rule, text in WRONG.items() for each in lines(text)]
)
def test_a_fault_is_found_by_its_rule(rule, example):
    assert marked(example) == example
    assert {each.rule for each in check(MARK.sub(r"\1", example))} == {f"punctuation/{rule}"}


@pytest.mark.parametrize("example", lines(SOUND))
def test_sound_text_is_left_alone(example):
    assert marked(example) == example


NOTEBOOK = {
    "cells": [
        {"cell_type": "code", "source": ["# 读入数据,再清洗(两遍\n", "print('好了,走吧')"]},
        {"cell_type": "markdown", "source": ["先读入数据⟦,→，⟧再清洗。"]},
    ]
}


@pytest.mark.parametrize(
    ("path", "example"),
    [
        ("a.md", "设导数为 $g'(t)$，则区间 $(0,1]$ 上的斜率递减。\n"),
        ("a.md", "::: details 展开查看\n夜间不发货。\n:::\n"),
        ("a.md", '!!! tip "先看这里"\n    夜间不发货。\n'),
        ("a.md", "屏幕上会出现两行提示：\n\nDisk is almost full.\nFree some space, then retry.\n"),
        ("a.md", "---\ntags: 园艺, 阳台, 番茄\ntitle: 先育苗,再浇水。\n---\n\n春天适合育苗。\n"),
        ("a.md", "**注意：** 请先阅读 [安装指南](a.md) 再动手，别跳过 **第一步** 。\n"),
        ("a.md", "**注意⟦:→：⟧** 请先断电。\n"),
        ("a.md", "先运行 `make`⟦ →⟧，再看 <https://example.com> 。\n"),
        ("a.md", "这一行在逗号后折行，\n下一行（接着\n写完）。\n"),
        ("a.md", "有两种办法（任选其一：\n\n- 重启\n- 重装）\n"),
        ("a.md", "他说：“请运行\n\n```\nmake\n```\n\nall”\n"),
        ("a.md", "> “第一段。\n>\n> “第二段。”\n"),
        ("a.md", "| 名称 | 说明 |\n|---|---|\n| 甲 | 很好。 |\n"),
        ("a.md", "完成了:tada: 谢谢大家！\n"),
        ("a.rst", ":作者: 张三\n\n请运行 ``make`` ，例如::\n\n    make\n"),
        ("a.typ", "/ 苹果: 一种常见的水果。\n"),
        ("a.tex", "他只有一个爱好---钓鱼。% 草稿,别删\n"),
        ("a.html", "<p>好了⟦,→，⟧走吧。</p><script>// 好了,走吧。\nlet a = '好了,走吧。'</script>"),
        ("a.ipynb", json.dumps(NOTEBOOK, ensure_ascii=False)),
        ("a.txt", "title=好了,走吧。\n"),
        ("a.js", "// 超时后重试（最多三次，\n// 每次间隔加倍）。\n// 另见文档⟦（→?⟧第二章。\n"),
        ("a.py", 'print("已导入%d条记录，耗时%.2f秒，来源：%(name)s")\n'),
        ("a.md", "设函数连续，则它可积. 反之不然，见下例. 于是得证.\n"),
    ],
)
def test_markup_code_and_data_are_respected(path, example):
    assert marked(example, path) == example


def test_code_is_checked_only_when_asked():
    source = "# 读入数据,再清洗。\n"
    assert check(source, "a.py") and not check(source, "a.py", select=[])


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
    ("sentence", "rule"),
    [
        ("先运行 make ，再看结果。", "space-by-mark"),
        ('请点击"确定"按钮。', "straight-quotes"),
        ("請攜帶證件(正本)到場。", "width"),
    ],
)
def test_a_habit_is_style_unless_its_rule_is_named(sentence, rule):
    assert check(sentence, "a.md")
    document = "\n\n".join([sentence] * 10)
    assert not check(document, "a.md")
    assert len(check(document, "a.md", severity={f"punctuation/{rule}": "info"})) >= 10


@pytest.mark.parametrize(
    ("options", "source", "expected"),
    [
        ({"spacing": "always"}, "用Python写了3个CLI。", "用 Python 写了 3 个 CLI。"),
        ({"spacing": "always"}, "**用**Git，发来第3版logo草图.png。", None),
        ({"spacing": "never"}, "用 Python 写了 3 个。", "用Python写了3个。"),
        ({"spacing": "never"}, "## 1.2 概述\n\n图 3 产量", "## 1.2 概述\n\n图3 产量"),
        ({"spacing": "consistent"}, "用 Go 和 C 写了3个CLI。", "用 Go 和 C 写了3个 CLI。"),
        ({"spacing": "consistent"}, "用Go和C写了 CLI。", "用Go和C写了CLI。"),
        ({}, "用 Go和C 写了「三」个“工具”。", None),
    ],
)
def test_spacing_follows_the_setting(options, source, expected):
    assert fixed(source, **options) == (expected or source)


@pytest.mark.parametrize(
    ("style", "example"),
    [
        ("corner", "他问：⟦“→「⟧⟦‘→『⟧社恐⟦’→』⟧是什么？⟦”→」⟧It’s fine。"),
        ("curly", "他问：⟦「→“⟧⟦『→‘⟧社恐⟦』→’⟧是什么？⟦」→”⟧"),
        ("corner", '大家叫他⟦"→「⟧老黄牛⟦"→」⟧。'),
    ],
)
def test_quotes_follow_the_setting(style, example):
    assert marked(example, quotes=style) == example


def test_the_softer_provisions_are_off_by_default():
    for rule in all_rules().values():
        if rule.optional and rule.kind == "punctuation":
            assert not check(re.sub(r"\[(.*?)→.*?\]", r"\1", rule.wrong[0])), rule.id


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


def test_a_fault_of_punctuation_hides_no_typo():
    found = Checker(model="ngram", spacing="always").check("请先按装Python,再重新启动电脑。")
    assert [each.text for each in found] == ["按装", ","]


def test_a_pdf_gets_no_finding_about_spaces():
    checker = Checker(model="ngram", select=["punctuation"], spacing="always")
    source = "这个问 题有3种 ，他 已 经 走 了。"
    assert checker.check(source, PLAIN)
    assert not checker.check(source, Syntax("pdf", "office"))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.text("他的了等七八年 、，。：？“”‘’《》（）()[]\"',.:;?!…—-a1`*\n", max_size=30),
    st.sampled_from(["a.txt", "a.md"]),
)
def test_any_text_gives_orderly_findings(text, path):
    rules = [id for id in all_rules() if id.startswith("punctuation/")]
    done = 0
    for each in check(text, path, select=rules, spacing="consistent", quotes="corner"):
        assert done <= each.start < each.end <= len(text)
        done = each.end
