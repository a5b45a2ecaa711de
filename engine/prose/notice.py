"""Telling the user about Chinese that was not read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.han import has_han
from engine.prose.passage import Passage, Role


@dataclass(frozen=True, slots=True)
class Notice:
    #: Where the unread part starts.
    offset: int
    english: str
    chinese: str


def notices_of(passages: Iterable[Passage]) -> Iterator[Notice]:
    for passage in passages:
        if passage.role is Role.UNCLOSED and has_han(passage.run.text):
            yield Notice(
                passage.run.strip().offsets[0],
                "this block is never closed, so the Chinese in it is not checked",
                "此处的代码块、注释或标签没有闭合，其中的中文未检查",
            )
        elif passage.role is Role.UNDECODED and passage.run.text:
            yield Notice(
                passage.run.offsets[0],
                "this text cannot be decoded as its header says, so it is not checked",
                "此处的文字无法按声明的编码解码，未检查",
            )
