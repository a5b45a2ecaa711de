"""One change to a document, in code points."""

import re
from bisect import bisect_left

from zhtypo.text.edits import Edit
from zhtypo.text.han import HAN

#: What an input method shows before a word is chosen: bu'shu, or bu shu.
_PINYIN = re.compile(r"(?<![A-Za-z0-9])[a-z][a-z' ]{0,60}\Z")


class Change(Edit):
    """Replaces a range of the old text."""

    @classmethod
    def between(cls, old: str, new: str) -> "Change":
        return cls(0, len(old), new).narrowed(old)

    @property
    def new_end(self) -> int:
        return self.start + len(self.text)

    @property
    def growth(self) -> int:
        return self.new_end - self.end

    def narrowed(self, source: str) -> "Change":
        """The same change, less the text at its ends that it only rewrites as it was.

        Some editors send a whole line, or the whole document, for one keystroke.
        """
        old, new = source[self.start : self.end], self.text
        sizes = range(1, min(len(old), len(new)) + 1)
        head = bisect_left(sizes, True, key=lambda size: old[:size] != new[:size])
        sizes = sizes[: len(sizes) - head]
        tail = bisect_left(sizes, True, key=lambda size: old[-size:] != new[-size:])
        return Change(self.start + head, self.end - tail, new[head : len(new) - tail])


def ends_in_pinyin(text: str, cursor: int) -> bool:
    """Whether the letters before the cursor may be pinyin that is still being typed."""
    letters = _PINYIN.search(text, max(cursor - 64, 0), cursor)
    if not letters:
        return False
    # A Latin word that is meant to stay is usually set off by spaces.
    before = text[max(letters.start() - 1, 0) : letters.start()]
    return not before.isascii() or HAN.match(text, cursor) is not None
