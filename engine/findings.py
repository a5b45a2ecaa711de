"""What the engine reports. All offsets are code points."""

from dataclasses import dataclass
from enum import StrEnum

#: The most that a model suggests for one word, and that an editor offers.
MAX_REPLACEMENTS = 5


class Kind(StrEnum):
    SOUND = "sound"
    SHAPE = "shape"
    DE = "de"
    EXTRA = "extra"
    MISSING = "missing"
    SWAP = "swap"
    SCRIPT = "script"
    TERM = "term"
    PUNCTUATION = "punctuation"
    NUMBER = "number"
    NUMBERING = "numbering"
    GRAMMAR = "grammar"
    CONSISTENCY = "consistency"

    @classmethod
    def of(cls, rule: str) -> "Kind":
        return cls(rule.partition("/")[0])

    @property
    def is_spelling(self) -> bool:
        return self in _SPELLING


_SPELLING = frozenset(list(Kind)[: list(Kind).index(Kind.PUNCTUATION)])


class Severity(StrEnum):
    """In increasing order."""

    HINT = "hint"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"

    def reaches(self, other: "Severity") -> bool:
        order = list(Severity)
        return order.index(self) >= order.index(other)


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that bears on a finding, such as where a name has its usual spelling."""

    #: Absolute. Empty for the document itself.
    path: str
    #: From 1, as is the column, which counts code points.
    line: int
    column: int
    #: What stands there.
    text: str


@dataclass(frozen=True, slots=True)
class Signs:
    """What a sentence shows of a model's suspect and its first replacement, for the decision."""

    #: Its probability before the decision.
    chance: float = 1.0
    #: The probability that it would change a name.
    in_name: float = 0.0
    #: Whether there is any sign that it lies in a name, which its owner may spell any way.
    may_be_name: bool = False
    #: What is written is an accepted spelling of it, or a known misspelling of it.
    is_accepted: bool = False
    is_known_misspelling: bool = False
    #: What is written passes for a word, but the dictionary calls it a mistake.
    is_rejected: bool = False
    #: How common each is as a word: from 0 for no word, to about 1.
    written_commonness: float = 0.0
    meant_commonness: float = 0.0
    #: From `models.registers`.
    classical_style: float = 0.0
    is_cantonese: bool = False
    is_listed: bool = False
    is_regional: bool = False


@dataclass(frozen=True, slots=True)
class Suspect:
    """A doubtful place in a sentence or paragraph, with offsets into its text."""

    start: int
    end: int
    #: Best first, and perhaps none. Each replaces the whole range and may have any length.
    replacements: tuple[str, ...]
    #: `kind/name`, or the kind alone for a model's suspect.
    rule: str
    #: The probability that the text is wrong and the first replacement is right.
    confidence: float
    #: What the rule has to say of this place in particular.
    detail: str = ""
    related: Related | None = None
    signs: Signs = Signs()

    @property
    def kind(self) -> Kind:
        return Kind.of(self.rule)


#: One sentence's suspects, in order.
Suspects = tuple[Suspect, ...]


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where a finding is, by its words and not by its line, markup, rule or suggestions."""

    #: As a reader sees it.
    text: str
    before: str = ""
    after: str = ""
    #: Counts from 0 among a file's findings that agree in all of the above.
    nth: int = 0

    @property
    def place(self) -> tuple[str, str, str]:
        return self.text, self.before, self.after


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault in a document, with offsets into its source. The range is never empty."""

    start: int
    end: int
    #: The source slice, with any markup or line break that falls inside it.
    text: str
    #: Best first, and perhaps none. Each replaces `text` and keeps its markup and line breaks.
    suggestions: tuple[str, ...]
    kind: Kind
    confidence: float
    #: `kind/name`, or the kind alone for a model's finding.
    rule: str
    #: What is wrong and why, in Chinese.
    message: str
    severity: Severity
    #: Whether `--fix` applies the first suggestion: it is sure, and changes no behaviour or intent.
    safe: bool
    #: The suggestions as a reader sees them, without markup or escapes.
    replacements: tuple[str, ...]
    anchor: Anchor
    #: Whether `anchor.text` is a word that a user might put in a word list.
    listable: bool
    related: Related | None = None
