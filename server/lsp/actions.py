"""Code actions. They are made from the stored squiggles: nothing here parses or scores."""

from collections.abc import Callable, Iterator, Sequence

from lsprotocol import types

from zhtypo.findings import MAX_REPLACEMENTS
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.diagnostics import diagnostics_of
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.fixes import Fix, apply_command, count_edits, fixes_for, safe_fixes, workspace_edit
from zhtypo.lsp.squiggles import Correction, Squiggle
from zhtypo.rules import all_rules
from zhtypo.text.edits import Edit

FIX_ALL = "source.fixAll.zhtypo"
#: VS Code asks for this once, of the first cell, and for `FIX_ALL` of each cell in turn.
FIX_NOTEBOOK = f"notebook.{FIX_ALL}"
QUICK_FIX = types.CodeActionKind.QuickFix.value

ADD_WORD = "zhtypo.addWord"
IGNORE = "zhtypo.ignore"
DISABLE_LINE = "zhtypo.disableLine"
DISABLE_RULE = "zhtypo.disableRule"
REPLACE_IN_PROJECT = "zhtypo.replaceInProject"

#: A selection can cover a whole document, and a menu cannot.
MAX_FINDINGS = 5

#: How often the project is known to call for a correction, and whether all of it is checked.
Reach = Callable[[Correction], tuple[int, bool]]


def is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Kinds nest at their dots: asking for `source` is asking for `source.fixAll.zhtypo`."""
    return not only or any(each == "" or f"{kind}.".startswith(f"{each}.") for each in only)


def squiggles_at(buffer: Buffer, where: types.Range) -> list[Squiggle]:
    """Those under the range, or failing that those that touch it."""
    start, end = buffer.snapshot.span(where)
    near = [each for each in buffer.squiggles if each.start <= end and start <= each.end]
    under = [each for each in near if each.start < max(end, start + 1) and start < each.end]
    return (under or near)[:MAX_FINDINGS]


class Actions:
    """Each has an edit or a command. For an editor that takes only commands, each has one."""

    def __init__(self, buffer: Buffer, editor: Editor) -> None:
        self._buffer = buffer
        self._editor = editor

    def quick_fixes(
        self, chosen: Sequence[Squiggle], takes_comment: bool, reach: Reach
    ) -> list[types.CodeAction]:
        actions, offered = [], set()
        for squiggle in chosen:
            fixes = list(self._replacements(squiggle, named=len(chosen) > 1))
            if squiggle.correction not in offered:
                offered.add(squiggle.correction)
                fixes += self._repeats(squiggle, reach)
            if len(chosen) == 1:
                fixes += self._dismissals(squiggle, takes_comment)
            diagnostics = diagnostics_of(
                self._buffer.snapshot, [squiggle], related=self._editor.shows_related
            )
            for action in fixes:
                action.kind, action.diagnostics = QUICK_FIX, diagnostics
            actions += fixes
        return actions

    def fix_all(self, kind: str, buffers: Sequence[Buffer]) -> list[types.CodeAction]:
        if not (fixes := safe_fixes(buffers)):
            return []
        action = self._applying(f"改正全文 {count_edits(fixes)} 处有把握的错别字", fixes)
        action.kind = kind
        return [action]

    def _replacements(self, squiggle: Squiggle, *, named: bool) -> Iterator[types.CodeAction]:
        start, end, finding = squiggle.start, squiggle.end, squiggle.finding
        wrong = finding.anchor.text
        subject = f"将“{wrong}”" if named else ""
        for rank, suggestion in enumerate(finding.suggestions[:MAX_REPLACEMENTS]):
            right = finding.replacements[rank]
            title = f"{subject}改为“{right}”" if right else f"删除“{wrong}”"
            action = self._editing(title, [Edit(start, end, suggestion)])
            action.is_preferred = rank == 0
            yield action

    def _repeats(self, squiggle: Squiggle, reach: Reach) -> Iterator[types.CodeAction]:
        if not (correction := squiggle.correction):
            return
        wrong, right = correction
        change = f"改为“{right}”" if right else f"删除“{wrong}”"
        fixes = fixes_for(correction, [self._buffer])
        if (here := count_edits(fixes)) > 1:
            yield self._applying(f"全文 {here} 处都{change}", fixes)
        known, complete = reach(correction)
        # Until the folder is checked, a fault that is repeated at all may well be in other files.
        if known > (here if complete else 1):
            title = f"整个项目 {known} 处都{change}" if complete else f"整个项目中都{change}"
            yield _command(title, REPLACE_IN_PROJECT, **self._place(squiggle))

    def _place(self, squiggle: Squiggle) -> dict[str, object]:
        buffer = self._buffer
        return {"uri": buffer.uri, "version": buffer.snapshot.version, "offset": squiggle.start}

    def _dismissals(self, squiggle: Squiggle, takes_comment: bool) -> Iterator[types.CodeAction]:
        buffer, word = self._buffer, squiggle.finding.anchor.text
        if squiggle.finding.listable:
            scopes = {"project": "项目"} if buffer.project and buffer.project.root else {}
            for scope, name in (scopes | {"user": "用户"}).items():
                title = f"将“{word}”加入{name}词表"
                yield _command(title, ADD_WORD, word=word, scope=scope, uri=buffer.uri)
        place = self._place(squiggle)
        yield _command("忽略此处", IGNORE, **place)
        if takes_comment:
            yield _command("不检查本行", DISABLE_LINE, **place)
        rule = all_rules()[squiggle.finding.rule]
        name = f"整个 {rule.id} 类" if rule.id == rule.kind else rule.id
        title = f"关闭此规则：{rule.summary}（{name}）"
        yield _command(title, DISABLE_RULE, rule=rule.id, uri=buffer.uri)

    def _editing(self, title: str, edits: Sequence[Edit]) -> types.CodeAction:
        return self._applying(title, [Fix(self._buffer.uri, self._buffer.snapshot, edits)])

    def _applying(self, title: str, fixes: Sequence[Fix]) -> types.CodeAction:
        if not self._editor.takes_literals:
            return types.CodeAction(title, command=apply_command(title, fixes))
        edit = workspace_edit(fixes, versioned=self._editor.checks_versions)
        return types.CodeAction(title, edit=edit)


def _command(title: str, name: str, **argument: object) -> types.CodeAction:
    return types.CodeAction(title, command=types.Command(title, name, arguments=[argument]))
