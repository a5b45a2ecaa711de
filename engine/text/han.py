"""Which characters are Chinese."""

import re

#: The ranges of a regular-expression class: 〇, the unified ideographs and their extensions.
HAN_RANGES = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN = re.compile(f"[{HAN_RANGES}]")
#: Stands for something that reads as a word but is not prose: inline code, maths, a placeholder.
OBJECT = "\ufffc"


def has_han(text: str) -> bool:
    return HAN.search(text) is not None


def count_han(text: str) -> int:
    return len(HAN.findall(text))
