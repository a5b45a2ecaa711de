"""Simplified, Traditional and Japanese. The models read Simplified only."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from zhtypo.system.native import native_imports
from zhtypo.text.han import HAN_RANGES, count_han

if TYPE_CHECKING:
    from opencc import OpenCC

KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
QUOTED = re.compile(r'[“‘「『《〈（(【"][^“”‘’「」『』《》〈〉（）()【】"]*[”’」』》〉）)】"]')
_HIRAGANA = re.compile("[\u3041-\u3096]")
_HAN_RUN = re.compile(f"[{HAN_RANGES}]+")
#: Variants that OpenCC's Taiwan table leaves as they are, pronouns that Simplified text does not
#: tell apart, and 么, which that table would read as 幺.
_VARIANTS = dict(zip("衞敍枱粧糭衹妳牠祂么", "衛敘檯妝粽只你它他麼", strict=True))
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}]")


def traditional_lean(text: str) -> int:
    """How many more characters are Traditional only than are Simplified only."""
    han = "".join(_HAN_RUN.findall(text))
    return (len(han.encode("big5", "ignore")) - len(han.encode("gb2312", "ignore"))) // 2


def prose_lean(text: str) -> int:
    """`traditional_lean` of the writer's own words. A quotation only breaks a tie."""
    # Big5 alone has these pronouns, but writers of both scripts use them.
    text = re.sub("[妳牠祂]", "", text)
    return traditional_lean(QUOTED.sub("", text)) or traditional_lean(text)


def is_japanese(text: str) -> bool:
    """Japanese prose is over a third kana. Chinese that cites a Japanese word has far less."""
    kana = len(KANA.findall(text)) + len(_HIRAGANA.findall(text))
    return kana >= 2 and 4 * kana >= count_han(text)


def could_be_japanese(text: str) -> bool:
    han = "".join(_HAN_RUN.findall(text))
    return len(han.encode("shift_jis", "ignore")) == 2 * len(han)


def to_simplified(text: str) -> str:
    """The same length as `text`."""
    # Taiwan's variants (著 for 着) are sound Simplified characters too, so they need evidence.
    if traditional_lean(text) <= 0:
        return convert("t2s", text)
    return convert("tw2s", _VARIANT.sub(lambda match: _VARIANTS[match[0]], text))


def fold(text: str) -> str:
    """`to_simplified` for each character alone, which is far faster. 著 stays."""
    return text.translate(_FOLDED)


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = convert("t2s", chr(code).encode(errors="replace").decode())
        return self[code]


_FOLDED = _Folded()


def to_traditional(text: str) -> str:
    """The same length as `text`. Checking uses the much smaller `tables.traditional` instead."""
    return convert("s2tw", text)


def convert(config: str, text: str) -> str:
    """By one of OpenCC's configurations. The result is as long as `text`."""

    def convert_run(match: re.Match[str]) -> str:
        converted: str = converter(config).convert(match[0])
        return converted if len(converted) == len(match[0]) else match[0]

    return _HAN_RUN.sub(convert_run, text)


@cache
def converter(config: str) -> "OpenCC":
    with native_imports():
        import opencc

    # OpenCC tries a bare name in the current folder first, and that folder is the user's project.
    path = Path(opencc.__file__).parent / "clib/share/opencc" / f"{config}.json"
    return opencc.OpenCC(str(path), include_tofu_risk_dictionaries=False)
