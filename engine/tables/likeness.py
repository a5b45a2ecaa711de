"""Whether a writer would say that two characters sound or look alike."""

from functools import lru_cache

from zhtypo.findings import Kind
from zhtypo.tables import shipped
from zhtypo.tables.arrays import Array
from zhtypo.text.script import to_simplified

#: The most keys by which two spellings can differ, and still be mistyped or misheard.
_NEAR_KEYS = 1


def looks_alike(like: dict[str, Array]) -> Array:
    """For `Alphabet.likeness`. It holds for 0.6% of random pairs of common characters."""
    parts = like["cangjie_head"] + like["cangjie_tail"]
    outline = (parts + like["corners"] >= 4) & (like["stroke_gap"] <= 1)
    alike: Array = like["same_series"] | (parts >= 3) | outline
    return alike


@lru_cache(4096)
def resemblance(typed: str, meant: str) -> Kind | None:
    """Sound or shape, for texts of one length. None if a changed character is like neither."""
    alphabet = shipped.alphabet()
    one, other = (alphabet.encode(to_simplified(text)) for text in (typed, meant))
    like = alphabet.likeness(one[one != other], other[one != other])
    looks = looks_alike(like)
    sounds = like["fuzzy_reading"] | ((like["keystrokes"] <= _NEAR_KEYS) & ~looks)
    if sounds.all():
        return Kind.SOUND
    return Kind.SHAPE if (looks | sounds).all() and looks.any() else None
