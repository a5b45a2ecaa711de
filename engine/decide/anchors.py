"""Names each finding by the words around it. Baselines store these names, so they cannot change."""

import re
from collections import Counter

from zhtypo.findings import Anchor
from zhtypo.text.words import encodable

#: Characters kept on each side: enough to tell places apart, and few enough that rewording the
#: rest of the sentence does not bring a finding back.
_CONTEXT = 4
#: How far they are looked for, across spaces.
_REACH = 120
_WORDS = re.compile(r"[^\W_]*")


class Anchors:
    """For one document's findings, in order, with those that are already accepted."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str, str]] = Counter()

    def next(self, text: str, start: int, end: int) -> Anchor:
        before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        place = (encodable(text[start:end]), _lead(before[::-1])[::-1], _lead(after))
        self._seen[place] += 1
        return Anchor(*place, self._seen[place] - 1)


def _lead(text: str) -> str:
    """The first few letters, up to any punctuation. Spaces come and go with formatters."""
    match = _WORDS.match("".join(text.split()))
    return match[0][:_CONTEXT] if match else ""
