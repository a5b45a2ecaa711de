"""Telling the user about Chinese that was not read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from zhtypo.prose.passage import Passage, Role
from zhtypo.system.language import tr
from zhtypo.text.han import has_han


@dataclass(frozen=True, slots=True)
class Notice:
    #: Where the unread part starts.
    offset: int
    #: UNCLOSED or UNDECODED.
    cause: Role

    @property
    def message(self) -> str:
        if self.cause is Role.UNCLOSED:
            return tr("this block is never closed, so the Chinese in it is not checked")
        return tr("this text cannot be decoded as its header says, so it is not checked")


def notices_of(passages: Iterable[Passage]) -> Iterator[Notice]:
    for passage in passages:
        if passage.role is Role.UNCLOSED and has_han(passage.run.text):
            yield Notice(passage.run.strip().offsets[0], passage.role)
        elif passage.role is Role.UNDECODED and passage.run.text:
            yield Notice(passage.run.offsets[0], passage.role)
