"""What is found out about a scored edit: its kind, and whether it changes a name or a variant."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from zhtypo import Kind
from zhtypo.models.suspects import find_suspects
from zhtypo.tables.likeness import resemblance
from zhtypo.text.edits import Edit
from zhtypo.text.script import to_simplified
from zhtypo.text.skeleton import skeleton_of


def suspect(marked):
    """The suspect for the one edit in `她[因→应]该去`. Only Han and marks may come before it."""
    before, old, new, after = re.split(r"[\[→\]]", marked)
    sentence, edit = before + old + after, Edit(len(before), len(before + old), to_simplified(new))
    (found,) = find_suspects(sentence, skeleton_of(sentence), {edit: 0.5})
    return found


@pytest.mark.parametrize(
    "marked",
    [
        "昨天下午，王[晓→小]峻在会上介绍了项目的进展。",
        "船长把地图交给了大副克[里→利]斯托夫。",
        "他们搬到了河南省[栾→滦]川县居住。",
        "“走吧。”顾[清→青]澜对他说。",
    ],
)
def test_a_name_may_be_spelled_any_way(marked):
    assert suspect(marked).signs.in_name > 0.6


@pytest.mark.parametrize(
    "marked",
    [
        "他在北京市海淀区食品药品[兼→监]督管理局工作。",
        "中国科学院计算[计→技]术研究所发布了报告。",
        "上海浦东发展银行股份有[现→限]公司发布了公告。",
        "王晓峻在会上介[召→绍]了项目的进展。",
        "请先[按→安]装驱动程序。",
        "[→请]先安装驱动程序。",
    ],
)
def test_ordinary_words_are_not_sheltered_in_or_beside_a_name(marked):
    assert suspect(marked).signs.in_name == 0


def test_a_famous_name_is_sheltered_less_than_an_unknown_one():
    famous, unknown = "他去年移居新加[波→坡]。", "船长把地图交给了大副克里斯[妥→拖]夫。"
    assert suspect(famous).signs.in_name < 0.8 < suspect(unknown).signs.in_name


def test_threads_share_the_tagger():
    marked = ["昨天，王[晓→小]峻来了。", "请先把这个很长的驱动程序[按→安]装好。"] * 200
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(suspect, marked)) == list(map(suspect, marked))


@pytest.mark.parametrize(
    ("marked", "accepted"),
    [
        ("还有其[它→他]办法吗？", True),
        ("还有其[他→它]办法吗？", True),
        ("还有[期→其]他办法吗？", False),
        ("他们已经[做→作]出了决定。", True),
        ("他的工[做→作]出色。", False),
        ("他想为社会[作→做]贡献。", True),
        ("他在家里[作→做]菜。", False),
        ("请输入你的[帐→账]户。", True),
        ("服务已经[布→部]署完毕。", False),
        ("手机的[幅→辐]射很小。", False),
        ("每个人都有这项权[力→利]。", False),
        ("請確認對方的身[分→份]。", True),
        ("请确认对方的身[分→份]。", False),
    ],
)
def test_accepted_forms(marked, accepted):
    assert suspect(marked).signs.is_accepted is accepted


@pytest.mark.parametrize(
    ("marked", "known"),
    [
        ("超过[阀→阈]值就会告警。", True),
        ("请[从→重]新输入密码。", True),
        ("服务已经[布→部]署完毕。", True),
        ("需要显[式→示]声明类型。", False),
        ("对象的[解→结]构赋值。", False),
        ("这是单[机→击]版本。", False),
    ],
)
def test_known_misspellings(marked, known):
    assert suspect(marked).signs.is_known_misspelling is known


@pytest.mark.parametrize(
    "text",
    [
        "我的妹妹很喜欢跳舞，他们明天一起去看演出。",
        "这些文件已经过期了，请把他们删除。",
        "那几个男生说她们下午要去打篮球。",
        "老师走进教室，它的手里拿着一本书。",
        "她俩说好了，其它的事情让他自己决定。",
        "會議結束後，牠們和妳一起回家。",
    ],
)
def test_no_pronoun_is_changed_for_another(checker, text):
    pronouns = set("他她它牠你妳")
    for each in checker.inspect([text])[0]:
        written = set(text[each.start : each.end])
        assert not (written & pronouns and (set(each.replacements[0]) - written) & pronouns)


@pytest.mark.parametrize(
    ("typed", "meant", "kind"),
    [
        ("按装", "安装", Kind.SOUND),
        ("因該", "應該", Kind.SOUND),
        ("支特", "支持", Kind.SHAPE),
        ("周未", "周末", Kind.SHAPE),
        ("收人", "收入", Kind.SHAPE),
        ("组合", "组织", None),
        ("很好", "很强", None),
    ],
)
def test_resemblance(typed, meant, kind):
    assert resemblance(typed, meant) is kind


def test_only_a_lookalike_is_of_kind_shape():
    assert suspect("这个周[未→末]我们去爬山。").kind is Kind.SHAPE
    assert suspect("联合国教科文组[合→织]公布了名单。").kind is Kind.SOUND
