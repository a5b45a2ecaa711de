"""Changes to documents, in the two forms in which an editor can be offered them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lsprotocol import types

from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.squiggles import Correction
from zhtypo.text.edits import Edit

APPLY = "zhtypo.apply"


@dataclass(frozen=True, slots=True)
class Fix:
    """Edits to one version of a document."""

    uri: str
    snapshot: Snapshot
    edits: Sequence[Edit]


@dataclass(frozen=True, slots=True)
class FileFix:
    """Edits to a file that is not open, as it is on disk."""

    uri: str
    edits: Sequence[types.TextEdit]


def fixes_for(correction: Correction, buffers: Iterable[Buffer]) -> list[Fix]:
    """Only where it is flagged: the same characters may be right elsewhere, or be code."""
    fixes = []
    for buffer in buffers:
        edits = [
            Edit(each.start, each.end, each.finding.suggestions[0])
            for each in buffer.squiggles
            if each.correction == correction
        ]
        if edits:
            fixes.append(Fix(buffer.uri, buffer.snapshot, edits))
    return fixes


def safe_fixes(buffers: Iterable[Buffer]) -> list[Fix]:
    """What `check --fix` would do. Nothing to a document until the whole of it is checked."""
    fixes = []
    for buffer in buffers:
        edits = [
            Edit(each.start, each.end, suggestion)
            for each in (buffer.squiggles if buffer.checked.is_set() else ())
            if each.finding.safe
            for suggestion in each.finding.suggestions[:1]
        ]
        if edits:
            fixes.append(Fix(buffer.uri, buffer.snapshot, edits))
    return fixes


def count_edits(fixes: Iterable[Fix | FileFix]) -> int:
    return sum(len(fix.edits) for fix in fixes)


def workspace_edit(fixes: Sequence[Fix | FileFix], *, versioned: bool) -> types.WorkspaceEdit:
    """With a version, the editor refuses the edit if the text has changed since."""
    if not versioned:
        return types.WorkspaceEdit(changes={fix.uri: _text_edits(fix) for fix in fixes})
    target = types.OptionalVersionedTextDocumentIdentifier
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(target(fix.uri, _version(fix)), _text_edits(fix))
            for fix in fixes
        ]
    )


def apply_command(title: str, fixes: Sequence[Fix]) -> types.Command:
    documents = [
        {"uri": fix.uri, "version": fix.snapshot.version, "edits": list(map(list, fix.edits))}
        for fix in fixes
    ]
    return types.Command(title, APPLY, arguments=[{"documents": documents}])


def _version(fix: Fix | FileFix) -> int | None:
    return fix.snapshot.version if isinstance(fix, Fix) else None


def _text_edits(fix: Fix | FileFix) -> Sequence[types.TextEdit]:
    if isinstance(fix, FileFix):
        return fix.edits
    ranges = fix.snapshot.ranges(edit[:2] for edit in fix.edits)
    return [types.TextEdit(where, edit.text) for where, edit in zip(ranges, fix.edits, strict=True)]
