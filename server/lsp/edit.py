"""One change to a text, in code points."""

from bisect import bisect_left
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces the range from `start` to `end` of the old text."""

    start: int
    end: int
    text: str

    @property
    def new_end(self) -> int:
        return self.start + len(self.text)

    @property
    def growth(self) -> int:
        return self.new_end - self.end

    def apply(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]

    def narrowed(self, source: str) -> "Edit":
        """The same edit, less the text at its ends that it only rewrites as it was.

        Some editors send a whole line, or the whole document, for one keystroke.
        """
        old, new = source[self.start : self.end], self.text
        sizes = range(1, min(len(old), len(new)) + 1)
        head = bisect_left(sizes, True, key=lambda size: old[:size] != new[:size])
        sizes = sizes[: len(sizes) - head]
        tail = bisect_left(sizes, True, key=lambda size: old[-size:] != new[-size:])
        return Edit(self.start + head, self.end - tail, new[head : len(new) - tail])
