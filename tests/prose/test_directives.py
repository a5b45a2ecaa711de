"""Directives and markup, through the checker."""

import pytest

from zhtypo import Checker
from zhtypo.prose import syntax_for
from zhtypo.prose.directives import disable_line_edit


@pytest.fixture
def found():
    """Gives `text@line:column` for each finding."""
    checker = Checker(model="ngram", replacements={"布署": "部署", "按装": "安装"})

    def found(path, source):
        findings = checker.check(source, syntax_for(path))
        above = [(source[: each.start] + "|").splitlines() for each in findings]
        return [
            f"{each.text}@{len(lines) - 1}:{len(lines[-1]) - 1}"
            for each, lines in zip(findings, above, strict=True)
        ]

    return found


@pytest.mark.parametrize(
    "source",
    [
        "示例：\n\n    grep 布署 notes.txt\n",
        "- 步骤一\n\n  ```\n  echo 按装\n  ```\n",
        "```go\n// 布署入口\n```\n",
        "```\nn < 9\n```\n\n点击 文件 > 导出。\n\n```\n布署\n```\n",
    ],
)
def test_code_in_markdown_is_not_checked(found, source):
    assert found("a.md", source) == []
    assert len(found("a.md", source + "\n请按装驱动。")) == 1


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        (
            "a.md",
            "<!-- zhtypo: disable -->\n先布署。\n<!-- zhtypo: enable -->\n再按装。",
            ["按装@3:1"],
        ),
        (
            "a.md",
            "<!-- zhtypo: disable-next-line -->\n**布署**\n\n"
            "**布署** <!-- zhtypo: disable-line -->\n\n请按装驱动。",
            ["按装@5:1"],
        ),
        ("a.md", "<!-- zhtypo: disable-next-line -->\n\n先布署。\n再按装。", ["按装@3:1"]),
        ("a.md", "先布署。\n\n<!--zhtypo:disable-->\n再按装。", ["布署@0:1"]),
        ("a.md", "先布署。\n\n<!-- zhtypo: disable-file -->", []),
        ("a.md", "写 `<!-- zhtypo: disable -->`。\n\n再按装。", ["按装@2:1"]),
        ("a.md", "```\n# zhtypo: disable-file\n```\n再按装。", ["按装@3:1"]),
        ("a.py", "a = '布署'  # zhtypo: disable-line 旧名\n# 再按装。", ["按装@1:3"]),
        ("a.py", "# zhtypo: disabled\n# zhtypo: disable-lines\n# 再按装。", ["按装@2:3"]),
        ("a.py", "# zhtypo: enable\n# 再按装。\n# zhtypo: disable-next-line", ["按装@1:3"]),
        ("a.c", "/* zhtypo: disable */\n// zhtypo: disable-line\n// 先布署。", []),
        ("a.tex", "% zhtypo: disable-next-line\n先布署。\n再按装。", ["按装@2:1"]),
        ("a.txt", "先布署。 zhtypo: disable-line\n再按装。", ["按装@1:1"]),
    ],
)
def test_directives(found, path, source, expected, newline):
    assert found(path, source.replace("\n", newline)) == expected


def disabled(path, source):
    edit = disable_line_edit(source, source.index("布署"), syntax_for(path))
    return edit and source[: edit.offset] + edit.text + source[edit.offset :]


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a.md", "先布署«<!-- LINE -->»\n再说。"),
        ("a.md", "- 先布署«<!-- LINE -->»  \n  再说。"),
        ("a.md", "| 先布署«<!-- LINE -->» |\n|---|"),
        ("a.md", "# 先布署«<!-- LINE -->» {#id}"),
        ("a.md", "---\n«# NEXT\n»title: 先布署\n---\n"),
        ("a.mdx", "先布署«{/* LINE */}»"),
        ("a.py", "if a:\n«    # NEXT\n»    b = '先布署'"),
        ("a.py", "\ufeff«# NEXT\n»# 先布署"),
        ("a.js", "«// NEXT\n»a = '先布署'"),
        ("a.css", "«/* NEXT */\n»/* 先布署 */"),
        ("a.lua", "«-- NEXT\n»a = '先布署'"),
        ("a.tsx", "a = <p>\n«{/* NEXT */}\n»先布署\n</p>"),
        ("a.vue", "<p>\n«<!-- NEXT -->\n»先布署</p>"),
        ("a.vue", "<script>\n«// NEXT\n»a = '先布署'</script>"),
        ("a.twig", "<p>\n«{# NEXT #}\n»先布署</p>"),
        ("a.properties", "«# NEXT\n»a=先布署"),
        ("a.tex", "我们\n«% NEXT\n»先布署"),
        ("a.typ", "我们\n«// NEXT\n»先布署"),
        ("a.adoc", "我们\n«// NEXT\n»先布署"),
        ("a.rst", "我们\n\n«.. NEXT\n\n»先布署"),
        ("a.yaml", "a:\n«  # NEXT\n»  b: 先布署"),
    ],
)
def test_the_added_comment_silences_its_line(found, path, expected, newline):
    expected = expected.replace("\n", newline)
    before, rest = expected.split("«")
    comment, after = rest.split("»")
    comment = comment.replace("LINE", "zhtypo: disable-line")
    comment = comment.replace("NEXT", "zhtypo: disable-next-line")
    if newline not in before + after:
        comment = comment.replace(newline, "\n")
    assert disabled(path, before + after) == before + comment + after
    assert len(found(path, before + after)) == 1
    assert found(path, before + comment + after) == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.txt", "先布署"),
        ("a.json", '["先布署"]'),
        ("COMMIT_EDITMSG", "先布署\n"),
        ("a.py", 'def f():\n    """说明。\n\n    先布署\n    """'),
        ("a.js", "a = `\n先布署\n`"),
        ("a.sh", "cat <<E\n先布署\nE\n"),
        ("a.py", "a = '''\n先布署\n'''"),
        ("a.sh", "echo \\\n  '先布署'"),
        ("a.css", "/*\n先布署\n*/"),
        ("a.yaml", "a: |\n  先布署"),
        ("a.md", "先布署 `a\nb`"),
        ("a.rst", "我们\n先布署"),
        ("a.xml", '<?xml version="1.0"?><a>先布署</a>'),
    ],
)
def test_no_comment_is_added_where_it_would_change_the_file(path, source):
    assert disabled(path, source) is None
