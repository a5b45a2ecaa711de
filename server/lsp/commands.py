"""What `workspace/executeCommand` can do. Each command takes one object."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from zhtypo.config.wordlists import add_word
from zhtypo.lsp import replace
from zhtypo.lsp.actions import ADD_WORD, DISABLE_LINE, DISABLE_RULE, IGNORE, REPLACE_IN_PROJECT
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.evidence import BUSY
from zhtypo.lsp.fixes import APPLY, FileFix, Fix, count_edits, safe_fixes, workspace_edit
from zhtypo.lsp.folders import first_few
from zhtypo.lsp.ignores import Ignored
from zhtypo.lsp.session import Session
from zhtypo.lsp.squiggles import Squiggle
from zhtypo.lsp.sweep import SweepFailed
from zhtypo.project import config_edit
from zhtypo.project.layers import user_word_file
from zhtypo.rules import all_rules
from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem
from zhtypo.text.edits import Edit

_CLOSED = "这个文档未打开，或不在检查之列"
_STALE = "文字已有改动，未作处理，请再试一次"


class Refusal(Exception):
    """A command cannot be carried out. The message is for the writer."""


@dataclass(frozen=True, slots=True)
class _Nothing:
    pass


@dataclass(frozen=True, slots=True)
class _File:
    uri: str
    #: The writer did not ask, as on a save, so that an unchecked document is no news.
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class _Place:
    uri: str
    version: int
    offset: int


@dataclass(frozen=True, slots=True)
class _Edits:
    uri: str
    version: int
    edits: list[Edit]


@dataclass(frozen=True, slots=True)
class _Documents:
    documents: list[_Edits]


@dataclass(frozen=True, slots=True)
class _List:
    scope: Literal["project", "user"]
    uri: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class _Word(_List):
    word: str


@dataclass(frozen=True, slots=True)
class _Rule:
    rule: str
    uri: str | None = None


async def execute(session: Session, params: types.ExecuteCommandParams) -> object:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"No such command: {params.command}")
    command, shape = COMMANDS[params.command]
    try:
        (argument,) = msgspec.convert(params.arguments or [{}], tuple[shape])  # type: ignore[valid-type]
    except (msgspec.ValidationError, UnicodeError) as error:
        raise JsonRpcInvalidParams(f"{params.command}: {error}") from error
    try:
        return await command(session, argument)
    except (Refusal, FileProblem, SweepFailed) as error:
        message = str(error)
        if not session.editor.shows_errors:
            session.editor.show(message, types.MessageType.Error)
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value) from error


async def _fix_all(session: Session, file: _File) -> object:
    buffers = session.whole_file(file.uri)
    if not buffers and file.uri not in session.notebooks:
        raise Refusal(_CLOSED)
    await session.finish_now(buffers)
    why = next(filter(None, (buffer.why_unchecked for buffer in buffers)), None)
    if why and not file.quiet:
        raise Refusal(why)
    fixes = safe_fixes(buffers)
    left = sum(len(buffer.squiggles) for buffer in buffers) - count_edits(fixes)
    if fixes:
        await _apply(session, fixes)
    return {"fixed": count_edits(fixes), "left": left}


async def _check_workspace(session: Session, _: _Nothing) -> object:
    if not await session.workspace.settings_by_folder():
        raise Refusal("没有打开任何文件夹")
    return asdict(await session.listing.check())


async def _replace_in_project(session: Session, place: _Place) -> object:
    buffer, squiggle = _squiggle(session, place)
    folder = buffer.path and session.workspace.folder_holding(buffer.path)
    if folder is None or squiggle.correction is None:
        raise Refusal("这个文档不在任何打开的文件夹中，或此处没有修改建议")
    try:
        plan = await replace.plan(session, folder, squiggle.correction)
    except replace.Outdated as error:
        raise Refusal(_STALE) from error
    if plan is None:
        return None
    fixes: list[Fix | FileFix] = [*plan.buffers, *plan.files]
    if fixes:
        await _apply(session, fixes)
    told = f"已修改 {count_edits(fixes)} 处。"
    if plan.left_out:
        names = first_few([each.relative_to(folder).as_posix() for each in plan.left_out])
        told += (
            f"有 {len(plan.left_out)} 个文件未改（{names}）：编辑器未必能认对其编码或换行，"
            "请打开后再改。"
        )
    if plan.problems:
        told += f"有 {len(plan.problems)} 个文件或设置有问题：{first_few(plan.problems, '；')}"
    whole = not (plan.left_out or plan.problems)
    session.editor.show(told, types.MessageType.Info if whole else types.MessageType.Warning)
    return {"replaced": count_edits(fixes), "leftOut": [each.as_uri() for each in plan.left_out]}


async def _apply_offered(session: Session, offered: _Documents) -> None:
    fixes = []
    for each in offered.documents:
        snapshot = _buffer(session, each.uri).snapshot
        if snapshot.version != each.version:
            raise Refusal(_STALE)
        if not all(0 <= start <= end <= len(snapshot.text) for start, end, _ in each.edits):
            raise JsonRpcInvalidParams(f"{APPLY}: an edit lies outside the text")
        fixes.append(Fix(each.uri, snapshot, each.edits))
    await _apply(session, fixes)


async def _word_list(session: Session, which: _List) -> object:
    path = await _list_file(session, which)
    await asyncio.to_thread(textfile.update, path, lambda text: text or "# 每行一个不报错的词\n")
    return {"uri": path.as_uri()}


async def _add_word(session: Session, word: _Word) -> None:
    await asyncio.to_thread(add_word, await _list_file(session, word), word.word)
    session.reload()


async def _ignore(session: Session, place: _Place) -> None:
    buffer, squiggle = _squiggle(session, place)
    project, entry = buffer.project, session.entry_for(buffer, squiggle)
    # Noted before anything is awaited, so that it follows the edits that come meanwhile.
    ignored = Ignored(squiggle, entry)
    buffer.ignored = [*(each for each in buffer.ignored if each.entry != entry), ignored]
    if buffer.path and project and await _is_folder(project.root):
        await asyncio.to_thread(project.accept, buffer.path, [entry])
    else:
        ignored.entry = None
    session.reload()


async def _disable_line(session: Session, place: _Place) -> None:
    buffer, squiggle = _squiggle(session, place)
    snapshot = buffer.snapshot
    comment = await session.comments.place(buffer, squiggle.start)
    if comment is None:
        raise Refusal("这里无法加注释，可改用“忽略此处”")
    edit = Edit(comment.offset, comment.offset, comment.text)
    await _apply(session, [Fix(buffer.uri, snapshot, [edit])])


async def _disable_rule(session: Session, which: _Rule) -> object:
    rule = all_rules().get(which.rule)
    if rule is None:
        raise JsonRpcInvalidParams(f"No such rule: {which.rule}")
    layer = await session.workspace.layer_for(which.uri)
    if config_edit.overrides_ignoring(layer.settings, rule):
        raise Refusal(f"编辑器设置的 select 选中了 {rule.id}，它优先于配置文件，请先从那里删除")
    # A config that was made a moment ago must not be passed over.
    await session.look_at_disk(BUSY)
    project = await session.workspace.project_for(which.uri)
    path = await asyncio.to_thread(config_edit.config_file, project)
    await asyncio.to_thread(config_edit.ignore_rule, path, rule.id)
    session.reload()
    message = f"已关闭 {rule.id}。要恢复，请从 {path} 的 ignore 中删除它"
    session.editor.show(message, types.MessageType.Info)
    return {"uri": path.as_uri()}


COMMANDS: dict[str, tuple[Callable[[Session, Any], Awaitable[object]], type]] = {
    "zhtypo.fixAll": (_fix_all, _File),
    "zhtypo.checkWorkspace": (_check_workspace, _Nothing),
    REPLACE_IN_PROJECT: (_replace_in_project, _Place),
    "zhtypo.wordList": (_word_list, _List),
    APPLY: (_apply_offered, _Documents),
    ADD_WORD: (_add_word, _Word),
    IGNORE: (_ignore, _Place),
    DISABLE_LINE: (_disable_line, _Place),
    DISABLE_RULE: (_disable_rule, _Rule),
}


def _buffer(session: Session, uri: str) -> Buffer:
    if uri not in session.buffers:
        raise Refusal(_CLOSED)
    return session.buffers[uri]


def _squiggle(session: Session, place: _Place) -> tuple[Buffer, Squiggle]:
    buffer = _buffer(session, place.uri)
    squiggle = next((each for each in buffer.squiggles if each.start == place.offset), None)
    if squiggle is None or buffer.snapshot.version != place.version:
        raise Refusal(_STALE)
    return buffer, squiggle


async def _list_file(session: Session, which: _List) -> Path:
    if which.scope == "user":
        return user_word_file()
    project = await session.workspace.project_for(which.uri)
    if not await _is_folder(project.root):
        raise Refusal("当前文件不属于任何项目，可改用用户词表")
    return await asyncio.to_thread(project.word_file)


async def _is_folder(root: Path | None) -> bool:
    """A buffer's name can be any path, and we make no folder on the strength of it."""
    return root is not None and await asyncio.to_thread(os.path.isdir, root)


async def _apply(session: Session, fixes: Sequence[Fix | FileFix]) -> None:
    opened = (fix for fix in fixes if isinstance(fix, Fix))
    if any(_buffer(session, fix.uri).snapshot is not fix.snapshot for fix in opened):
        raise Refusal(_STALE)
    edit = workspace_edit(fixes, versioned=session.editor.checks_versions)
    params = types.ApplyWorkspaceEditParams(edit)
    # Eglot asks the writer first, and answers a no with an error.
    with suppress(JsonRpcException):
        if (await session.editor.request(types.WORKSPACE_APPLY_EDIT, params)).applied:
            return
    raise Refusal("编辑器没有接受这次修改")
