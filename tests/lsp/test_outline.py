"""Reading only the lines near an edit against reading everything again."""

import random

import pytest

from zhtypo.lsp.outline import WINDOW, Excerpt
from zhtypo.prose import MARKDOWN, PLAIN, read_document, syntax_for


def reader(syntax, sizes):
    def read(source):
        sizes.append(len(source))
        return read_document(source, syntax, True)

    return read


@pytest.mark.parametrize(
    ("syntax", "block"),
    [
        (PLAIN, "第{}项检查已经完成。"),
        (PLAIN, "第{}项检查已经完成。\r\n"),
        (
            MARKDOWN,
            "## 第{}节\n\n请先安装驱动。然后打开\n浏览器，输入地址。\n\n- 第一步\n- 第二步\n\n",
        ),
    ],
)
def test_typing_prose_gives_what_a_full_reading_gives(syntax, block):
    rng, sizes = random.Random(3), []
    read = reader(syntax, sizes)
    source = "".join(map(block.format, range(2 * WINDOW // len(block))))
    outline, quick = Excerpt.whole(source, read).outline, 0
    for _ in range(60):
        index = rng.choice([0, -1, *rng.choices(range(len(outline.texts)), k=4)])
        at = rng.choice([outline.starts[index], outline.ends[index] - 1])
        source = source[:at] + rng.choice(["字", "好。", "，", "好。\n\n新的一段。"]) + source[at:]
        sizes.clear()
        excerpt = outline.reread(source, read)
        assert max(sizes) <= WINDOW
        whole = Excerpt.whole(source, read)
        outline, sentences = whole.outline, whole.document.sentences
        if excerpt:
            quick += 1
            assert excerpt.outline == outline
            assert len(excerpt.document.sentences) < 8
            assert [(run.text, list(run.offsets)) for run in excerpt.document.sentences] == [
                (sentences[at].text, list(sentences[at].offsets)) for at in excerpt.document.indices
            ]
    assert quick > 50


@pytest.mark.parametrize(
    ("syntax", "source", "old", "new"),
    [
        (MARKDOWN, "一句。\n\n" * 5 + "中间。\n\n" + "一句。\n\n" * 5, "中间。", "```"),
        (
            syntax_for("a.py"),
            '"""\n' + "甲#一句。\n" * 5 + "中间。\n" + "甲#一句。\n" * 5 + '"""',
            "中间",
            "中",
        ),
        (PLAIN, "中间。" + "一句。\n" * WINDOW + "中间。", "中间", "中"),
    ],
    ids=["opens a fence", "within a docstring", "far apart"],
)
def test_it_gives_up_when_the_lines_alone_do_not_tell(syntax, source, old, new):
    read = reader(syntax, [])
    outline = Excerpt.whole(source, read).outline
    assert len(outline.texts) > 10
    assert outline.reread(source.replace(old, new), read) is None


@pytest.mark.parametrize(("first", "second"), [(10, 1200), (1200, 10)])
def test_an_unread_edit_elsewhere_is_passed_over(first, second):
    read, source = reader(PLAIN, []), "".join(f"第{n}项已经完成。\n" for n in range(1500))
    between = source.replace(f"第{first}项", "先改了这里。又")
    last = between.replace(f"第{second}项", "这一项")
    excerpt = Excerpt.whole(source, read).outline.reread(last, read, between)
    assert "这一项已经完成。" in [run.text for run in excerpt.document.sentences]
    seen, whole = (
        set(zip(each.texts, each.starts, each.ends, strict=True))
        for each in (excerpt.outline, Excerpt.whole(last, read).outline)
    )
    assert seen < whole and len(whole - seen) <= 3
