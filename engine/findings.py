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


@dataclass(frozen=True, slots=True)
class Suspect:
    """A doubtful word in one sentence, with offsets into that sentence's text."""

    start: int
    end: int
    #: Best first. Each replaces the whole range and may have any length.
    replacements: tuple[str, ...]
    kind: Kind
    #: The probability that the word is wrong and the first replacement is right.
    confidence: float
    #: Whether what is written is known as a misspelling of the first replacement.
    is_known_slip: bool = False
    #: The probability that the first replacement would change a name.
    in_name: float = 0.0
    #: Whether what is written is an accepted spelling of the first replacement.
    is_accepted: bool = False
    #: Found by a rule and not by a model, so that the document's repeats do not excuse it.
    by_rule: bool = False
    #: Whether there is any sign that it lies in a name, which its owner may spell any way.
    may_be_name: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """A typo in a document, with offsets into its source. The range is never empty."""

    start: int
    end: int
    #: The source slice, with any markup or line break that falls inside it.
    text: str
    #: Best first. Each replaces `text` and keeps its markup and line breaks.
    suggestions: tuple[str, ...]
    kind: Kind
    confidence: float
    #: Whether `--fix` applies the first suggestion: it is sure, and changes no behaviour or intent.
    safe: bool = False


def times_odds(confidence: float, factor: float) -> float:
    return confidence * factor / (1 + confidence * (factor - 1))
