"""Which findings the baseline hides, and those that the writer ignored in an open document.

The baseline tells identical typos apart only by counting them. While a document is open we know
better, since we see each edit: an ignored finding is followed by its position.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from zhtypo.findings import Anchor
from zhtypo.lsp.change import Change
from zhtypo.lsp.squiggles import Squiggle, follow
from zhtypo.project.baseline import Baseline


@dataclass(slots=True)
class Ignored:
    """One finding that the writer has ignored."""

    #: None once an edit has replaced its text, as cutting and pasting does.
    squiggle: Squiggle | None
    #: Its entry in the baseline. None in a document with nowhere to keep one.
    entry: Anchor | None
    #: Its anchor when it was last seen, and how many findings then had the same words.
    seen: Anchor | None = None
    twins: int = 0

    def follow(self, change: Change) -> None:
        if self.squiggle:
            self.squiggle = next(iter(follow([self.squiggle], change)), None)


#: A buffer's findings, and those ignored in it. A notebook has one of these for each cell.
Part = tuple[Sequence[Squiggle], Sequence[Ignored]]


def visible(parts: Sequence[Part], baseline: Baseline, name: str) -> list[tuple[Squiggle, ...]]:
    """Each part's findings that are not ignored. `name` is the file's name in the baseline."""
    if not baseline.entries and not any(ignored for _, ignored in parts):
        return [tuple(found) for found, _ in parts]
    free, taken = _unignored(parts, baseline, name)
    anchors = [*taken, *_numbered([squiggle for found in free for squiggle in found], taken)]
    accepted = iter(baseline.accepts(name, anchors)[len(taken) :])
    return [tuple(each for each in found if not next(accepted)) for found in free]


def entry_for(squiggle: Squiggle, parts: Sequence[Part], baseline: Baseline, name: str) -> Anchor:
    """The entry that would hide this squiggle, which `visible` has just given, and no other."""
    free, taken = _unignored(parts, baseline, name)
    found = [each for part in free for each in part]
    pairs = zip(found, _numbered(found, taken), strict=True)
    return next(anchor for each, anchor in pairs if each is squiggle)


def _unignored(
    parts: Sequence[Part], baseline: Baseline, name: str
) -> tuple[list[list[Squiggle]], list[Anchor]]:
    """Each part's findings less the ignored ones, and the entries that those account for."""
    free, taken = [], []
    for found, ignored in parts:
        # Deleting its line from the baseline brings a finding back.
        live = [one for one in ignored if not one.entry or baseline.accepts(name, [one.entry])[0]]
        held = set(_locate(live, found)) if live else set()
        free.append([each for each in found if each.start not in held])
        taken += [one.entry for one in live if one.entry]
    return free, taken


def _locate(ignored: Sequence[Ignored], found: Sequence[Squiggle]) -> Iterator[int]:
    """Brings `ignored` up to date, and gives the starts of the findings that it hides."""
    anchors = dict(zip((each.start for each in found), _numbered(found, ()), strict=True))
    by_anchor = dict(zip(anchors.values(), found, strict=True))
    twins = Counter(anchor.place for anchor in anchors.values())
    for one in ignored:
        # With a twin fewer, it was mended or deleted, and another must not take its place.
        if not one.squiggle and one.seen and twins[one.seen.place] == one.twins:
            one.squiggle = by_anchor.get(one.seen)
        if one.squiggle and (anchor := anchors.get(one.squiggle.start)):
            one.seen, one.twins = anchor, twins[anchor.place]
            yield one.squiggle.start


def _numbered(squiggles: Sequence[Squiggle], taken: Sequence[Anchor]) -> Iterator[Anchor]:
    """Their anchors, counted over all of them: a finding knows only its own excerpt."""
    counters: dict[tuple[str, str, str], Iterator[int]] = {}
    skipped = set(taken)
    for squiggle in squiggles:
        anchor = squiggle.finding.anchor
        numbers = counters.setdefault(anchor.place, count())
        yield next(each for nth in numbers if (each := replace(anchor, nth=nth)) not in skipped)
