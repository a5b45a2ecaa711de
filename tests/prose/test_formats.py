"""What each format gives as prose. `X` in an expected run stands for OBJECT."""

import json

import pytest

from engine.prose import OBJECT, read_prose, syntax_for


def notebook(*cells, language="python"):
    """As Jupyter saves it, with the language after the cells."""
    content = {
        "cells": [
            {"source": text.splitlines(True), "outputs": [{"text": ["输出"]}], "cell_type": kind}
            for kind, text in cells
        ],
        "metadata": {"kernelspec": {"language": language, "display_name": "内核"}},
    }
    return json.dumps(content, ensure_ascii=False, indent=1)


CASES = {
    "a.md": [
        ("# 标题 {#锚点}\n\n正文\n===\n", ["标题", "正文"]),
        ("请**先**看[文档](路径.md)和 `代码` 与 $公式$。", ["请先看文档和 X 与 X。"]),
        ("> 一句话\n> 分两行。\n\n- 甲\n  乙\n- [x] 丙\n", ["一句话分两行。", "甲乙", "丙"]),
        ("使用 foo\nbar 即可", ["使用 foo bar 即可"]),
        ("第一行  \n第二行<br>第三行", ["第一行", "第二行", "第三行"]),
        ("| 甲 | 乙 |\n|---|---|\n| 丙 | `丁` |\n", ["甲", "乙", "丙"]),
        ('点击![图标](图.png "提示")按钮', ["点击X按钮", "图标", "提示"]),
        ("正文[^注]继续\n\n[^注]: 脚注\n", ["正文继续", "脚注"]),
        ("```\n代码\n```\n\n    代码\n\n$$\n公式\n$$\n", []),
        ("见 https://a.cn/维基/条目 和https://a.cn获取", ["见 X 和X获取"]),
        ("见[名字]和[[页面]]与[文字][名字]\n\n[名字]: /路径\n", ["见X和X与文字"]),
        ("---\n标题: 值\ntags: [甲, 乙]\n---\n正文", ["值", "甲", "乙", "正文"]),
        ('+++\n"标题" = "值"\n+++\n正文', ["值", "正文"]),
        ("甲\n\n---\n乙: 丙\n---\n", ["甲", "乙: 丙"]),
        ("这是**“重点”**内容", ["这是“重点”内容"]),
        ("改到~~周三~~周四，要3~5天或7~9天", ["改到X周四，要3~5天或7~9天", "周三"]),
        ("甲&amp;乙&nbsp;丙&#x4e01;\\*", ["甲＆乙 丙X*"]),
        ("按<kbd>回车</kbd>键<b>继续</b><!-- 旧稿 -->。", ["按X键继续。"]),
        ("没有关上<code>代码\n\n下一段", ["没有关上X", "下一段"]),
        ('<div title="提示">\n正文\n<pre>\n代码\n</pre></div>\n', ["提示", "正文"]),
        ('!!! note "标题"\n\n    正文\n\n    ```\n    代码\n    ```\n', ['"标题"', "正文"]),
        ("::: tip 标题\n正文\n:::\n\n    代码\n", ["标题", "正文"]),
        ("图题\n{: .caption }\n\n一种<del>玩具</del>工具", ["图题", "一种X工具"]),
        ("> [!NOTE]\n> 正文", ["正文"]),
    ],
    "a.mdx": [
        ("import 甲 from './a'\n\n共有{数量}个{/* 旧稿 */}。", ["共有X个。"]),
        ('<Tip title="提示">\n\n    正文\n\n</Tip>', ["提示", "正文"]),
    ],
    "a.rst": [
        ("====\n标题\n====\n\n小节 ``码``\n--------\n正文\n换行", ["标题", "小节 X", "正文换行"]),
        ("请\\ **先**\\ 运行 ``代码``，再看 :func:`函数`。", ["请先运行 X，再看 X。"]),
        ("见 `文\n档 <http://a/路径>`_ 和 :ref:`小节 <标签>`、`名字`_", ["见 文档 和 小节、X"]),
        ("例如::\n\n    代码\n\n正文", ["例如", "正文"]),
        ("- 例如::\n\n    代码\n\n  正文\n- 乙\n  丙\n\n#. 丁", ["例如", "正文", "乙丙", "丁"]),
        (".. code-block:: c\n   :name: 名\n\n   代码\n\n.. math::\n\n   公式\n\n正文", ["正文"]),
        (".. note::\n   注意\n\n   .. code::\n\n      代码\n\n   继续", ["注意", "继续"]),
        (".. figure:: 图.png\n   :alt: 替代\n\n   图题\n\n.. _标签:\n", ["替代", "图题"]),
        (".. 旧稿\n   旧稿\n\n正文 [1]_。\n\n.. [1] 脚注", ["正文 。", "脚注"]),
        ("术语\n   定义\n\n:字段: 值\n\n>>> f('代码')\n结果\n", ["术语", "定义", "值"]),
        ("+----+----+\n| 甲 | 乙 |\n+----+----+\n\n==  ==\n丙  丁\n==  ==\n", [*"甲乙丙丁"]),
    ],
    "a.tex": [
        ("\\section{标题}\\label{标签}正文\n换行\n\n下一段", ["标题", "正文换行", "下一段"]),
        ("请\\textbf{先}看图~\\ref{图}和$公式$与\\LaTeX{}。", ["请先看图 X和X与X。"]),
        ("正文\\footnote{脚注}继续% 注释\n下去", ["正文继续下去", "脚注", "注释"]),
        ("\\href{路径}{链接}和{\\bf 粗体}与\\textcolor{红}{颜色}", ["链接和粗体与颜色"]),
        ("\\begin{verbatim}\n代码 % $\n\\end{verbatim}\n用\\verb|代码|", ["用X"]),
        ("由\\begin{gather*}公式\\end{gather*}和\\[公式\\]得", ["由X和X得"]),
        ("\\begin{itemize}\\item[甲] 乙\\item 丙\\end{itemize}丁 & 戊\\\\己", [*"甲乙丙丁戊己"]),
        ("``甲''和``乙''占5\\%", ["“甲”和“乙”占5%"]),
        ("\\includegraphics[width=1cm]{图.png}\\setCJKmainfont{宋体}\\url{a%20路径}", []),
        ("少了$一个\n\n\\ref{没关\n\n下一段", ["少了一个", "下一段"]),
    ],
    "a.typ": [
        ("= 标题 <标签>\n正文\n换行\n\n- 甲\n+ 乙", ["标题", "正文换行", "甲", "乙"]),
        ("请*先*看 `代码` 和 $公式$ 与 @文献 及#strong[重点]。", ["请先看 X 和 X 与 X 及重点。"]),
        ('见#link("路径")[链接]和#text(red)[红字]#footnote[脚注]。', ["见链接和红字。", "脚注"]),
        ('#let 变量 = "值"\n#table([甲], [乙])\n\n#image("图.png")', ["值", "甲", "乙"]),
        ("正文\n// 注释\n继续\n```\n代码\n```", ["正文继续", "注释"]),
        ("用 a_b 和\\#号\n\n下一_段", ["用 ab 和#号", "下一段"]),
    ],
    "a.adoc": [
        ("= 标题\n:键: 值\n\n正文\n换行\n\n* 甲\n. 乙", ["标题", "值", "正文换行", "甲", "乙"]),
        (
            "请**先**看 `代码` 和 link:路径[链接]与<<锚,小节>>、{属性}",
            ["请先看 X 和 链接与小节、X"],
        ),
        ("[source]\n----\n代码\n----\n\n  代码\n\n// 旧稿\n////\n旧稿\n////\n", []),
        (
            ".题注\nimage::图.png[替代]\n\nNOTE: 注意footnote:[脚注]。",
            ["题注", "替代", "注意。", "脚注"],
        ),
        ("|===\n|甲 |乙\n|===\n\n术语:: 定义 stem:[公式]", ["甲", "乙", "术语", "定义 X"]),
    ],
    "a.html": [
        ("<h1>标题</h1><p>请<b>先</b>看\n\n  <a href='路径'>文档</a>。", ["标题", "请先看文档。"]),
        ("<p>运行<code>代码</code>吧<pre>代码</pre><!-- 注释 -->", ["运行X吧", "注释"]),
        ('<img alt="替&amp;代" src="图.png" class="类">', ["替＆代"]),
        ("<a>首页</a> <a>关于</a>", ["首页", "关于"]),
        ("<ruby>汉<rt>注音</rt>字</ruby>", ["汉字"]),
        (
            "<script>let 名 = '值' // 注释\n</script><style>/* 样式 */</style>",
            ["值", "注释", "样式"],
        ),
    ],
    "a.vue": [
        ("<template><p :a=\"名 + '值'\">共{{ 数量 }}个</p></template>", ["值", "共X个"]),
        ('<textarea/><p>正文</p><script lang="ts">let 名: T // 注释</script>', ["正文", "注释"]),
    ],
    "a.xml": [
        ('<?xml version="1.0"?><根><姓名 name="键">甲</姓名><title>乙</title></根>', ["甲", "乙"]),
        (
            "<a><![CDATA[甲 > 乙]]></a><para>请<emphasis>先</emphasis>看</para>",
            ["甲 > 乙", "请先看"],
        ),
    ],
    "COMMIT_EDITMSG": [
        ("标题，\n正文\n# 说明\n\nSigned-off-by: 名字 <a@b>\n", ["标题，", "正文"]),
        ("标题\n# ------------------------ >8 ------------------------\n+差异", ["标题"]),
    ],
    "a.srt": [
        ("1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>你</i>好，\n朋友\n\n2\n", ["你好，朋友"])
    ],
    "a.vtt": [
        ("WEBVTT\n\nNOTE 备注\n\n编号\n00:01.000 --> 00:02.000\n<v 名字>甲\n- 乙", ["甲", "- 乙"])
    ],
    "a.ass": [
        ("Style: 宋体\nDialogue: 0,0,0,样式,名字,0,0,0,,{\\b1}你,好\\N再见", ["你,好", "再见"])
    ],
    "a.ipynb": [
        (
            notebook(("markdown", '正"文\n**换**行\n```\n代码\n```'), ("code", "名 = 1 # 注释")),
            ['正"文换行', "注释"],
        ),
        (notebook(("code", "// 注释"), ("raw", "原样"), language="c++"), ["注释"]),
    ],
    "a.json": [
        (
            '{"键": "值", "a": ["甲\\n乙", {"键": "共{数量}个\\"%s\\""}]}',
            ["值", "甲", "乙", '共X个"X"'],
        ),
        ('{"a": "\\u4e2d文" // 注释\n, "a": ', ["X文", "注释"]),
    ],
    "a.yaml": [
        (
            '键: 值 # 注释\n"键二": "甲: 乙"\n表:\n- 丙\n- &a 丁',
            ["值", "注释", "甲: 乙", "丙", "丁"],
        ),
        (
            "a: >\n  折叠\n  成行\nb: |\n  一项\n  两项\nc: 跨\n  行",
            ["折叠成行", "一项", "两项", "跨行"],
        ),
        ("a: 甲\nb: @坏\n\tc: 乙\nd: '没关\ne: 丙", ["甲", "乙", "丙"]),
    ],
    "a.toml": [
        ('["表"]\n"键" = "值" # 注释\na = [\'甲\', {"键" = "乙"}]', ["值", "注释", "甲", "乙"]),
        ('a = """\n跨\\\n行"""\nb = "没关\n"键" = "丙"', ["跨行", "没关", "丙"]),
    ],
    "a.po": [
        ('# 备注\nmsgctxt "语境"\nmsgid "原文"\nmsgstr ""\n"译%(n)d" \n"文"\n', ["译X文"]),
        ('msgid ""\n"原文"\nmsgstr[0] "甲"\nmsgstr[1] "乙"\n#~ msgstr "废弃"', ["甲", "乙"]),
    ],
    "a.py": [
        ('名字 = "值"  # 注释', ["值", "注释"]),
        ('def f():\n    """说明 `代码`。\n\n    >>> f("例子")\n    结果\n    """', ["说明 X。"]),
        ("# 这句话写到一半\n# 换了行。\nx = 1\n# 另一句", ["这句话写到一半换了行。", "另一句"]),
        ("r'([上下]个)?月', '[一二三]', '年|月', '[提示] 好了吗(是)?'", ["[提示] 好了吗(是)?"]),
        ("# 见 {ref}`` `类` <a.b>`` 和 :func:`函数`", ["见 X 和 X"]),
        ("# A = r'([之以]?[前后])'\n\n# 状态是开|关", ["状态是开|关"]),
        ("# 加载模型\n# 读取数据\n", ["加载模型", "读取数据"]),
        ("a = 1  # 甲，\nb = 2  # 乙，\n# 丙。", ["甲，", "乙，", "丙。"]),
        ("f\"共{数量:>3}个{d['键']}\\n第%d页\"", ["共X个X", "键", "第X页"]),
        ("'你好，{名字}' '\\x41\\u4e2d文'", ["你好，X", "X文"]),
        (
            '"""参数：\n\n    a: 第一个参数\n    b: 第二个。\n"""',
            ["参数：", "a: 第一个参数", "b: 第二个。"],
        ),
    ],
    "a.js": [
        (
            "/**\n * 这句话写到一半\n * 换了行。\n * @param a 参数\n */",
            ["这句话写到一半换了行。", "@param a 参数"],
        ),
        ("`共${f(数量)}个`; /正则/.test(名)", ["共X个"]),
    ],
    "a.tsx": [('const 名 = <p title="提示">\n  正文，{数量}个</p>', ["提示", "正文，", "个"])],
    "a.rs": [("/// 说明，\n/// 继续\n/// ```\n/// 代码\n/// ```\nfn 名() {}", ["说明，继续"])],
    "a.c": [('#include "头.h"\nchar *s = "值"; /* 注释 */', ["值", "注释"])],
    "a.java": [("/** 见 {@link 类} 和<b>说明</b> */", ["见 X 和说明"])],
    "a.go": [("// 甲，\n// 乙\nvar 名 = `值`", ["甲，乙", "值"])],
    "a.rb": [('puts "共#{数量}个", :符号', ["共X个"])],
    "a.sh": [('#!/路径\necho "值" # 注释', ["值", "注释"])],
    "a.sql": [("SELECT '值' -- 注释", ["值", "注释"])],
    "a.php": [("<p>共<?php echo '值'; ?>个</p>", ["共X个", "值"])],
    "a.csv": [("甲,乙,\n丙,丁。\n", ["甲,乙,", "丙,丁。"])],
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        pytest.param(path, *case, id=f"{path}-{number}")
        for path, cases in CASES.items()
        for number, case in enumerate(cases)
    ],
)
def test_prose(path, source, expected, newline):
    runs = read_prose("\ufeff" + source.replace("\n", newline), syntax_for(path))
    assert [run.text.replace(OBJECT, "X") for run in runs] == expected


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.py", '"""说明"""\nx = "值"  # 注释', ["说明", "注释"]),
        ("a.html", "<p>正文<script>'值'</script>", ["正文"]),
        ("a.ipynb", notebook(("code", "x = '值' # 注释")), ["注释"]),
        ("a.json", '["值"]', ["值"]),
    ],
)
def test_strings_off_spares_only_literals_in_code(path, source, expected):
    assert [run.text for run in read_prose(source, syntax_for(path), strings=False)] == expected
