"""Writes tracked changes and the ranges of comments into Word's XML, splitting runs for them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import datetime
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from lxml.etree import SubElement

from zhtypo.prose.office.package import Element, local, parent_of
from zhtypo.prose.office.text import AUTHOR

SPACE = "{http://www.w3.org/XML/1998/namespace}space"
#: Word sets these in the Latin font, unless the run says that they are Chinese.
_SHARED_MARKS = frozenset("“”‘’…—·")


class Point(NamedTuple):
    """A place in a `w:t`, or with no index, either side of an element."""

    node: Element
    at: int | None = None


class Splice(NamedTuple):
    """Replaces a range of a `w:t`. Either may be empty."""

    node: Element
    start: int
    end: int
    text: str


class Runs:
    def __init__(self, w: str, roots: Sequence[Element]) -> None:
        self._w = w
        taken: set[str] = set()
        for root in roots:
            taken.update(root.xpath("//@w:id", namespaces={"w": w[1:-1]}, smart_strings=False))
        self._ids = (id_ for id_ in map(str, count()) if id_ not in taken)
        # Word shows this as it stands, whatever the time zone.
        self.stamp = {w + "author": AUTHOR, w + "date": f"{datetime.now():%Y-%m-%dT%H:%M:00Z}"}
        #: For each `w:t` that was cut, the run that starts and the run that ends at each cut.
        self._from: dict[Point, Element] = {}
        self._to: dict[Point, Element] = {}
        self._twins: dict[Element, _Twin] = {}

    def new_id(self) -> str:
        return next(self._ids)

    def empty_run(self, document: Element) -> Element:
        """Somewhere for a comment to stand in a body that has no text of its own."""
        body = next(document.iterfind(self._w + "body"), document)
        paragraph = body.find(self._w + "p")
        if paragraph is None:
            body.insert(0, paragraph := body.makeelement(self._w + "p"))
        return SubElement(paragraph, self._w + "r")

    def apply(self, splices: Sequence[Splice], ranges: Sequence[tuple[str, Point, Point]]) -> None:
        """Both are in the order of the text. Working from its end moves each element once."""
        splices = [*splices, *(twin for each in splices for twin in self._in_fallback(each))]
        cuts: dict[Element, set[int]] = defaultdict(set)
        for node, start, end, _ in splices:
            cuts[node] |= {start, end}
        for node, at in (point for _, *points in ranges for point in points):
            if at is not None:
                cuts[node].add(at)
        for run in dict.fromkeys(map(parent_of, cuts)):
            self._split(run, cuts)
        for id_, first, last in reversed(ranges):
            self._range(id_, first, last)
        for splice in reversed(splices):
            self._track(splice)

    def _in_fallback(self, splice: Splice) -> Iterator[Splice]:
        """A text box is stored a second time for older programs, and the two must stay alike."""
        for choice in splice.node.iterancestors("{*}Choice"):
            if choice not in self._twins:
                self._twins[choice] = _Twin(choice, self._w)
            yield from self._twins[choice].of(splice)

    def _split(self, run: Element, cuts: Mapping[Element, set[int]]) -> None:
        """Gives each stretch between cuts a run of its own."""
        groups: list[list[Element]] = [[]]
        stretches: list[tuple[Point, Point, Element]] = []
        for child in run:
            if child in cuts:
                for start, end, part in self._cut(child, cuts[child]):
                    groups += [part], []
                    stretches.append((Point(child, start), Point(child, end), part))
            elif local(child) != "rPr":
                groups[-1].append(child)
        for child in [each for each in run if each in cuts]:
            run.remove(child)
        first, *others = filter(None, groups)
        run.extend(first)
        for group in reversed(others):
            run.addnext(new := self._like(run))
            new.extend(group)
        for left, right, part in stretches:
            self._from[left] = self._to[right] = parent_of(part)

    def _cut(self, node: Element, cuts: set[int]) -> Iterator[tuple[int, int, Element]]:
        text = node.text or ""
        for start, end in pairwise(sorted({0, *cuts, len(text)})):
            part = node.makeelement(node.tag, node.attrib)
            part.text = text[start:end]
            if (start and text[start].isspace()) or (end < len(text) and text[end - 1].isspace()):
                part.set(SPACE, "preserve")
            yield start, end, part

    def _like(self, run: Element) -> Element:
        """An empty run with the same formatting."""
        new = run.makeelement(run.tag, run.attrib)
        if len(run) and local(run[0]) == "rPr":
            new.append(formatting := deepcopy(run[0]))
            for change in formatting.iterfind(f".//*[@{self._w}id]"):
                change.set(self._w + "id", self.new_id())
        return new

    def _range(self, id_: str, first: Point, last: Point) -> None:
        w, ids = self._w, {self._w + "id": id_}
        start, end = self._from.get(first, first.node), self._to.get(last, last.node)
        start, end = (_outside_run(each) for each in (start, end))
        start.addprevious(start.makeelement(w + "commentRangeStart", ids))
        end.addnext(reference := end.makeelement(w + "r"))
        SubElement(reference, w + "commentReference", ids)
        end.addnext(end.makeelement(w + "commentRangeEnd", ids))

    def _track(self, splice: Splice) -> None:
        node, start, end, text = splice
        if start == end:
            run = self._to[Point(node, end)] if end else self._from[Point(node, 0)]
            parent = parent_of(run)
            beside = parent if local(parent) == "del" else run
        while start < end:
            run = self._from[Point(node, start)]
            run.addprevious(beside := self._change("del"))
            beside.append(run)
            run[-1].tag = self._w + "delText"
            start += len(run[-1].text or "")
        if text:
            insertion = self._change("ins")
            (beside.addnext if end else beside.addprevious)(insertion)
            insertion.append(self._inserted(run, text))
            self._lift(insertion)

    def _change(self, name: str) -> Element:
        model = next(iter(self._from.values()))
        return model.makeelement(self._w + name, {self._w + "id": self.new_id(), **self.stamp})

    def _inserted(self, like: Element, text: str) -> Element:
        w, run = self._w, self._like(like)
        for name in ("rPrChange", "ins", "del"):
            for change in run.findall(f"{w}rPr/{w}{name}"):
                parent_of(change).remove(change)
        if not _SHARED_MARKS.isdisjoint(text):
            formatting = run[0] if len(run) else SubElement(run, w + "rPr")
            if (fonts := formatting.find(w + "rFonts")) is None:
                fonts = run.makeelement(w + "rFonts")
                formatting.insert(len(formatting.findall(w + "rStyle")), fonts)
            fonts.set(w + "hint", "eastAsia")
        SubElement(run, w + "t", {SPACE: "preserve"}).text = text
        return run

    def _lift(self, insertion: Element) -> None:
        """Takes ours out of someone else's insertion, which becomes two around it."""
        outer = parent_of(insertion)
        if local(outer) != "ins":
            return
        if after := list(insertion.itersiblings()):
            outer.addnext(rest := outer.makeelement(outer.tag, outer.attrib))
            rest.set(self._w + "id", self.new_id())
            rest.extend(after)
        outer.addnext(insertion)
        if not len(outer):
            parent_of(outer).remove(outer)


