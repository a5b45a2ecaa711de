"""Wrapped lines are joined, and lines that stand alone are not."""

import pytest

from zhtypo.prose import MARKDOWN, PLAIN, read_document, syntax_for

PARAGRAPH = (
    "傍晚的时候我们沿着河边慢慢往回走，路过一家刚刚开门的小书店。店主正在把成箱的旧书搬到门口，"
    "见我们停下来，便招呼我们随便看看。我挑了一本讲航海的书，朋友则买下了整套地图，"
    "说是要挂在新家的墙上。"
)
ITEMS = [
    "明天上午十点在三楼开会",
    "仓库里剩下的材料只够再用两个星期，需要尽快联系供应商补货",
    "电梯正在维修",
    "她把钥匙忘在了办公室。",
    "这个月的水电费比上个月多了不少，原因还没有查清楚",
    "下雨了",
    "火车晚点了四十分钟",
    "请把窗户关好。",
]


def texts(source, syntax=PLAIN):
    return [run.text for run in read_document(source, syntax).paragraphs]


def wrap(text, width, lead=""):
    return "".join(f"{lead}{text[i : i + width]}\n" for i in range(0, len(text), width))


@pytest.mark.parametrize("width", range(12, 61, 3))
@pytest.mark.parametrize(("path", "lead"), [("a.txt", ""), ("a.md", "> "), ("a.py", "    # ")])
def test_no_sentence_is_cut_by_wrapping(path, lead, width):
    runs = texts(wrap(PARAGRAPH, width, lead), syntax_for(path))
    assert "".join(runs) == PARAGRAPH
    assert all(run.endswith("。") for run in runs)


@pytest.mark.parametrize("syntax", [PLAIN, MARKDOWN], ids=lambda syntax: syntax.name)
def test_a_sentence_a_line_gives_a_run_a_line(syntax):
    assert texts("\n".join(ITEMS), syntax) == ITEMS


@pytest.mark.parametrize(
    "lines",
    [
        ["安装指南", "下面说明怎样安装这个程序。"],
        [f"第{number}号房间的空调已经检查完毕" for number in range(1, 6)],
        ["- 先把压缩包下载到本地，再解压到任意一个有写入权限的目录", "- 然后运行脚本。"],
        ["加载数据", "库存更新"],
    ],
)
def test_titles_and_items_stay_apart(lines):
    assert texts("\n".join(lines)) == lines
    assert texts("".join(f"# {line}\n" for line in lines), syntax_for("a.py")) == lines


@pytest.mark.parametrize("source", ["如果下雨，\n就不去了", "打开浏\n览器"])
def test_a_comma_or_a_split_word_joins_short_lines(source):
    assert texts(source) == [source.replace("\n", "")]


def test_the_longest_line_of_a_list_is_not_taken_for_a_full_one():
    lines = [ITEMS[3], ITEMS[4], ITEMS[7], ITEMS[3]]
    assert texts("\n".join(lines)) == lines
