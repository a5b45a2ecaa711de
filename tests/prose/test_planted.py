"""In every format, planted typos are found where they are, and fixing them changes nothing else."""

import random
from dataclasses import dataclass

import pytest

from zhtypo import Checker
from zhtypo.prose import read_document, syntax_for
from zhtypo.text.han import HAN

#: Before, wrong, right, after. The model finds the first; the rest come from a replacement list.
BY_MODEL = ("遇到这种情况，我们", "因该", "应该", "先检查网络连接。")
SENTENCES = [
    BY_MODEL,
    ("请用", "伊妹儿", "电子邮件", "把结果发给我们。"),
    ("他每天都要使用", "移动电话", "手机", "查看消息。"),
    ("请输入你的", "帐号", "账号", "和密码。"),
    ("今天的会议按时结束，", "", "", "大家都很满意。"),
]
NOISE = ["", "", "🎉 ", "👩‍🔧 ", "\ud83d ", "Jose\u0301 ", "𠮷。"]


@dataclass
class Format:
    #: Each holds a sentence at `@`.
    blocks: list[str]
    #: Each holds a typo that must not be found at `@`.
    decoy: str
    #: Markup around the first character of a typo, or between it and the next.
    splits: tuple[str, ...] = ()
    head: str = ""
    tail: str = ""


def cell(kind, line):
    return f'{{"cell_type": "{kind}", "source": [\n"{line}"\n]}},\n'


FORMATS = {
    "a.txt": Format(["@\n", "  @\n\n"], "https://a.cn/@\n"),
    "a.md": Format(
        ["@\n\n", "> @\n\n", "1. @\n\n", "正文[^1]。\n\n[^1]: @\n\n"],
        "```\n@\n```\n\n",
        ("**@**", "[@](a)", "<b>@</b>", "@\n"),
        head="---\n帐号: 1\n---\n",
    ),
    "b.md": Format(["# @\n\n", "| a |\n|---|\n| @ |\n\n", "![@](a)\n\n"], "`@`\n\n", ("*@*",)),
    "a.mdx": Format(["@\n\n", "<Tip>\n\n@\n\n</Tip>\n\n"], "{@}\n\n", ("**@**", "@\n")),
    "a.rst": Format(["@\n\n", ".. note:: @\n\n"], "::\n\n  @\n\na\n\n", ("\\ **@**\\ ",)),
    "b.rst": Format(["@\n\n"], "``@``\n\n", ("@\n",)),
    "a.tex": Format(
        ["@\n\n", "\\section{@}\n", "\\footnote{@}\n\n"], "$@$\n\n", ("\\emph{@}", "@\n", "@%\n")
    ),
    "a.typ": Format(["@\n\n", "#figure(caption: [@])\n\n"], "`@`\n\n", ("#strong[@]", "@\n")),
    "a.adoc": Format(["@\n\n", "* @\n\n"], "----\n@\n----\n\n", ("**@**", "@\n")),
    "a.html": Format(["<p>@</p>\n", "<li>@\n"], "<pre>@</pre>", ("<b>@</b>", "@\n  ")),
    "a.vue": Format(['<p title="@"/>\n', "<script>// @\n</script>"], "<p>{{ @ }}</p>"),
    "a.xml": Format(["<项>@</项>\n", "<a><![CDATA[@]]></a>"], "<@/>", ("<b>@</b>", "@\n")),
    "COMMIT_EDITMSG": Format(["@\n\n"], "# @\n"),
    "a.srt": Format(["1\n00:00:01,000 --> 00:00:02,000\n@\n\n"], "@\n\n", ("<i>@</i>",)),
    "a.vtt": Format(["00:01.000 --> 00:02.000\n@\n\n"], "NOTE @\n\n", ("<b>@</b>",), "WEBVTT\n\n"),
    "a.ass": Format(["Dialogue: 0,0,0,a,,0,0,0,,@\n"], "Style: @\n", ("{\\b1}@{\\b0}",)),
    "a.ipynb": Format(
        [cell("markdown", "@")],
        cell("code", "@ = 1"),
        ("**@**", '@\\n",\n"'),
        '{"cells": [\n',
        "{}]}",
    ),
    "a.json": Format(['"a": "@",\n', '"a": ["\\t@"],'], '"@": 1,\n', (), "{", '"z": 0}'),
    "a.yaml": Format(["a: @\n", 'a: "@"\n', "a: >\n  @\n"], "@: 1\n", ("@\n  ",)),
    "a.toml": Format(['a = "@"\n', "a = '''\n@'''\n", "# @\n\n"], '"@" = 1\n'),
    "a.po": Format(['msgid "a"\nmsgstr "@"\n\n'], 'msgid "@"\nmsgstr ""\n\n', ('@"\n"',)),
    "a.py": Format(['a = "@"\n', "a = f'{b}\\n@'\n", 'def f():\n    """@"""\n'], "@ = 1\n"),
    "b.py": Format(["# @\n\n"], "@()\n", ("@\n# ",)),
    "a.c": Format(["/*\n * @\n */\n"], "int @;\n", ("@\n * ",)),
    "a.rs": Format(["/// @\nfn f() {}\n"], "fn @() {}\n", ("@\n/// ",)),
    "a.org": Format(["@\n\n", "** @\n"], "#+begin_src\n@\n#+end_src\n", ("[[a][@]]",)),
    "a.js": Format(["a = <p>@</p>;\n"], "let @ = 1;\n"),
    "a.jsp": Format(["<p>@</p>\n"], "<% int @; %>", ("<b>@</b>",)),
    "a.patch": Format(["+@\n"], "-@\n"),
    "a.csv": Format(["1,@\n", '"@",2\n'], "@.png\n"),
    "a.tsx": Format(["a = <p>@</p>;\n", "a = `@`;\n"], "let @ = 1;\n"),
}


