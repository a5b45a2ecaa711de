"""Which findings are fixed unasked: those that are sure, and change no behaviour or intent."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine import thresholds
from engine.examples import may_be_example
from engine.findings import Kind, Suspect
from engine.prose import Run, Use
from engine.quotations import quoted_ranges
from engine.references import References


@dataclass(frozen=True)
class Safety:
    """For one document. It is looked through only once some finding is sure."""

    source: str
    sentences: Sequence[Run]
    fix_strings: bool

    def allows(self, index: int, suspect: Suspect) -> bool:
        """For a suspect of the sentence at `index`."""
        sentence, start, end = self.sentences[index], suspect.start, suspect.end
        return (
            _is_sure(suspect)
            and sentence.use <= (Use.DATA if self.fix_strings else Use.PROSE)
            and not suspect.may_be_name
            and sentence.is_intact(self.source, start, end, suspect.replacements[0])
            and not self._is_quoted(sentence.offsets[start])
            and not may_be_example(self.sentences, index, suspect)
            and not self._references.point_at(sentence.text)
        )

    def _is_quoted(self, offset: int) -> bool:
        before = bisect_right(self._quoted, offset, key=lambda span: span[0])
        return before > 0 and offset < self._quoted[before - 1][1]

    @cached_property
    def _quoted(self) -> list[tuple[int, int]]:
        return quoted_ranges(self.source, self.sentences)

    @cached_property
    def _references(self) -> References:
        return References(self.source)


def _is_sure(suspect: Suspect) -> bool:
    # A list is certain of a term with one replacement, and only guesses at the rest.
    return suspect.confidence >= (1 if suspect.kind is Kind.TERM else thresholds.SURE)
