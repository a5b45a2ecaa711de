"""A file once it is read."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from zhtypo.prose.notice import Notice
from zhtypo.prose.run import Run
from zhtypo.prose.syntax import Syntax
from zhtypo.text.ranges import Span


@dataclass(frozen=True, slots=True)
class Document:
    """After an edit, an editor reads only the part around it. The rest then has just `texts`."""

    source: str
    syntax: Syntax
    #: Those that have Chinese in them, in order of their first character, as are `sentences`.
    paragraphs: Sequence[Run]
    sentences: Sequence[Run]
    #: Where Chinese goes unread though the writer hardly means it to, in order.
    notices: Sequence[Notice]
    #: The text of every sentence, read or not. Those of `sentences` begin at `first`.
    texts: Sequence[str]
    first: int = 0
    #: The parts of the source that were not read.
    unread: Sequence[Span] = ()

    @property
    def indices(self) -> range:
        """The places of `sentences` in `texts`."""
        return range(self.first, self.first + len(self.sentences))

    def around(self, run: Run) -> tuple[str, str]:
        """The sentences before and after a sentence or paragraph. Empty where there is none."""
        start, stop = (
            self.first + bisect_left(self.sentences, offset, key=lambda each: each.offsets[0])
            for offset in (run.offsets[0], run.offsets[-1] + 1)
        )
        return "".join(self.texts[max(start - 1, 0) : start]), "".join(self.texts[stop : stop + 1])
