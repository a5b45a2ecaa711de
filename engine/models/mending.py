"""A sentence with the fixes of the rules that `mend`, which is what the models read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from zhtypo.findings import Suspect
from zhtypo.prose import Run
from zhtypo.rules import all_rules
from zhtypo.rules.rule import Fault, Rule
from zhtypo.text.words import encodable, word_edges


@cache
def _menders() -> list[tuple[Rule, Callable[[Run], Iterable[Fault]]]]:
    return [(rule, rule.mend) for rule in all_rules().values() if rule.mend]


@dataclass(frozen=True, slots=True)
class MendedSentence:
    text: str
    #: The range that each character of `text` has in the sentence. Empty if nothing was mended.
    origins: Sequence[tuple[int, int]] = ()
    #: At offsets into `text`, where the first replacement of each now stands.
    mends: Sequence[Suspect] = ()

    @classmethod
    def of(cls, sentence: str) -> "MendedSentence":
        run = Run.of(sentence)
        found = [rule.suspect(fault) for rule, mend in _menders() for fault in mend(run)]
        if not found:
            return cls(sentence)
        text, done, mends = "", 0, []
        origins: list[tuple[int, int]] = []
        for mend in sorted(found, key=lambda each: each.start):
            new = mend.replacements[0]
            text += sentence[done : mend.start] + new
            origins += [(at, at + 1) for at in range(done, mend.start)]
            origins += [(mend.start, mend.end)] * len(new)
            mends.append(replace(mend, start=len(text) - len(new), end=len(text)))
            done = mend.end
        origins += [(at, at + 1) for at in range(done, len(sentence))]
        return cls(text + sentence[done:], origins, mends)

    def restored(self, suspects: Sequence[Suspect]) -> Sequence[Suspect]:
        """The mends, and the suspects that were found in `text`, at offsets into the sentence."""
        if not self.mends:
            return suspects
        origins = self.origins
        return [
            replace(each, start=origins[each.start][0], end=origins[each.end - 1][1])
            for each in sorted([*self._whole_words(), *suspects], key=lambda each: each.start)
        ]

    def _whole_words(self) -> Iterator[Suspect]:
        text, covered = self.text, set()
        edges = word_edges(encodable(text))
        # A word with two mends is as doubtful as the more doubtful of them.
        for mend in sorted(self.mends, key=lambda each: each.confidence):
            start = max(edge for edge in edges | {0} if edge <= mend.start)
            end = min(edge for edge in edges | {len(text)} if edge >= mend.end)
            # An unseen character between two words is where a line may break.
            if start < end and (start, end) not in covered:
                covered.add((start, end))
                head, tail = text[start : mend.start], text[mend.end : end]
                words = tuple(head + each + tail for each in mend.replacements)
                yield replace(mend, start=start, end=end, replacements=words)
