"""Accepted findings, kept in a file that is committed with the project.

The file has one JSON object a line, so that it merges well. A reader ignores keys that it does
not know, and a writer keeps them, so later releases can add to it.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

import msgspec

from zhtypo.findings import Anchor
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.paths import ignores_case, is_remote, stamp_of
from zhtypo.system.problems import FileProblem, Problem


@dataclass(frozen=True, slots=True)
class _Entry:
    path: str
    text: str
    before: str = ""
    after: str = ""
    nth: int = 0

    @property
    def anchor(self) -> Anchor:
        return Anchor(self.text, self.before, self.after, self.nth)


@dataclass(frozen=True)
class Baseline:
    #: By each file's path from the project's root, with forward slashes.
    entries: Mapping[str, frozenset[Anchor]] = field(default_factory=dict)
    #: Whether those paths are in lower case, as the file system does not tell the cases apart.
    folded: bool = False
    #: Where the paths start.
    root: Path | None = None

    def accepts(self, name: str, anchors: Sequence[Anchor]) -> list[bool]:
        """For each of a file's anchors, whether it is accepted. An entry accepts only one."""
        entries = self.entries.get(_key(name, self.folded), frozenset())
        entries |= self._under_former_name([each for each in anchors if each not in entries])
        # An entry is spare when a twin above it has gone and its own number has changed.
        spare = Counter(entry.place for entry in entries.difference(anchors))
        verdicts = []
        for anchor in anchors:
            if anchor not in entries:
                spare[anchor.place] -= 1
            verdicts.append(anchor in entries or spare[anchor.place] >= 0)
        return verdicts

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(text for text, _, _ in self._names)

    def is_gone(self, name: str) -> bool:
        """Whether the file that has this name in the baseline is no longer there."""
        if self.root is None:
            return False
        return is_remote(self.root / name, self.root) or stamp_of(self.root / name) is None

    def _under_former_name(self, anchors: Sequence[Anchor]) -> frozenset[Anchor]:
        """The entries of a file that is gone, if these findings show that it was this one."""
        places = {each.place for each in anchors}
        shared = Counter(name for place in places for name in self._names.get(place, ()))
        for name, count in shared.most_common():
            own = {each.place for each in self.entries[name]}
            if 2 * count >= min(len(own), len(places)) and self.is_gone(name):
                return self.entries[name]
        return frozenset()

    @cached_property
    def _names(self) -> Mapping[tuple[str, str, str], list[str]]:
        names = defaultdict(list)
        for name, anchors in self.entries.items():
            for place in {each.place for each in anchors}:
                names[place].append(name)
        return names


def load_baseline(path: Path, folded: bool = False) -> tuple[Baseline, list[Problem]]:
    try:
        text = textfile.read(path).text
    except FileProblem as error:
        return Baseline(), [error.problem]
    entries: dict[str, set[Anchor]] = {}
    problems = []
    for number, line in enumerate(textfile.LINE_END.split(text), 1):
        if isinstance(entry := _parse(line), _Entry):
            entries.setdefault(_key(entry.path, folded), set()).add(entry.anchor)
        elif line.strip():
            message = tr("is not a baseline entry: {error}", error=entry)
            problems.append(Problem(f"{path}:{number}", message))
    return Baseline(
        {name: frozenset(each) for name, each in entries.items()}, folded, path.parent
    ), problems


def update_baseline(path: Path, files: Mapping[str, Iterable[Anchor]], *, replace: bool) -> None:
    """Adds the files' anchors; with `replace`, their other entries go. Raises FileProblem."""
    folded = ignores_case(path.parent)
    names = {_key(name, folded) for name in files}
    new = {
        _Entry(_portable(name), *anchor.place, anchor.nth)
        for name, anchors in files.items()
        for anchor in anchors
    }

    def change(text: str) -> str:
        lines = {entry: _line(entry) for entry in new}
        unknown = []
        for line in filter(str.strip, textfile.LINE_END.split(text)):
            entry = _parse(line)
            if not isinstance(entry, _Entry):
                unknown.append(line)
            elif entry in new or not (replace and _key(entry.path, folded) in names):
                lines[entry] = line
        end = match[0] if (match := textfile.LINE_END.search(text)) else "\n"
        return "".join(line + end for line in [*unknown, *sorted(lines.values())])

    textfile.update(path, change)


def _parse(line: str) -> _Entry | msgspec.DecodeError:
    try:
        return msgspec.json.decode(line, type=_Entry)
    except msgspec.DecodeError as error:
        return error


def _line(entry: _Entry) -> str:
    return json.dumps(
        {key: value for key, value in asdict(entry).items() if value}, ensure_ascii=False
    )


def _key(name: str, folded: bool) -> str:
    return _portable(name).lower() if folded else _portable(name)


def _portable(name: str) -> str:
    """The same on macOS, which decomposes names, and storable when a name is not UTF-8."""
    return normalize("NFC", name).encode(errors="backslashreplace").decode()
