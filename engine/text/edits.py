"""A proposed change to a skeleton."""

from typing import NamedTuple


class Edit(NamedTuple):
    """Replaces a range with text of any length. Either may be empty."""

    start: int
    end: int
    text: str

    def apply(self, sentence: str) -> str:
        return sentence[: self.start] + self.text + sentence[self.end :]

    @property
    def keeps_length(self) -> bool:
        return len(self.text) == self.end - self.start
