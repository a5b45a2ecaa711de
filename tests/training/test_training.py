import lzma

import pytest

from training.confusable import confusable_words
from training.input_methods import InputMethods
from training.labelled import differences
from training.typos import Typist
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import skeleton_of


@pytest.mark.parametrize(
    ("typed", "meant", "edits"),
    [
        ("加入你来", "假如你来", [Edit(0, 2, "假如")]),
        ("操系统", "操作系统", [Edit(1, 1, "作")]),
        ("请打开开文件", "请打开文件", [Edit(3, 4, "")]),
        ("浏览浏览器", "浏览器", [Edit(2, 4, "")]),
        ("用 Git 管里", "用 Git 管理", [Edit(3, 4, "理")]),
    ],
)
def test_labels_are_edits_of_the_skeleton(typed, meant, edits):
    assert differences(skeleton_of(typed).text, skeleton_of(meant).text) == edits


def test_synthetic_typos_vary_and_leave_atoms_in_place():
    typist = Typist(Tables.load(data_folder()), seed=0)
    clean = skeleton_of("我们使用 Python 3 编写了一个程序，可以在 10 秒之内处理这些数据。")
    typed = [typist.mistype(clean, 3) for _ in range(200)]
    assert len({each.text for each, _ in typed}) > 120
    assert {len(each.text) - len(clean.text) for each, _ in typed} >= {-1, 0, 1, 2}
    for each, mends in typed:
        mended = each.text
        for edit in sorted(mends, reverse=True):
            mended = edit.apply(mended)
        assert mended == clean.text
        assert [(each.text[i], atom) for i, atom in each.atoms.items()] == [
            ("X", "Python 3"),
            ("0", "10"),
        ]


def test_confusable_words_are_common_read_alike_and_share_a_character():
    partners = confusable_words(Tables.load(data_folder()))
    assert "必需" in partners["必须"]
    assert "必须" in partners["必需"]
    assert "加入" not in partners.get("假如", ())
    assert "按装" not in partners.get("安装", ())


def test_input_methods_give_the_characters_with_the_same_or_the_next_keys(tmp_path):
    words = "".join(f"{character}\tx\t9\n" for character in "巴八趴他甲申")
    zhuyin = "巴\tㄅㄚ\tba\t\n八\tㄅㄚ\tba\t\n趴\tㄆㄚ\tpa\t\n他\tㄊㄚ\tta\t1\n他\tㄅㄚ\tba\t\n"
    (tmp_path / "pinyin-words.tsv.xz").write_bytes(lzma.compress(words.encode()))
    (tmp_path / "taiwan-word-counts.tsv.xz").write_bytes(lzma.compress("軟體\t7\n".encode()))
    (tmp_path / "zhuyin-chars.tsv").write_text(zhuyin, "utf-8")
    (tmp_path / "wubi86.tsv").write_text("甲\tkhk\t\n申\tjhk\t\n", "utf-8")
    offered = InputMethods.read(tmp_path)
    assert offered.zhuyin_words == {"软体": 7}
    assert offered.neighbours["巴"].keys() == {"巴", "八", "趴"}
    assert offered.neighbours["巴"]["八"] < offered.neighbours["巴"]["趴"]
    assert "申" in offered.neighbours["甲"]
