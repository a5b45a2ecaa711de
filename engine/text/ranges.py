"""Sets of offsets, kept as ranges."""

from bisect import bisect_left
from collections.abc import Iterable

Span = tuple[int, int]


class Ranges:
    def __init__(self, spans: Iterable[Span] = ()) -> None:
        #: Sorted, and no two touch.
        self.spans: list[Span] = []
        for start, end in sorted(spans):
            if self.spans and start <= self.spans[-1][1]:
                self.spans[-1] = (self.spans[-1][0], max(end, self.spans[-1][1]))
            else:
                self.spans.append((start, end))

    def overlap(self, start: int, end: int) -> bool:
        before = bisect_left(self.spans, (end,))
        return before > 0 and self.spans[before - 1][1] > start

    def __contains__(self, offset: int) -> bool:
        return self.overlap(offset, offset + 1)
