"""Where a finding's related place is, as an editor counts. It may read the disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lsprotocol import types

from zhtypo.findings import Finding, Related
from zhtypo.lsp.encoding import Encoding
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.system import textfile
from zhtypo.system.paths import stamp_of
from zhtypo.system.problems import FileProblem


@dataclass(frozen=True, slots=True)
class Places:
    #: The document that the findings are in.
    uri: str
    snapshot: Snapshot
    #: Gives the URI and text of a file, if it is open.
    opened: Callable[[Path], tuple[str, Snapshot] | None] = lambda _: None

    def squiggles(self, findings: Sequence[Finding]) -> list[Squiggle]:
        places = {each.related for each in findings if each.related}
        found = {each: self._locate(each) for each in places}
        return [
            Squiggle(each.start, each.end, each, found[each.related] if each.related else None)
            for each in findings
        ]

    def _locate(self, related: Related) -> types.Location | None:
        if not related.path:
            return _within(self.uri, self.snapshot, related)
        if opened := self.opened(path := Path(related.path)):
            return _within(*opened, related)
        return _on_disk(related, stamp_of(path), self.snapshot.encoding)


@lru_cache(1024)
def _on_disk(related: Related, _stamp: object, encoding: Encoding) -> types.Location | None:
    path = Path(related.path)
    try:
        return _within(path.as_uri(), Snapshot.of(textfile.read(path).text, 0, encoding), related)
    except FileProblem:
        return None


def _within(uri: str, snapshot: Snapshot, related: Related) -> types.Location | None:
    if related.line > len(snapshot.line_starts):
        return None
    start = min(snapshot.line_starts[related.line - 1] + related.column - 1, len(snapshot.text))
    # Markup may lie within the word.
    end = start + len(related.text) * snapshot.text.startswith(related.text, start)
    return types.Location(uri, *snapshot.ranges([(start, end)]))
