"""Marks that belong to markup, code or data are not punctuation."""

import json

import pytest

from tests.rules.punctuation.marks import check, marked
from zhtypo import Checker
from zhtypo.prose import PLAIN, Syntax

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


def test_a_pdf_gets_no_finding_about_spaces():
    checker = Checker(model="ngram", select=["punctuation"], spacing="always")
    source = "这个问 题有3种 ，他 已 经 走 了。"
    assert checker.check(source, PLAIN)
    assert not checker.check(source, Syntax("pdf", "office"))
