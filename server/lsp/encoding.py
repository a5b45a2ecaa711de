"""How an editor counts columns."""

from collections.abc import Sequence
from enum import StrEnum


class Encoding(StrEnum):
    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    @classmethod
    def choose(cls, offered: Sequence[str] | None) -> "Encoding":
        """The editor's favourite, or the protocol's default."""
        return next((cls(name) for name in offered or () if name in list(cls)), cls.UTF16)

    def width(self, text: str) -> int:
        """The length of `text` in code units."""
        if self is Encoding.UTF8:
            return len(text.encode("utf-8", "surrogatepass"))
        if self is Encoding.UTF16:
            return len(text.encode("utf-16-le", "surrogatepass")) // 2
        return len(text)

    def fit(self, text: str, units: int) -> int:
        """How many whole characters from the start of `text` fit in `units` code units."""
        low, high = 0, min(len(text), units)
        while low < high:
            middle = (low + high + 1) // 2
            width = self.width(text[low:middle])
            if width <= units:
                low, units = middle, units - width
            else:
                high = middle - 1
        return low
