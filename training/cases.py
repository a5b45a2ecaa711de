"""Runs the engine over drafts, in documents and projects of several sizes, and labels what it
suspects."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from training.drafts import Draft, Source
from training.labelled import differences
from zhtypo.decide.evidence import REACH, Evidence, Usage
from zhtypo.findings import Kind, Suspect, Suspects
from zhtypo.rules import all_rules
from zhtypo.rules.others import MOST_COMPARED, rounded
from zhtypo.tables.concordance import Concordance, utf16
from zhtypo.tables.traditional import Speller
from zhtypo.text.edits import Edit
from zhtypo.text.script import to_simplified


class Setting(NamedTuple):
    #: The characters of the document on each side of the sentence.
    reach: int
    #: Its typos, against those of a draft. A long text has mostly been read over, and a line or a
    #: paragraph that is checked by itself has not.
    typos: float
    #: The characters of the project's other files.
    project: int = 0


_PAGE, _ARTICLE = Setting(400, 0.2), Setting(1500, 0.08)
DOCUMENTS = (Setting(0, 1), Setting(150, 1), _PAGE, _ARTICLE, Setting(REACH, 0.08))
#: A file has as many typos in a project as it has alone.
PROJECTS = (
    *(_PAGE._replace(project=size) for size in (5000, 20_000, 200_000)),
    *(_ARTICLE._replace(project=size) for size in (30_000, 200_000, 1_000_000)),
)
LEFT_TYPOS = Path(__file__).parent / "left-typos.tsv"
#: The share of misspelled words that their writer always spells so: most, and known misspellings.
_HABITS, _KNOWN_HABITS = 0.15, 0.5
#: The share of those that the whole project has. Its other writers would mostly know better.
_SHARED_HABITS = 0.08
#: Nobody writes so common a word for another every time.
_TOO_COMMON = 0.45

#: A word, and how it is always spelled.
_Habit = tuple[str, str] | None


@dataclass(frozen=True, slots=True)
class Case:
    draft: Draft
    suspect: Suspect
    #: In each of DOCUMENTS and PROJECTS.
    usages: Mapping[Setting, Usage]
    is_right: bool
    #: Whether it is still there once the text is read over: it is sound, or a habit of the writer.
    is_lasting: bool


@dataclass(frozen=True, slots=True)
class _Project:
    """A stretch of a source, less the document."""

    concordance: Concordance
    stretch: range
    document: range
    habit: _Habit

    def count(self, text: str) -> int:
        if self.habit and self.habit[0] in text:
            return 0
        text = text.replace(*self.habit[::-1]) if self.habit else text
        starts = self.concordance.find(text)
        kept = (starts >= self.stretch.start) & (starts < self.stretch.stop)
        kept &= (starts < self.document.start) | (starts >= self.document.stop)
        return rounded(self.concordance.surroundings(starts[kept][:MOST_COMPARED], text))

    def size(self) -> int:
        return rounded(len(self.stretch) - len(self.document), 1)


def make_cases(drafts: Sequence[Draft], suspects: Sequence[Suspects], seed: int) -> list[Case]:
    """`suspects` are those of each draft as it was typed."""
    chance, cases = random.Random(seed), []
    for draft, found in zip(drafts, suspects, strict=True):
        for suspect, is_right in _labelled(draft, found):
            habits = _KNOWN_HABITS if suspect.signs.is_known_misspelling else _HABITS
            written, meant = draft.typed[suspect.start : suspect.end], suspect.replacements[0]
            is_habit = is_right and len(written) == len(meant) > 1 and chance.random() < habits
            is_habit &= suspect.signs.written_commonness < _TOO_COMMON
            habit = (meant, written) if is_habit else None
            shared = habit if chance.random() < _SHARED_HABITS else None
            usages = {s: _usage(draft, suspect, s, habit, shared) for s in (*DOCUMENTS, *PROJECTS)}
            is_lasting = (
                is_habit or suspect.signs.is_known_misspelling or draft.typed == draft.meant
            )
            cases.append(Case(draft, suspect, usages, is_right, is_lasting))
    return cases


def _labelled(draft: Draft, suspects: Suspects) -> Iterator[tuple[Suspect, bool]]:
    typed, meant = to_simplified(draft.typed), to_simplified(draft.meant)
    edits = differences(typed, meant)
    mended = {meant, *(edit.apply(typed) for edit in edits)}
    for suspect in suspects:
        if not all_rules()[suspect.rule].estimated:
            continue
        start, end = suspect.start, suspect.end
        if edits and not any(edit.start <= end and start <= edit.end for edit in edits):
            continue
        # Even edited text has 的 for 地 everywhere, so it cannot teach those three.
        if suspect.kind is Kind.DE:
            continue
        if not edits and f"{draft.source.name}\t{draft.typed[start:end]}" in left_typos():
            continue
        is_right = Edit(start, end, to_simplified(suspect.replacements[0])).apply(typed) in mended
        if draft.source.is_traditional:
            suspect = _speller(draft.source).respell(suspect, draft.typed)
        if suspect.replacements[0] != draft.typed[start:end]:
            # Projects do change one accepted form for another, but that mends no typo.
            yield suspect, is_right and not suspect.signs.is_accepted


def _usage(
    draft: Draft, suspect: Suspect, setting: Setting, habit: _Habit, shared: _Habit
) -> Usage:
    source, index, (reach, _, project) = draft.source, draft.index, setting
    offsets = source.offsets
    first = bisect_left(offsets, offsets[index] - reach, hi=index)
    last = bisect_left(offsets, offsets[index + 1] + reach, index + 1, len(offsets) - 1)
    sides = ["".join(source.sentences[a:b]) for a, b in ((first, index), (index + 1, last))]
    before, after = (side.replace(*habit) if habit else side for side in sides)
    others = None
    if project:
        # The concordance has a line break after each sentence.
        start, stop = offsets[first] + first, offsets[last] + last
        end = offsets[-1] + len(offsets) - 1
        stretch = range(max(start - project // 2, 0), min(stop + project // 2, end))
        others = _Project(_concordance(source), stretch, range(start, stop), shared)
    return Evidence([before, draft.typed, after], others).usage(1, suspect)


@cache
def left_typos() -> set[str]:
    """Each as its source, a tab and the word."""
    return set(LEFT_TYPOS.read_text(encoding="utf-8").splitlines())


@cache
def _concordance(source: Source) -> Concordance:
    # With one unit for each character, its places are offsets.
    text = "".join(f"{each}\n" for each in source.sentences)
    return Concordance([utf16("".join(c if c <= "\uffff" else "?" for c in text))])


@cache
def _speller(source: Source) -> Speller:
    return Speller("".join(source.sentences[:2000]))
