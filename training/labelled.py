"""Sentences with known typos, and the edits that mend them."""

import zlib
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from zhtypo.prose.sentences import sentence_spans
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import Skeleton, skeleton_of
from zhtypo.text.words import difference

#: How much a sentence counts. SIGHAN's writers are learners, and many of their errors are unmarked.
_SETS = {
    "docs-typos": 2.0,
    "docs-typos-2": 2.0,
    "news-typos-hant": 2.0,
    "ecspell": 1.5,
    "nlpcc2023": 2.0,
    "sighan": 0.4,
}
#: The sets of typos that writers made and mended in their own work.
MENDED = ("docs-typos", "docs-typos-2", "news-typos-hant")
#: One in this many of those sentences, and of the held-out prose, is kept from the rankers.
_KEPT_BACK = 5


class Pair(NamedTuple):
    typed: str
    meant: str
    #: Where it was written, if its set says.
    repository: str


@dataclass(frozen=True, slots=True)
class Example:
    #: The labelled set or the corpus file that it comes from.
    source: str
    typed: Skeleton
    meant: Skeleton
    #: Each mends one typo.
    edits: list[Edit]
    weight: float = 1.0

    @property
    def is_labelled(self) -> bool:
        return self.source in _SETS

    def fold(self, count: int) -> int:
        """The same for all misspellings of one sentence."""
        return zlib.crc32(self.meant.text.encode()) % count

    @property
    def is_kept_back(self) -> bool:
        return self.source in MENDED and is_kept_back(self.meant.text)


def is_kept_back(skeleton: str) -> bool:
    """Whether no ranker may see this sentence, so that what learns after them meets it fresh."""
    return zlib.crc32(f"kept{skeleton}".encode()) % _KEPT_BACK == 0


def narrowed(edit: Edit, text: str) -> Edit:
    """The one way to write this change: as short, and then as late, as it can be."""
    start, end, new = difference(text[edit.start : edit.end], edit.text)
    start, end = edit.start + start, edit.start + end
    while not new and start < end < len(text) and text[start] == text[end]:
        start, end = start + 1, end + 1
    return Edit(start, end, new)


def differences(typed: str, meant: str) -> list[Edit]:
    if len(typed) != len(meant):
        changes = SequenceMatcher(None, typed, meant, autojunk=False).get_opcodes()
        edits = (Edit(a, b, meant[c:d]) for tag, a, b, c, d in changes if tag != "equal")
        return [narrowed(edit, typed) for edit in edits]
    runs = groupby(range(len(typed)), lambda i: typed[i] != meant[i])
    spans = [list(run) for differs, run in runs if differs]
    return [Edit(span[0], span[-1] + 1, meant[span[0] : span[-1] + 1]) for span in spans]


def read_examples(train: Path) -> list[Example]:
    examples: dict[str, Example] = {}
    for name, weight in _SETS.items():
        for pair in read_pairs(train / f"{name}.tsv"):
            one, other = skeleton_of(pair.typed), skeleton_of(pair.meant)
            edits = differences(one.text, other.text)
            examples.setdefault(one.text, Example(name, one, other, edits, weight))
    return list(examples.values())


def read_pairs(path: Path) -> list[Pair]:
    rows = (row.split("\t") for row in path.read_text(encoding="utf-8").rstrip("\n").split("\n"))
    return [Pair(*pair, "".join(row[3:4])) for row in rows for pair in _sentence_pairs(*row[:2])]


def _sentence_pairs(typed: str, meant: str) -> list[tuple[str, str]]:
    ones, others = ([text[a:b] for a, b in sentence_spans(text)] for text in (typed, meant))
    return list(zip(ones, others, strict=True)) if len(ones) == len(others) else []
