"""Answers a request for code actions, waiting for what the stored squiggles cannot tell."""

import asyncio
from collections.abc import Sequence
from functools import partial

from lsprotocol import types

from zhtypo.lsp.actions import FIX_ALL, FIX_NOTEBOOK, QUICK_FIX, Actions, is_wanted, squiggles_at
from zhtypo.lsp.buffer import Buffer
from zhtypo.lsp.fixes import count_edits, fixes_for
from zhtypo.lsp.session import Session
from zhtypo.lsp.squiggles import Correction

#: Seconds for which fixing on save may hold the save up. An editor with less patience cancels.
SAVE_PATIENCE = 5.0


async def code_actions(
    session: Session, params: types.CodeActionParams
) -> Sequence[types.CodeAction | types.Command]:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None:
        return []
    session.look_at(buffer, params.range)
    only = [getattr(kind, "value", kind) for kind in params.context.only or ()]
    snapshot, offer = buffer.snapshot, Actions(buffer, session.editor)
    whole_file = bool(only) and is_wanted(FIX_NOTEBOOK, only) and not is_wanted(FIX_ALL, only)
    kind = FIX_NOTEBOOK if whole_file else FIX_ALL
    buffers = session.whole_file(buffer.uri) if whole_file else [buffer]
    if only and is_wanted(kind, only):
        await _finish_in_time(session, buffers)

    chosen = squiggles_at(buffer, params.range)
    actions = []
    if is_wanted(QUICK_FIX, only):
        alone = len(chosen) == 1
        takes_comment = alone and await session.comments.can_offer(buffer, chosen[0].start)
        actions += offer.quick_fixes(chosen, takes_comment, partial(_reach, session, buffer))
    # Unless it is asked for by name, this would light the bulb on every line.
    if is_wanted(kind, only) and (only or chosen):
        actions += offer.fix_all(kind, buffers)
    if buffer.snapshot is not snapshot:
        return []
    if session.editor.takes_literals:
        return actions
    return [action.command for action in actions if action.command]


def _reach(session: Session, buffer: Buffer, correction: Correction) -> tuple[int, bool]:
    folder = buffer.path and session.workspace.folder_holding(buffer.path)
    if folder is None:
        return 0, False
    opened = count_edits(fixes_for(correction, session.buffers_in(folder)))
    return opened + session.listing.count(correction, folder), session.listing.is_complete


async def _finish_in_time(session: Session, buffers: Sequence[Buffer]) -> None:
    try:
        async with asyncio.timeout(SAVE_PATIENCE):
            await session.finish_now(buffers)
    except TimeoutError:
        if late := next((each for each in buffers if not each.checked.is_set()), None):
            late.tell_once("late", f"{late.name} 尚未检查完，这次没有自动修正")
