"""Code actions. They are made from the stored squiggles: nothing here parses or scores."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from engine.edits import Edit
from engine.findings import MAX_REPLACEMENTS
from server.lsp.diagnostics import diagnostics_of
from server.lsp.document import Document
from server.lsp.review import Review
from server.lsp.squiggles import Squiggle

FIX_ALL = "source.fixAll.zhtypo"
QUICK_FIX = types.CodeActionKind.QuickFix.value

ADD_WORD = "zhtypo.addWord"
IGNORE = "zhtypo.ignore"
DISABLE_LINE = "zhtypo.disableLine"

#: A selection can cover a whole document, and a menu cannot.
MAX_FINDINGS = 5


def is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Kinds nest at their dots: asking for `source` is asking for `source.fixAll.zhtypo`."""
    return not only or any(each == "" or f"{kind}.".startswith(f"{each}.") for each in only)


def sure_edits(review: Review) -> list[Edit]:
    """What `check --fix` would do. Nothing, until the whole of this version has been checked."""
    squiggles = review.squiggles if review.checked.is_set() else ()
    return [Edit(start, end, note.suggestions[0]) for start, end, note in squiggles if note.sure]


def workspace_edit(
    uri: str, document: Document, edits: Sequence[Edit], *, versioned: bool
) -> types.WorkspaceEdit:
    """With a version, the editor refuses the edit if the text has changed since."""
    ranges = document.ranges(edit[:2] for edit in edits)
    changes = [types.TextEdit(where, edit.text) for where, edit in zip(ranges, edits, strict=True)]
    if not versioned:
        return types.WorkspaceEdit(changes={uri: changes})
    target = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, changes)])


class Actions:
    def __init__(self, review: Review, *, versioned: bool) -> None:
        self._review = review
        self._versioned = versioned

    def at(self, where: types.Range, only: Sequence[str] | None) -> list[types.CodeAction]:
        chosen = self._squiggles_at(where)
        actions = []
        if is_wanted(QUICK_FIX, only):
            for squiggle in chosen:
                fixes = list(self._replacements(squiggle, named=len(chosen) > 1))
                if len(chosen) == 1:
                    fixes += self._mutes(squiggle)
                diagnostics = diagnostics_of(self._review.document, [squiggle])
                for action in fixes:
                    action.kind, action.diagnostics = QUICK_FIX, diagnostics
                actions += fixes
        # Unless it is asked for by name, this would light the bulb on every line.
        if is_wanted(FIX_ALL, only) and (only or chosen) and (edits := sure_edits(self._review)):
            title = f"改正全文 {len(edits)} 处有把握的错别字"
            actions.append(types.CodeAction(title, FIX_ALL, edit=self._edit(edits)))
        return actions

    def _squiggles_at(self, where: types.Range) -> list[Squiggle]:
        """Those under the range, or failing that those that touch it."""
        start, end = self._review.document.span(where)
        near = [each for each in self._review.squiggles if each.start <= end and start <= each.end]
        under = [each for each in near if each.start < max(end, start + 1) and start < each.end]
        return (under or near)[:MAX_FINDINGS]

    def _replacements(self, squiggle: Squiggle, *, named: bool) -> Iterator[types.CodeAction]:
        start, end, note = squiggle
        subject = f"将“{note.anchor.text}”" if named else ""
        for rank, suggestion in enumerate(note.suggestions[:MAX_REPLACEMENTS]):
            yield types.CodeAction(
                f"{subject}改为“{note.words[rank]}”",
                is_preferred=rank == 0,
                edit=self._edit([Edit(start, end, suggestion)]),
            )
        # Only where it is flagged: the same characters may be right elsewhere, or be code.
        everywhere = [
            Edit(start, end, other.suggestions[0])
            for start, end, other in self._review.squiggles
            if other.anchor.text == note.anchor.text and other.words[0] == note.words[0]
        ]
        if len(everywhere) > 1:
            title = f"全文 {len(everywhere)} 处都改为“{note.words[0]}”"
            yield types.CodeAction(title, edit=self._edit(everywhere))

    def _mutes(self, squiggle: Squiggle) -> Iterator[types.CodeAction]:
        review, word = self._review, squiggle.note.anchor.text
        # Allowing one character would hide its misuse everywhere.
        if len(word) > 1:
            scopes = {"project": "项目"} if review.project and review.project.root else {}
            for scope, name in (scopes | {"user": "用户"}).items():
                title = f"将“{word}”加入{name}词表"
                yield _command(title, ADD_WORD, word=word, scope=scope, uri=review.uri)
        place = {"uri": review.uri, "version": review.document.version, "offset": squiggle.start}
        yield _command("忽略此处", IGNORE, **place)
        if review.syntax.has_comments:
            yield _command("不检查本行", DISABLE_LINE, **place)

    def _edit(self, edits: Sequence[Edit]) -> types.WorkspaceEdit:
        review = self._review
        return workspace_edit(review.uri, review.document, edits, versioned=self._versioned)


def _command(title: str, name: str, **argument: object) -> types.CodeAction:
    return types.CodeAction(title, command=types.Command(title, name, arguments=[argument]))
