"""Writes Simplified text in the Traditional characters that a document prefers.

OpenCC could, but its list of words takes 44 MB, and it often picks a rare variant: 孃家, 巖石.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

from zhtypo.findings import Suspect
from zhtypo.tables.orthography import orthography, pairs_of
from zhtypo.text.script import to_simplified
from zhtypo.text.words import encodable

#: Characters on each side that show which words the new ones belong to.
_CONTEXT = 3
#: The longest word that is listed.
LONGEST = 4
_HONG_KONG = re.compile("[裏着綫衞説]")


@dataclass(frozen=True)
class Conversion:
    #: For a Simplified character, its usual form. Variants of that may follow, Hong Kong's first.
    forms: Mapping[str, str]
    #: The words that need another form than the usual one, such as 頭髮.
    words: Mapping[str, str]

    def of_text(self, simplified: str) -> str:
        import rjieba

        return "".join(map(self.of_word, rjieba.cut(simplified, False)))

    def of_word(self, word: str) -> str:
        """A listed word also holds inside a longer one, unless that is listed too."""
        chars = [self.forms.get(char, char)[0] for char in word]
        for length in range(2, min(len(word), LONGEST) + 1):
            for start in range(len(word) - length + 1):
                if listed := self.words.get(word[start : start + length]):
                    chars[start : start + length] = listed
        return "".join(chars)


@cache
def conversion() -> Conversion:
    lists = orthography()
    return Conversion(pairs_of(lists.traditional_forms), pairs_of(lists.traditional_words))


@dataclass(frozen=True)
class Speller:
    #: Enough of the document to show its habits.
    sample: str

    def spell(self, word: str, left: str = "", right: str = "") -> str:
        """`word` in Traditional characters, as it should be between `left` and `right`."""
        simplified = to_simplified(encodable(left + word + right))
        chars = list(map(self._preferred, simplified, conversion().of_text(simplified)))
        return "".join(chars[len(left) : len(left) + len(word)])

    def respell(self, suspect: Suspect, text: str) -> Suspect:
        """Converts the new characters of each replacement. The writer's own stay as they are."""
        start, end = suspect.start, suspect.end
        written = text[start:end]
        left, right = text[:start][-_CONTEXT:], text[end : end + _CONTEXT]

        def respelled(word: str) -> str:
            pairs = zip(word, self.spell(word, left, right), strict=True)
            return "".join(old if old in written else new for old, new in pairs)

        best, *others = map(respelled, suspect.replacements)
        distinct = dict.fromkeys([best, *(other for other in others if other != written)])
        return replace(suspect, replacements=tuple(distinct))

    def _preferred(self, simple: str, traditional: str) -> str:
        forms = conversion().forms.get(simple, "")
        if len(forms) < 2 or traditional not in forms:
            return traditional
        first = forms[1] if self._is_from_hong_kong else traditional
        # 著 is a character of its own too, so it says nothing of how the writer spells 着.
        return first if simple == "着" else max(first + forms, key=self.sample.count)

    @cached_property
    def _is_from_hong_kong(self) -> bool:
        return len(_HONG_KONG.findall(self.sample)) > self.sample.count("裡")
