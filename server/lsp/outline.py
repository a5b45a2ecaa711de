"""Where a document's sentences are, and a quick way to find them again after an edit."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from zhtypo.lsp.change import Change
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.prose import Document, Run
from zhtypo.rules import all_rules
from zhtypo.text.ranges import Span

#: The most characters that `reread` parses. A document no longer than this is read whole.
WINDOW = 6000

_BLANK_LINE = re.compile(r"\r?\n")

Read = Callable[[str], Document]


@dataclass(frozen=True, slots=True)
class Outline:
    source: str
    #: Each sentence's text and source range, in order of `starts`.
    texts: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, source: str, sentences: Sequence[Run]) -> "Outline":
        """`sentences` must be in order of their first character."""
        texts = [sentence.text for sentence in sentences]
        starts = [sentence.offsets[0] for sentence in sentences]
        return cls(source, texts, starts, [sentence.offsets[-1] + 1 for sentence in sentences])

    def span(self, index: int) -> Span:
        return self.starts[index], self.ends[index]

    def reread(self, source: str, read: Read, since: str | None = None) -> "Excerpt | None":
        """Reads only the lines around what has changed. None if that cannot be trusted.

        Lines out of context may parse differently, so an untouched sentence on each side must come
        out as it did before. That is good evidence but no proof: a full reading has to follow.

        `since` is a version in between. What changed before it is left for that reading.
        """
        if since is not None and since is not self.source:
            return self._skipping_to(since).reread(source, read)
        change = Change.between(self.source, source)
        count, growth = len(self.texts), change.growth
        # The sentences next to the change may merge with it. Those beyond them are the witnesses.
        left = bisect_left(self.starts, change.start) - 2
        right = bisect_left(self.starts, change.end) + 1
        start = _block_start(source, self.starts[left]) if left >= 0 else 0
        end = _line_end(source, self.ends[right] + growth) if right < count else len(source)
        # The paragraph at an edge may go on beyond it. A line more often makes that another one.
        cut_before = start > 0 and not source.endswith(("\n\n", "\n\r\n"), 0, start)
        cut_after = end < len(source) and not _BLANK_LINE.match(source, end)
        wider = (
            _line_start(source, start - 1) if cut_before else start,
            _line_end(source, end) if cut_after else end,
        )
        if wider[1] - wider[0] <= WINDOW:
            start, end = wider
        if end - start > WINDOW:
            return None

        window = Run.of(source).slice(start, end)
        part = read(window.text)
        runs = [sentence.within(window) for sentence in part.sentences]
        seen = Outline.of(source, runs)
        first = seen._find(self.texts[left], self.starts[left]) if left >= 0 else -1
        last = seen._find(self.texts[right], self.starts[right] + growth) if right < count else None
        if first is None or (last is None and right < count):
            return None

        new, kept = slice(first + 1, last), max(left + 1, 0)
        outline = self._spliced(kept, Outline.of(source, runs[new]), right)
        before = (0, self.ends[left] if left >= 0 else 0)
        after = (self.starts[right] + growth if right < count else len(source), len(source))
        paragraphs = [each.within(window) for each in part.paragraphs]
        document = Document(
            source, part.syntax, paragraphs, runs[new], (), outline.texts, kept, (before, after)
        )
        cut = [*paragraphs[:cut_before], *paragraphs[len(paragraphs) - cut_after :]]
        return Excerpt(outline, document, [(run.offsets[0], run.offsets[-1] + 1) for run in cut])

    def _skipping_to(self, source: str) -> "Outline":
        """Without the sentences that have changed."""
        change = Change.between(self.source, source)
        kept, right = (bisect_left(self.starts, at) for at in (change.start, change.end))
        return self._spliced(max(kept - 1, 0), Outline.of(source, ()), right)

    def _spliced(self, kept: int, new: "Outline", right: int) -> "Outline":
        growth = len(new.source) - len(self.source)
        return Outline(
            new.source,
            [*self.texts[:kept], *new.texts, *self.texts[right:]],
            [*self.starts[:kept], *new.starts, *[at + growth for at in self.starts[right:]]],
            [*self.ends[:kept], *new.ends, *[at + growth for at in self.ends[right:]]],
        )

    def _find(self, text: str, start: int) -> int | None:
        index = bisect_left(self.starts, start)
        found = index < len(self.texts) and (self.texts[index], self.starts[index]) == (text, start)
        return index if found else None


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The sentences of a document that have just been read: all of them, or those near an edit."""

    outline: Outline
    document: Document
    #: The paragraphs of which a part may be missing.
    cut: Sequence[Span] = ()

    @classmethod
    def whole(cls, source: str, read: Read) -> "Excerpt":
        document = read(source)
        return cls(Outline.of(source, document.sentences), document)

    def can_judge(self, squiggle: Squiggle) -> bool:
        """Whether its rule has seen enough here to say that it is a fault, or is none."""
        if not self.document.unread:
            return True
        rule = all_rules()[squiggle.finding.rule]
        # What closes a bracket or a quotation may be any way off.
        if rule.needs_whole or rule.waits_for_typing:
            return False
        return rule.kind.is_spelling or not any(
            start <= squiggle.start < end for start, end in self.cut
        )


def _block_start(source: str, offset: int) -> int:
    """A table's rows need its head. Failing a blank line nearby, a line start, or `offset`."""
    reach = max(offset - WINDOW // 2, 0)
    for border in ("\n\n", "\n\r\n", "\n"):
        if (found := source.rfind(border, reach, offset)) >= 0:
            return found + len(border)
    return offset if reach else 0


def _line_start(source: str, offset: int) -> int:
    reach = max(offset - WINDOW // 6, 0)
    return source.rfind("\n", reach, offset) + 1 or reach


def _line_end(source: str, offset: int) -> int:
    reach = min(offset + WINDOW // 6, len(source))
    return source.find("\n", offset, reach) + 1 or reach
