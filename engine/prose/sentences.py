"""Splits prose into sentences."""

import re
from collections.abc import Iterator

from zhtypo.prose.run import Run
from zhtypo.text.han import has_han

#: Longer sentences are cut, so that the work for each is bounded. Nearly all real ones are shorter.
MAX_LENGTH = 120

# A full stop in ASCII ends a sentence only before a space, and so do ! and ? inside a URL.
_END = re.compile(r"(?:[。！？\r\n]|[.!?](?=\s)|(?<![!-~])[!?])[。！？!?”’」』）)]*")
_LAST_PAUSE = [re.compile(f".*{mark}", re.DOTALL) for mark in ("[；;]", "[，：,]", r"[、\s]")]


def split_sentences(run: Run) -> list[Run]:
    return [run.slice(start, end) for start, end in sentence_spans(run.text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The ranges of the sentences that have Han in them, without the space around them."""
    start = 0
    for stop in (*(match.end() for match in _END.finditer(text)), len(text)):
        while start < stop:
            end = stop if stop - start <= MAX_LENGTH else _cut(text, start)
            piece = text[start:end]
            if has_han(piece):
                yield end - len(piece.lstrip()), start + len(piece.rstrip())
            start = end


def _cut(text: str, start: int) -> int:
    """Where to end an overlong sentence: at the strongest pause that leaves enough context."""
    for pause in _LAST_PAUSE:
        if match := pause.match(text, start + MAX_LENGTH // 3, start + MAX_LENGTH):
            return match.end()
    return start + MAX_LENGTH
