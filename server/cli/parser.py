"""argparse, with its own words in the user's language and Chinese wrapped by its width."""

import argparse
import re
from typing import Any

from zhtypo.system.language import catalogue, is_chinese

#: What no line break may part: a Latin word or a Chinese character, with its punctuation.
_UNIT = re.compile(r" *[（“]*(?:[!-~]+|\S)[，。；：、）”]*")


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # argparse asks gettext, for which Python ships no catalogue. Ours is zh/argparse.toml.
        vars(argparse)["_"] = _translated
        formatter = _ChineseFormatter if is_chinese() else argparse.HelpFormatter
        super().__init__(formatter_class=formatter, **options)


class _ChineseFormatter(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        from wcwidth import wcswidth

        lines = [""]
        for unit in _UNIT.findall(text):
            if lines[-1] and wcswidth(lines[-1] + unit) > width:
                lines.append(unit.lstrip())
            else:
                lines[-1] += unit
        return lines

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(text, width - len(indent)))


def _translated(message: str) -> str:
    return catalogue().get(message, message) if is_chinese() else message
