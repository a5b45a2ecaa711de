"""Makes one correction wherever it is called for in a workspace folder, as a single edit."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path

from zhtypo.lsp.fixes import FileFix, Fix, fixes_for
from zhtypo.lsp.folders import Report
from zhtypo.lsp.session import Session
from zhtypo.lsp.squiggles import Correction
from zhtypo.lsp.sweep import Checked, Planned
from zhtypo.system.problems import Problem


@dataclass(frozen=True, slots=True)
class Plan:
    buffers: Sequence[Fix]
    files: Sequence[FileFix]
    #: Files that call for it, but that an editor might read otherwise than we do.
    left_out: Sequence[Path]
    #: Files that could not be checked, and faults in the settings.
    problems: Sequence[Problem | str]


class Outdated(Exception):
    """A file changed while the plan was made."""


async def plan(session: Session, folder: Path, correction: Correction) -> Plan | None:
    """From a fresh check, never from the listing. None if the writer cancels it.

    Apply it before awaiting anything else. Raises Outdated or SweepFailed.
    """
    found: list[Checked] = []
    problems: list[Problem | str] = []
    order = await session.folders.order()
    inner = {top: settings for top, settings in order.folders.items() if top.is_relative_to(folder)}

    def take(news: Planned | Checked) -> None:
        if isinstance(news, Checked) and (fixes := [e for e in news.fixes if e[0] == correction]):
            found.append(replace(news, fixes=fixes))

    async def search(report: Report) -> None:
        # Open files too, since one may be closed meanwhile.
        wanted = replace(order, folders=inner, containing=correction[0])
        problems.extend((await session.folders.sweep(wanted, take, report)).problems)
        await session.finish_now(session.buffers_in(folder))

    if not await session.folders.with_progress(f"在整个项目中查找“{correction[0]}”", search):
        return None
    while True:
        changed = await asyncio.to_thread(lambda: {e.path for e in found if _has_changed(e)})
        buffers = session.buffers_in(folder)
        if all(each.checked.is_set() for each in buffers):
            break
        await session.finish_now(buffers)
    opened = {each.path for each in buffers}
    if changed - opened:
        raise Outdated
    files, left_out = [], []
    for file in (each for each in found if each.path not in opened):
        edits = [edit for _, edit in file.fixes]
        if file.editable_from is None or edits[0].range.start.line < file.editable_from:
            left_out.append(file.path)
        else:
            files.append(FileFix(file.path.as_uri(), edits))
    return Plan(fixes_for(correction, buffers), files, left_out, problems)


def _has_changed(file: Checked) -> bool:
    try:
        return blake2b(file.path.read_bytes()).digest() != file.digest
    except OSError:
        return True