def plant(format, rng):
    """A source, and the range, the wrong word and the right word of each typo in it."""
    newline = rng.choice(["\n", "\r\n", "\r"])
    source, planted = "", []

    def write(text):
        nonlocal source
        source += text.replace("\n", newline)
        return len(source)

    write(rng.choice(["", "\ufeff"]) + format.head)
    for before, wrong, right, after in rng.sample(SENTENCES, len(SENTENCES)):
        write(format.decoy.replace("@", "帐号"))
        head, tail = rng.choice(format.blocks).split("@")
        opening, closing = rng.choice(["@", *format.splits] if wrong else ["@"]).split("@")
        noise = rng.choice(NOISE) if wrong != BY_MODEL[1] else ""
        start = write(head + noise + before + opening)
        end = write(wrong[:1] + closing + wrong[1:])
        write(after + tail)
        if wrong:
            planted.append((start, end, wrong, right))
    write(format.tail)
    return source, planted


@pytest.fixture(scope="module")
def checker():
    pairs = {wrong: right for _, wrong, right, _ in SENTENCES[1:] if wrong}
    return Checker(model="ngram", replacements=pairs)


@pytest.mark.parametrize("path", FORMATS)
def test_planted_typos_are_found_and_fixed_in_place(checker, path):
    syntax, rng = syntax_for(path), random.Random(path)
    for _ in range(25):
        source, planted = plant(FORMATS[path], rng)
        findings = checker.check(source, syntax)
        assert [(each.start, each.end) for each in findings] == [p[:2] for p in planted], source

        fixed, prose = (
            source,
            "|".join(run.text for run in read_document(source, syntax).paragraphs),
        )
        for finding, (start, end, wrong, right) in reversed([*zip(findings, planted, strict=True)]):
            assert finding.text == source[start:end]
            assert HAN.sub("", finding.suggestions[0]) == HAN.sub("", finding.text)
            fixed = fixed[:start] + finding.suggestions[0] + fixed[end:]
            prose = prose.replace(wrong, right)
        assert "|".join(run.text for run in read_document(fixed, syntax).paragraphs) == prose
        assert checker.check(fixed, syntax) == []


@pytest.mark.parametrize("path", FORMATS)
def test_a_broken_file_still_maps_back_to_its_source(path):
    syntax, rng = syntax_for(path), random.Random(path)
    for _ in range(60):
        source, _ = plant(FORMATS[path], rng)
        for _ in range(8):
            at = rng.randrange(len(source) + 1)
            stray = rng.choice("\0\f\x85\u2028\n\r\t\\\"'`$%#*_&<>{}[]():|")
            source = source[:at] + stray * rng.randrange(3) + source[at + rng.randrange(6) :]
        seen = []
        for run in read_document(source, syntax).paragraphs:
            assert list(run.offsets) == sorted(set(run.offsets))
            han = [pair for pair in zip(run.offsets, run.text, strict=True) if HAN.match(pair[1])]
            assert all(source[offset] == char for offset, char in han)
            seen += han
        assert len(seen) == len(set(seen))


@pytest.mark.parametrize("path", FORMATS)
def test_deep_nesting_does_not_raise(path):
    for opening in ("[", "{", "(", "<a>", "> ", "\\a{", "#f[", "`${"):
        runs = read_document(opening * 1500 + "正文", syntax_for(path)).paragraphs
        assert all(run.text.endswith(("正", "正文")) for run in runs)
