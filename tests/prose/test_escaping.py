"""A replacement is written as its place requires, and the file's own parser agrees."""

import ast
import csv
import email.policy
import html
import json
import re
import tomllib
from email.message import EmailMessage

import pyromark
import pytest
import yaml

from zhtypo.prose import Use, read_document, syntax_for


def fix(path, source, old, new):
    """The source with each `old` replaced, and whether all of that was intact."""
    runs = [run for run in read_document(source, syntax_for(path)).paragraphs if old in run.text]
    assert runs
    fixed, intact = source, True
    for run in reversed(runs):
        span = run.text.index(old), run.text.index(old) + len(old)
        first, last = run.locate(*span)
        fixed = fixed[:first] + run.rewrite(source, *span, new) + fixed[last:]
        intact &= run.is_intact(source, *span, new)
    return fixed, intact


def rendered(source):
    page = pyromark.html(source, options=pyromark.Options.ENABLE_TABLES)
    return html.unescape(re.search(r"<(p|th)>([^<]*)</\1>", page)[2])


def cell(source):
    return json.loads(source)["cells"][0]["source"]


@pytest.mark.parametrize(
    ("path", "form", "parse", "holds_all"),
    [
        ("a.json", '"@"', json.loads, True),
        ("a.py", "'@'", ast.literal_eval, True),
        ("a.py", 'r"@"', ast.literal_eval, False),
        ("a.py", 'f"@"', lambda source: ast.parse(source).body[0].value.values[0].value, True),
        ("a.py", '"""@"""', ast.literal_eval, False),
        ("a.toml", 'a = "@"', lambda source: tomllib.loads(source)["a"], True),
        ("a.toml", "a = '@'", lambda source: tomllib.loads(source)["a"], False),
        ("a.yaml", '- "@"', lambda source: yaml.safe_load(source)[0], True),
        ("a.yaml", "- '@'", lambda source: yaml.safe_load(source)[0], True),
        ("a.yaml", "a: @", lambda source: yaml.safe_load(source)["a"], False),
        ("a.yaml", "[@]", lambda source: yaml.safe_load(source)[0], False),
        ("a.csv", '"@",1', lambda source: next(csv.reader([source]))[0], True),
        ("a.csv", "@,1", lambda source: next(csv.reader([source]))[0], False),
        ("a.md", "@", rendered, True),
        ("a.md", "|@|\n|-|", rendered, True),
        ("a.html", "<p>@", lambda source: html.unescape(source.split("<")[1][2:]), True),
        ("a.html", '<p title="@">', lambda source: html.unescape(source.split('"')[1]), True),
        (
            "a.ipynb",
            '{"cells": [{"cell_type": "code", "source": "a = \\"@\\""}]}',
            lambda source: ast.literal_eval(cell(source)[4:]),
            True,
        ),
    ],
)
def test_any_replacement_leaves_the_file_well_formed(path, form, parse, holds_all):
    for new in (
        '"甲"',
        "'甲'",
        "甲\\n",
        "甲: 乙 #丙",
        "<b>&amp;",
        "*甲*|[乙](a)",
        "{甲},",
        "- 甲",
        '"""',
    ):
        fixed, intact = fix(path, form.replace("@", "帐号不对"), "帐号", new)
        value = parse(fixed)
        assert intact == (value == new + "不对"), fixed
        assert intact or (not holds_all and len(value) == len(new) + 2), fixed


@pytest.mark.parametrize(
    ("path", "source", "old", "new", "fixed", "intact"),
    [
        ("a.tex", "涨了五成", "五成", "50%&", "涨了50\\%\\&", True),
        ("a.c", "/* 帐号 */", "帐号", "甲*/", "/* 甲＊／ */", False),
        ("a.c", "// 帐号", "帐号", "甲*/", "// 甲*/", True),
        ("a.sql", "SELECT '帐号'", "帐号", "甲'", "SELECT '甲'''", True),
        ("a.js", "`帐号`", "帐号", "${甲}", "`\\${甲}`", True),
        ("a.xml", "<a><![CDATA[帐号]]></a>", "帐号", "甲&乙", "<a><![CDATA[甲&乙]]></a>", True),
        ("a.md", "我们[的](a)[的](b)书", "的的", "的", "我们[的](a)[的](b)书", False),
        ("a.md", "我**的**<b>的</b>书", "的的", "的", "我**的**<b>的</b>书", False),
        ("a.md", "我们[的](a)的书", "的的", "的", "我们[的](a)书", True),
        (
            "a.md",
            "请打开目录下的按装说明.txt文件",
            "按装",
            "安装",
            "请打开目录下的安装说明.txt文件",
            False,
        ),
        ("a.json", r'"\u6309\u88c5"', "按装", "安装", r'"\u5b89\u88c5"', True),
        ("a.properties", r"a=\u6309\u88C5", "装", "𠮷", r"a=\u6309\uD842\uDFB7", True),
        ("a.yaml", r'a: "\u6309\u88c5"', "按装", "按装好", r'a: "\u6309\u88c5\u597d"', True),
        ("a.rs", r'"\u{6309}\u{88c5}"', "按装", "安装", r'"\u{5b89}\u{88c5}"', True),
        ("a.html", "&#x6309;&#35013;", "按装", "安好", "&#x5b89;&#x597d;", True),
        ("a.xml", "<a>&#25353;&#35013;</a>", "按装", "安装", "<a>&#23433;&#35013;</a>", True),
        (
            "a.rtf",
            r"{\rtf1\ansicpg936 \'b0\'b4\'d7\'b0}",
            *("按装", "安装", r"{\rtf1\ansicpg936 \'b0\'b2\'d7\'b0}", True),
        ),
        (
            "a.rtf",
            r"{\rtf1 \u25353?\u-30523?}",
            *("按装", "安装", r"{\rtf1 {\uc1\u23433?\u-30523?}}", True),
        ),
    ],
)
def test_written(path, source, old, new, fixed, intact):
    assert fix(path, source, old, new) == (fixed, intact)


def test_a_notebook_that_is_all_ascii_stays_so():
    def saved(word):
        return json.dumps(
            {"cells": [{"cell_type": "markdown", "source": [f'"请**{word[0]}**{word[1]}。']}]}
        )

    assert fix("a.ipynb", saved("按装"), "按装", "安装") == (saved("安装"), True)


@pytest.mark.parametrize("charset", ["utf-8", "gb2312"])
@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_mail(encoding, charset):
    for lead in range(60):
        text = "a" * lead + "请先按装驱动程序。"
        message = EmailMessage(email.policy.SMTP)
        message["Subject"] = "请先按装"
        message.set_content(text, charset=charset, cte=encoding)
        message.add_alternative(f"<p>{text}</p>", "html", charset=charset, cte=encoding)
        message.add_attachment("按装".encode(), "image", "png")
        source = message.as_bytes().decode("ascii")
        assert [run.use for run in read_document(source, syntax_for("a.eml")).paragraphs] == [
            Use.FIXED
        ] * 3

        fixed, intact = fix("a.eml", source, "按装", "安装")
        message = email.message_from_string(fixed, policy=email.policy.default)
        assert (message["Subject"], intact) == ("请先安装", True)
        for kind in ("plain", "html"):
            assert text.replace("按", "安") in message.get_body([kind]).get_content()
