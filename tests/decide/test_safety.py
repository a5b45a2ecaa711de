"""`--fix` changes no behaviour and no intent. A listed term stands for any sure finding."""

import pytest

from zhtypo import Checker
from zhtypo.findings import Suspect
from zhtypo.prose import syntax_for


def safe(name, source, **settings):
    checker = Checker(model="ngram", replacements={"帐号": "账号"}, **settings)
    found = checker.check(source, syntax_for(name))
    return [each.safe for each in found if each.text == "帐号"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "请输入帐号。"),
        ("a.md", "# 管理帐号\n\n见[下文](#删除数据)。"),
        ("a.md", "见[管理帐号](#accounts)。"),
        ("a.md", "他说：“好。”请输入帐号，再点“确定”。"),
        ("a.md", '点"确定"后输入帐号，再点"完成"。'),
        ("a.md", "他说：“好。\n\n请输入帐号。"),
        ("a.md", "It's 你的帐号，isn't it"),
        ("a.md", "| 错误 | 原因 |\n|---|---|\n| 帐号不存在 | 未注册 |"),
        ("a.md", "| 错误 | 正确 |\n|---|---|\n| 甲 | 请输入帐号 |"),
        ("a.md", "| 错误 | 正确 |\n|---|---|\n| 甲 | 乙 |\n\n| 帐号 | 密码 |\n|---|---|"),
        ("a.py", '# 请输入帐号。\nx = "你好"'),
        ("a.py", 'x = "你好"\n# 请输入帐号。'),
        ("a.py", 'def f():\n    """请输入帐号。"""'),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n请输入帐号\n"),
        ("a.po", 'msgid "a"\nmsgstr "请输入帐号"\n'),
    ],
)
def test_prose_is_fixed(name, source):
    assert safe(name, source) == [True]


STRINGS = [
    ("a.py", 'row["用户帐号"]'),
    ("a.py", '_("请输入帐号")'),
    ("a.sql", "select * from t where a = '用户帐号';"),
    ("a.json", '{"a": "请输入帐号"}'),
    ("mkdocs.yml", "nav:\n  - 首页: 管理帐号\n"),
    ("a.md", "---\nslug: 管理帐号\n---\n"),
    ("a.html", '<option value="用户帐号">a</option>'),
]


@pytest.mark.parametrize(("name", "source"), STRINGS)
def test_what_a_program_reads_is_fixed_only_if_the_project_asks(name, source):
    assert safe(name, source) == [False]
    assert safe(name, source, fix_strings=True) == [True]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "见[下文](#如何管理帐号)。\n\n## 如何管理帐号\n"),
        ("a.md", "见[下文](a.md#2-管理-git-帐号)。\n\n## 2. 管理 `git` 帐号\n"),
        ("a.md", "见[下文](#%E7%AE%A1%E7%90%86%E5%B8%90%E5%8F%B7)。\n\n管理帐号\n===\n"),
        ("a.md", "见[下文][x]。\n\n## 管理帐号\n\n[x]: #管理帐号\n"),
        ("a.md", '见<a href="#管理帐号">下文</a>。\n\n## 管理帐号\n'),
        ("a.md", "见[[#管理帐号]]。\n\n## 管理帐号\n"),
        ("a.rst", "见 `管理帐号`_ 。\n\n管理帐号\n========\n"),
        ("a.rst", "见 :ref:`下文 <管理帐号>` 。\n\n管理帐号\n========\n"),
        ("a.adoc", "见<<管理帐号>>。\n\n== 管理帐号\n"),
        ("a.md", "搜索“帐号教程”时，应当提示用户。"),
        ("a.md", "他说：「你好。请输入帐号。再见。」"),
        ("a.md", '他说："你好。请输入帐号。"'),
        ("a.md", "他说：“你好。\n\n请输入帐号。\n\n再见。”"),
        ("a.md", "他说：“请输入帐号。\n\n“再见。”"),
        ("a.md", "他说：“点‘确定’，再输入帐号。”"),
        ("a.md", "见《帐号管理办法》。"),
        ("a.py", '# 他说："你好。\n# 请输入帐号。"'),
        ("a.md", "帐号这种写法很常见。"),
    ],
)
def test_what_is_referred_to_or_quoted_is_reported_and_left(name, source):
    assert safe(name, source, fix_strings=True) == [False]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "很多人会写成帐号，其实是账号。"),
        ("a.md", "这个词常被误写为帐号。"),
        ("a.md", "应当是账号，不是帐号。"),
        ("a.md", "信里写着请输入帐号（原文如此）再登录。"),
        ("a.md", "请输入帐号。（原文如此）"),
        ("a.md", "请输入帐号 [sic]。"),
        ("a.md", "- 错误：请输入帐号。\n- 正确：请输入账号。"),
        ("a.md", "| 错误 | 正确 |\n|---|---|\n| 甲 | 乙 |\n| 请输入帐号 | 丙 |"),
        ("a.md", "序号 | **正确写法** | **错误写法**\n-|-|-\n1 | 账号 | 帐号"),
        ("a.csv", "誤,正\r\n帐号,账号\r\n"),
        (
            "a.html",
            "<table><tr><th>错</th>\n<th>对</th></tr>\n<tr><td>帐号</td><td>乙</td></table>",
        ),
    ],
)
def test_a_spelling_that_is_shown_as_wrong_is_not_reported(name, source):
    assert safe(name, source) == []


@pytest.mark.parametrize(
    "text",
    ["我的室友叫周杰论。", "他来自新加波。", "我同事张学有昨天辞职了。", "她的网名是快了的小鸟。"],
)
def test_a_name_is_never_fixed_unasked(checker, text):
    assert not any(each.safe for each in checker.check(text))


def test_a_models_sure_finding_is_fixed(checker):
    assert [each.safe for each in checker.check("请先按装驱动程序，然后重新启动电脑。")] == [True]


def test_a_fix_that_would_empty_a_link_is_not_offered_and_nor_is_a_worse_one():
    checker = Checker(model="ngram")
    document = checker.read("我们[的](a)[的](b)方案", syntax_for("a.md"))
    (finding,) = checker.decide(document, [(Suspect(2, 4, ("的", "得的"), "extra", 0.99),)])
    assert (finding.suggestions, finding.safe) == ((), False)
