"""What a rule is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import NamedTuple

from zhtypo import thresholds
from zhtypo.config.settings import Settings
from zhtypo.findings import Kind, Related, Severity, Suspect
from zhtypo.prose import Document, Run
from zhtypo.rules.context import Context


class Fault(NamedTuple):
    """What a rule finds, at offsets into `run.text`. The range must not be empty."""

    run: Run
    start: int
    end: int
    replacements: tuple[str, ...] = ()
    #: Give `thresholds.CERTAIN` only for a mechanical fix, which `--fix` may then apply.
    confidence: float = thresholds.LIKELY
    #: Fills `{detail}` in the message.
    detail: str = ""
    related: Related | None = None


class Measured(NamedTuple):
    """A rule's record on the corpus, by the method in docs/proofreading.md."""

    hits_per_million: float
    #: Of a sample of its hits, model-labelled.
    right: int
    sampled: int


@dataclass(frozen=True, eq=False)
class Rule:
    #: `kind/name`. The models' own findings have the kind alone.
    id: str
    #: One line of Chinese, for lists of rules.
    summary: str
    _: KW_ONLY
    #: Chinese, with `{wrong}`, `{right}` and `{detail}`; or made from the first two.
    message: str | Callable[[str, str], str]
    #: Its tests and its documentation. Each finding is marked `[wrong→right]`, or `[wrong→?]`.
    wrong: tuple[str, ...]
    sound: tuple[str, ...]
    #: The settings that the examples need.
    example_settings: Mapping[str, object] = field(default_factory=dict)
    measured: Measured | None = None

    #: Looks through a document.
    find: Callable[[Context], Iterable[Fault]] | None = None
    #: Or looks at one sentence and nothing else. Its fixes are made before a model reads that.
    mend: Callable[[Run], Iterable[Fault]] | None = None

    #: None for a warning when it is confident, and information when not.
    severity: Severity | None = None
    #: Whether it is off until a setting names it by its id.
    optional: bool = False
    #: Whether its confidence is an estimate, which evidence changes and `sensitivity` cuts off.
    estimated: bool = False
    #: Of findings that overlap, the highest stays. Estimates compete with their confidence.
    precedence: float = thresholds.CONFIDENT
    #: Whether a word list is a sensible answer to one of its findings.
    listable: bool = False
    #: Whether it must see every paragraph. It then skips a document that is read in part.
    needs_whole: bool = False
    #: Whether text that is still being typed looks like its fault, as an open bracket does.
    waits_for_typing: bool = False

    @cached_property
    def kind(self) -> Kind:
        return Kind.of(self.id)

    def suspect(self, fault: Fault) -> Suspect:
        _, start, end, replacements, confidence, detail, related = fault
        return Suspect(start, end, replacements, self.id, confidence, detail, related)

    def explain(self, wrong: str, suspect: Suspect) -> str:
        right = next(iter(suspect.replacements), "")
        if isinstance(self.message, str):
            return self.message.format(wrong=wrong, right=right, detail=suspect.detail)
        return self.message(wrong, right)

    def is_on(self, settings: Settings) -> bool:
        """What is said of the rule counts before what is said of its kind."""
        if self.id in settings.ignore or self.id in settings.select:
            return self.id not in settings.ignore
        if self.kind in settings.ignore or (settings.select and self.kind not in settings.select):
            return False
        if self.id in settings.severity:
            return settings.severity[self.id] != "off"
        return not self.optional and (
            bool(settings.select) or settings.severity.get(self.kind) != "off"
        )

    def applies_to(self, document: Document, settings: Settings) -> bool:
        """In source code and data only the spelling kinds are on, unless a setting names more."""
        if not self.is_on(settings) or (self.needs_whole and document.unread):
            return False
        return (
            document.syntax.is_prose
            or self.kind.is_spelling
            or not {self.id, self.kind}.isdisjoint([*settings.select, *settings.severity])
        )

    def severity_at(self, confidence: float, settings: Settings) -> Severity:
        level = settings.severity.get(self.id) or settings.severity.get(self.kind, "off")
        if level != "off":
            return Severity(level)
        by_confidence = Severity.WARNING if confidence >= thresholds.CONFIDENT else Severity.INFO
        return self.severity or by_confidence
