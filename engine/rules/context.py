"""All that a rule may look at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from zhtypo.config.settings import Settings
from zhtypo.config.terms import Terms
from zhtypo.prose import Document, Run
from zhtypo.rules.others import OtherFiles
from zhtypo.tables.traditional import Speller
from zhtypo.text.script import could_be_japanese, fold, is_japanese, prose_lean

#: The script and the language are judged from this many sentences, evenly spread.
_SAMPLE = 100
#: With this share of its sentences in the other script, and two at least, a document mixes them.
_MIXED = 0.03


@dataclass(frozen=True, slots=True)
class ExpectedScript:
    traditional: bool
    #: The script was set, so that a passage in the other one is at fault too.
    strict: bool
    #: The document has many passages in the other script.
    mixed: bool


class Folded(NamedTuple):
    """Paragraphs in Simplified characters."""

    texts: Sequence[str]
    #: With line breaks between, and where each starts in that. One more start comes at the end.
    joined: str
    starts: Sequence[int]


@dataclass(frozen=True)
class Context:
    document: Document
    settings: Settings
    terms: Terms
    #: None if the document stands alone, or `project_evidence` is off.
    others: OtherFiles | None = None

    @cached_property
    def sentences(self) -> Sequence[Run]:
        """Those of the document that are Chinese, as are `paragraphs`."""
        return list(self._chinese(self.document.sentences))

    @cached_property
    def paragraphs(self) -> Sequence[Run]:
        return list(self._chinese(self.document.paragraphs))

    @cached_property
    def folded(self) -> Folded:
        texts = [fold(run.text) for run in self.paragraphs]
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        return Folded(texts, "\n".join(texts), starts)

    def is_chinese(self, text: str) -> bool:
        # A Japanese heading may have no kana at all.
        return not (is_japanese(text) or (self._is_japanese and could_be_japanese(text)))

    @cached_property
    def script(self) -> ExpectedScript | None:
        """None if it is not set, and no character shows it."""
        setting, leans = self.settings.script, list(map(prose_lean, self._sample))
        traditional = sum(leans) > 0 if setting == "auto" else setting == "traditional"
        others = sum(lean < 0 if traditional else lean > 0 for lean in leans)
        strict, mixed = setting != "auto", others >= max(2, _MIXED * len(leans))
        return ExpectedScript(traditional, strict, mixed) if strict or any(leans) else None

    def is_traditional(self, text: str) -> bool:
        """For a sentence, which the document decides for if it cannot tell itself."""
        script = self.script
        lean = 0 if script and script.strict else prose_lean(text)
        return lean > 0 if lean or not script else script.traditional

    @cached_property
    def speller(self) -> Speller:
        """Writes Traditional characters as the document does."""
        return Speller("".join(self._sample))

    def _chinese(self, runs: Sequence[Run]) -> Iterator[Run]:
        return (run for run in runs if self.is_chinese(run.text))

    @cached_property
    def _sample(self) -> Sequence[str]:
        texts = self.document.texts
        return texts[:: len(texts) // _SAMPLE + 1]

    @cached_property
    def _is_japanese(self) -> bool:
        return 2 * sum(map(is_japanese, self._sample)) > len(self._sample)
