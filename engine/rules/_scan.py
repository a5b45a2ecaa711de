"""Looks through a document's prose with patterns that are written in Simplified characters."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from zhtypo import thresholds
from zhtypo.prose import Run, Use
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault
from zhtypo.text.patterns import Patterns
from zhtypo.text.words import word_edges

#: A `Rule.precedence` below any model's finding, so that a typo in the same place is still shown.
BELOW_SPELLING = 0.0
#: How far to look on each side of a match, which bounds the work for it.
_REACH = 60
#: Enough to tell where the words are.
_WORD_REACH = 8
_SENTENCE_END = re.compile("[。！？；!?;]")


@dataclass(frozen=True, slots=True)
class Hit:
    run: Run
    #: In the folded text of `run`.
    match: re.Match[str]

    def __getitem__(self, group: int | str) -> str:
        """Folded, and empty for a group that took no part."""
        return self.match[group] or ""

    @property
    def start(self) -> int:
        return self.match.start()

    def written(self, group: int | str = 0) -> str:
        return self.run.text[slice(*self.match.span(group))]

    @property
    def before(self) -> str:
        """The rest of the sentence, folded, as is `after`."""
        start = self.match.start()
        return _SENTENCE_END.split(self.match.string[max(start - _REACH, 0) : start])[-1]

    @property
    def after(self) -> str:
        end = self.match.end()
        return _SENTENCE_END.split(self.match.string[end : end + _REACH])[0]

    @property
    def sentence(self) -> str:
        return self.before + self[0] + self.after

    def fault(
        self,
        group: int | str = 0,
        *replacements: str,
        detail: str = "",
        confidence: float = thresholds.LIKELY,
    ) -> Fault:
        return Fault(self.run, *self.match.span(group), replacements, confidence, detail)


def prose(context: Context) -> list[tuple[Run, str]]:
    """The paragraphs that are written for people, each with its folded text."""
    pairs = zip(context.paragraphs, context.folded.texts, strict=True)
    return [(run, text) for run, text in pairs if _is_prose(context, run)]


def scan(context: Context, cues: str, pattern: str) -> Iterator[Hit]:
    """The matches of a verbose pattern, in the paragraphs that have one of the `cues`.

    Those are strings with spaces between. Without one, the pattern is not even compiled.
    """
    texts, joined, starts = context.folded
    cued = set()
    for cue in cues.split():
        at = joined.find(cue)
        while at >= 0:
            following = bisect_right(starts, at)
            cued.add(following - 1)
            at = joined.find(cue, starts[following])
    for index in sorted(cued):
        if _is_prose(context, run := context.paragraphs[index]):
            yield from (Hit(run, match) for match in _compiled(pattern).finditer(texts[index]))


def tagged(text: str, offset: int = 0) -> list[tuple[int, str, str]]:
    """The words of a folded text, each with its start and jieba's part of speech."""
    import rjieba

    words = rjieba.tag(text, False)
    starts = accumulate((len(word) for word, _ in words), initial=offset)
    return [(start, word, tag) for start, (word, tag) in zip(starts, words, strict=False)]


def whole_words(context: Context, patterns: Patterns) -> Iterator[tuple[Run, int, int]]:
    """Where a folded pattern is a word of the prose. Of overlaps, the first and longest."""
    texts, joined, starts = context.folded
    done = 0
    for first, last in sorted(patterns.find(joined), key=lambda span: (span[0], -span[1])):
        index = bisect_right(starts, first) - 1
        run, start, end = context.paragraphs[index], first - starts[index], last - starts[index]
        left = max(start - _WORD_REACH, 0)
        if first >= done and _is_prose(context, run):
            edges = word_edges(texts[index][left : end + _WORD_REACH])
            if {start - left, end - left} <= edges:
                done = last
                yield run, start, end


def is_traditional(context: Context, run: Run, at: int) -> bool:
    return context.is_traditional(run.text[max(at - _REACH, 0) : at + _REACH])


def in_script(context: Context, run: Run, simplified: str, at: int = 0) -> str:
    """A replacement, in the script of the place where it goes."""
    return context.speller.spell(simplified) if is_traditional(context, run, at) else simplified


def _is_prose(context: Context, run: Run) -> bool:
    """A comment in a document's code sample belongs to the code."""
    return run.use is Use.PROSE and not (context.document.syntax.is_prose and run.is_comment)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE)
