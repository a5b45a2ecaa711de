"""Which edits may be proposed at all."""

import numpy as np
import pytest

from zhtypo.models.candidates import Candidates, edit_keys
from zhtypo.models.sheet import Sheet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.language_model import MARGIN
from zhtypo.tables.tables import Tables
from zhtypo.text.skeleton import skeleton_of


@pytest.mark.parametrize(
    ("before", "old", "new", "after", "allowed"),
    [
        ("向", "左", "右", "移动", False),
        ("向", "左", "佐", "移动", True),
        ("告诉", "他", "她", "", False),
        ("共", "三", "四", "个", False),
        ("打", "开", "", "开文件", False),
        ("打开", "开", "", "文件", True),
        ("咱们商量", "商量", "", "这件事", False),
        ("选择显示", "显示", "", "哪个轴", True),
        ("排着一扇", "扇", "", "门", False),
        ("嗯，对", "对", "", "，就是它", False),
        ("这是对", "对", "", "的", True),
        ("过了许多", "许多", "", "年", False),
        ("A", "的", "", "B", False),
        ("用", "A", "它", "吧", False),
    ],
)
def test_allowed(before, old, new, after, allowed):
    tables = Tables.load(data_folder())
    sheet = Sheet([skeleton_of(before + old + after)], tables)
    keys = edit_keys(np.array([MARGIN + len(before)]), len(old), *tables.alphabet.encode(new))
    assert len(Candidates.of(sheet, [keys])) == allowed
