"""Answers a request for code actions, waiting for what the stored squiggles cannot tell."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from lsprotocol import types

from zhtypo.lsp.actions import FIX_ALL, FIX_NOTEBOOK, QUICK_FIX, Actions, is_wanted, squiggles_at
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.session import Session
from zhtypo.lsp.squiggles import Squiggle

#: Seconds for which fixing on save may hold the save up. An editor with less patience cancels.
SAVE_PATIENCE = 5.0
#: Seconds for which the menu of a long document waits to learn whether a line takes a comment.
_MENU_PATIENCE = 1.0
#: Characters of markup that can be read again unnoticed.
_QUICK_TO_READ = 50_000


async def code_actions(
    session: Session, params: types.CodeActionParams
) -> Sequence[types.CodeAction | types.Command]:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None:
        return []
    buffer.look_at(params.range)
    only = [getattr(kind, "value", kind) for kind in params.context.only or ()]
    document, offer = buffer.document, Actions(buffer, session.editor)
    whole_file = bool(only) and is_wanted(FIX_NOTEBOOK, only) and not is_wanted(FIX_ALL, only)
    kind = FIX_NOTEBOOK if whole_file else FIX_ALL
    buffers = session.whole_file(buffer.uri) if whole_file else [buffer]
    if only and is_wanted(kind, only):
        await _finish_in_time(buffers)

    chosen = squiggles_at(buffer, params.range)
    actions = []
    if is_wanted(QUICK_FIX, only):
        takes_comment = len(chosen) == 1 and await _takes_comment(buffer, chosen[0])
        actions += offer.quick_fixes(chosen, takes_comment)
    # Unless it is asked for by name, this would light the bulb on every line.
    if is_wanted(kind, only) and (only or chosen):
        actions += offer.fix_all(kind, buffers)
    if buffer.document is not document:
        return []
    if session.editor.takes_literals:
        return actions
    return [action.command for action in actions if action.command]


async def _finish_in_time(buffers: Sequence[Buffer]) -> None:
    try:
        async with asyncio.timeout(SAVE_PATIENCE):
            await asyncio.gather(*(buffer.finish_now() for buffer in buffers))
    except TimeoutError:
        if late := next((each for each in buffers if not each.checked.is_set()), None):
            late.tell_once("late", f"{late.name} 尚未检查完，这次没有自动修正")


async def _takes_comment(buffer: Buffer, squiggle: Squiggle) -> bool:
    if not buffer.syntax.has_comments:
        return False
    # Nearly every line of markup takes one, and the command makes sure before it writes.
    if buffer.syntax.format != "code" and len(buffer.document.text) > _QUICK_TO_READ:
        return True
    with suppress(TimeoutError):
        async with asyncio.timeout(_MENU_PATIENCE if buffer.is_long else None):
            return await buffer.disabling_comment(squiggle.start) is not None
    return False