def _outside_run(element: Element) -> Element:
    parent = parent_of(element)
    return parent if local(parent) == "r" else element


class _Twin:
    """The text of an `mc:Fallback`, which may be cut into other runs than its `mc:Choice`."""

    def __init__(self, choice: Element, w: str) -> None:
        fallback = parent_of(choice).find("{*}Fallback")
        ours = list(choice.iter(w + "t"))
        nodes = [] if fallback is None else [each for each in fallback.iter(w + "t") if each.text]
        is_same = "".join(_texts(ours)) == "".join(_texts(nodes))
        self._nodes = nodes if is_same else []
        self._starts = list(accumulate(map(len, _texts(self._nodes)), initial=0))
        self._offsets = dict(zip(ours, accumulate(map(len, _texts(ours)), initial=0), strict=False))

    def of(self, splice: Splice) -> Iterator[Splice]:
        if not self._nodes:
            return
        start, end = (self._offsets[splice.node] + each for each in (splice.start, splice.end))
        follows = start == end and splice.start > 0
        first = bisect_right(self._starts, start - follows) - 1
        for index in range(first, max(bisect_left(self._starts, end), first + 1)):
            base, stop = self._starts[index : index + 2]
            left, right = max(start, base), min(end, stop)
            text = splice.text[left - start : None if right == end else right - start]
            yield Splice(self._nodes[index], left - base, right - base, text)


def _texts(nodes: Sequence[Element]) -> list[str]:
    return [node.text or "" for node in nodes]
