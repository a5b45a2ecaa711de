"""What `workspace/executeCommand` can do. Each command takes one object."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from engine import textfile
from engine.config import user_word_file
from engine.directives import disable_line_edit
from engine.edits import Edit
from engine.problems import FileProblem
from engine.wordlists import add_word
from server.lsp.actions import ADD_WORD, DISABLE_LINE, IGNORE, sure_edits, workspace_edit
from server.lsp.document import Document
from server.lsp.review import Review
from server.lsp.session import Session
from server.lsp.squiggles import Squiggle

_STALE = "文字已有改动，未作处理，请再试一次"


class Refusal(Exception):
    """A command cannot be carried out. The message is for the writer."""


@dataclass(frozen=True, slots=True)
class _File:
    uri: str


@dataclass(frozen=True, slots=True)
class _Place:
    uri: str
    version: int
    offset: int


@dataclass(frozen=True, slots=True)
class _List:
    scope: Literal["project", "user"]
    uri: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class _Word(_List):
    word: str


async def execute(session: Session, params: types.ExecuteCommandParams) -> object:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"No such command: {params.command}")
    command, shape = COMMANDS[params.command]
    try:
        (argument,) = msgspec.convert(params.arguments, tuple[shape])  # type: ignore[valid-type]
    except (msgspec.ValidationError, UnicodeError) as error:
        raise JsonRpcInvalidParams(f"{params.command}: {error}") from error
    try:
        return await command(session, argument)
    except (Refusal, FileProblem) as error:
        message = error.problem.in_chinese() if isinstance(error, FileProblem) else str(error)
        # Some editors drop a command's error without a word.
        session.editor.show(message, types.MessageType.Error)
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value) from error


async def _fix_all(session: Session, file: _File) -> object:
    review = _review(session, file.uri)
    review.hurry()
    while not review.checked.is_set():
        await review.checked.wait()
    edits = sure_edits(review)
    left = len(review.squiggles) - len(edits)
    if edits:
        await _apply(session, review, review.document, edits)
    return {"fixed": len(edits), "left": left}


async def _word_list(session: Session, which: _List) -> object:
    path = await _list_file(session, which)
    await asyncio.to_thread(textfile.update, path, lambda text: text or "# 每行一个不报错的词\n")
    return {"uri": path.as_uri()}


async def _add_word(session: Session, word: _Word) -> None:
    await asyncio.to_thread(add_word, await _list_file(session, word), word.word)
    session.reload()


async def _ignore(session: Session, place: _Place) -> None:
    review, squiggle = _squiggle(session, place)
    project, anchor = review.project, squiggle.note.anchor
    if review.path and project and await _is_folder(project.root):
        await asyncio.to_thread(project.accept, review.path, [anchor])
    else:
        review.ignored |= {anchor}
    session.reload()


async def _disable_line(session: Session, place: _Place) -> None:
    review, squiggle = _squiggle(session, place)
    document = review.document
    comment = await asyncio.to_thread(
        disable_line_edit, document.text, squiggle.start, review.syntax
    )
    if comment is None:
        raise Refusal("这里无法加注释，可改用“忽略此处”")
    await _apply(session, review, document, [Edit(comment.offset, comment.offset, comment.text)])


COMMANDS: dict[str, tuple[Callable[[Session, Any], Awaitable[object]], type]] = {
    "zhtypo.fixAll": (_fix_all, _File),
    "zhtypo.wordList": (_word_list, _List),
    ADD_WORD: (_add_word, _Word),
    IGNORE: (_ignore, _Place),
    DISABLE_LINE: (_disable_line, _Place),
}


def _review(session: Session, uri: str) -> Review:
    if uri not in session.reviews:
        raise Refusal("这个文档未打开，或不在检查之列")
    return session.reviews[uri]


def _squiggle(session: Session, place: _Place) -> tuple[Review, Squiggle]:
    review = _review(session, place.uri)
    squiggle = next((each for each in review.squiggles if each.start == place.offset), None)
    if squiggle is None or review.document.version != place.version:
        raise Refusal(_STALE)
    return review, squiggle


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


async def _apply(
    session: Session, review: Review, document: Document, edits: Sequence[Edit]
) -> None:
    if session.reviews.get(review.uri) is not review or review.document is not document:
        raise Refusal(_STALE)
    edit = workspace_edit(review.uri, document, edits, versioned=session.editor.checks_versions)
    params = types.ApplyWorkspaceEditParams(edit)
    # Eglot asks the writer first, and answers a no with an error.
    with suppress(JsonRpcException):
        if (await session.editor.request(types.WORKSPACE_APPLY_EDIT, params)).applied:
            return
    raise Refusal("编辑器没有接受这次修改")
