"""Which findings are fixed unasked: those that are sure, and change no behaviour or intent."""

from dataclasses import dataclass
from functools import cached_property

from zhtypo import thresholds
from zhtypo.config.settings import ModelName
from zhtypo.decide.examples import may_be_example
from zhtypo.decide.quotations import quotations
from zhtypo.decide.references import References
from zhtypo.findings import Suspect
from zhtypo.prose import Document, Run, Use
from zhtypo.rules import all_rules
from zhtypo.text.ranges import Ranges


@dataclass(frozen=True)
class Safety:
    """For one document. It is looked through only once some finding is sure."""

    document: Document
    fix_strings: bool
    model: ModelName

    def allows(self, run: Run, suspect: Suspect) -> bool:
        start, end = suspect.start, suspect.end
        estimated = all_rules()[suspect.rule].estimated
        return (
            suspect.confidence >= (thresholds.SURE[self.model] if estimated else thresholds.CERTAIN)
            and suspect.signs.chance >= thresholds.SURE_BY_ITSELF[self.model]
            # Nothing is fixed from a partial reading, so an edit need not search the whole text.
            and not self.document.unread
            and bool(suspect.replacements)
            and run.use <= (Use.DATA if self.fix_strings else Use.PROSE)
            and not suspect.signs.may_be_name
            and run.is_intact(self.document.source, start, end, suspect.replacements[0])
            and run.offsets[start] not in self._quoted
            and not may_be_example(self.document, run, suspect)
            and not self._references.point_at(run.text)
        )

    @cached_property
    def _quoted(self) -> Ranges:
        return Ranges(quotations(self.document.source, self.document.paragraphs))

    @cached_property
    def _references(self) -> References:
        return References(self.document.source)
