"""Counts how the corpus spells its words, in each script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import rjieba

from training.corpus import Line
from zhtypo.text.script import to_simplified, to_traditional

#: Every so many Simplified lines are counted, which makes the two scripts about equal.
_STEP = 4
#: One word counts this many times at most towards a character, so that no single word decides.
_WORD_CAP = 20
#: Fewer uses than this show nothing.
ATTESTED = 3

_WORD = re.compile("[\u4e00-\u9fff]{2,}")


def is_compound(word: str) -> bool:
    """Whether it is two or more Han, and nothing else."""
    return _WORD.fullmatch(word) is not None


@dataclass(frozen=True)
class Usage:
    #: For each word in Simplified characters, how the Traditional text spells it.
    spellings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    #: The words of the Simplified text.
    simplified: Counter[str] = field(default_factory=Counter)
    #: The sources of each word: the Traditional ones for Han, and all for Latin.
    sources: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Usage":
        usage = cls()
        for number, line in enumerate(lines):
            if line.source.endswith("-hant"):
                for word, start, end in rjieba.tokenize(to_simplified(line.sentence), hmm=False):
                    usage.spellings[word][line.sentence[start:end]] += 1
                    usage.sources[word].add(line.source)
            elif number % _STEP == 0:
                words = rjieba.cut(line.sentence, False)
                usage.simplified.update(words)
                for word in filter(str.isascii, words):
                    usage.sources[word].add(line.source)
        return usage

    def spellings_of(self, word: str) -> Counter[str]:
        return self.spellings.get(word, Counter())

    def exchanges(self) -> dict[tuple[str, str], float]:
        """Where OpenCC gives one character, the share of uses that are written with another."""
        totals: Counter[str] = Counter()
        pairs: dict[tuple[str, str], float] = defaultdict(float)
        for word in filter(is_compound, self.spellings):
            spellings = self.spellings[word]
            weight = min(spellings.total(), _WORD_CAP)
            for at, given in enumerate(to_traditional(word)):
                totals[given] += weight
                for spelling, count in spellings.items():
                    if spelling[at] != given:
                        pairs[given, spelling[at]] += weight * count / spellings.total()
        return {pair: n / totals[pair[0]] for pair, n in pairs.items() if n >= ATTESTED}
