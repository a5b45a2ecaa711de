"""What the checks of all buffers share, and whether a buffer is checked at all."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from zhtypo.lsp import uris
from zhtypo.lsp.buffer import Buffer, OpenFiles
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.encoding import Encoding
from zhtypo.lsp.evidence import Evidence
from zhtypo.lsp.models import Models
from zhtypo.lsp.related import Places
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.workspace import Workspace
from zhtypo.project.index import Index
from zhtypo.project.project import Project
from zhtypo.prose import Syntax, may_have_prose, syntax_for
from zhtypo.system.textfile import MAX_SIZE


@dataclass(frozen=True, slots=True)
class Services:
    editor: Editor
    scheduler: Scheduler
    workspace: Workspace
    models: Models
    evidence: Evidence
    files: OpenFiles
    #: Called when the findings may have changed, or the check has ended.
    publish: Callable[[Buffer], None]

    async def admit(self, buffer: Buffer) -> Project | None:
        """Gives the buffer its project, syntax and outlook. None if it is not to be checked."""
        source, buffer.why_unchecked = buffer.snapshot.text, None
        if 4 * len(source) >= MAX_SIZE and Encoding.UTF8.width(source) >= MAX_SIZE:
            buffer.why_unchecked = f"{buffer.name} 已达 {MAX_SIZE // 10**6} MB 的上限，不作检查"
            buffer.tell_once("size", buffer.why_unchecked)
            return None
        buffer.told.discard("size")
        if not may_have_prose(source):
            self.workspace.forget(buffer.uri)
            return None
        buffer.project = project = await self.workspace.project_for(buffer.uri)
        self.workspace.tell_problems(buffer.uri, project.problems)
        # A cell is in its own language, whatever the notebook's file is.
        name = None if uris.is_cell(buffer.uri) else str(buffer.path or buffer.name)

        def look() -> tuple[Syntax, bool, Index | None]:
            skipped = bool(buffer.path and project.skips(buffer.path))
            index = None if skipped else self.evidence.indexes.of(project, buffer.path)
            return syntax_for(name, buffer.language), skipped, index

        buffer.syntax, skipped, index = await self.scheduler.run(look, urgent=True)
        self.evidence.follow(buffer, index)
        if skipped:
            buffer.why_unchecked = (
                f"{buffer.name} 不在检查之列：它已被设置排除，或是 zhtypo 的配置或词表"
            )
        return None if skipped else project

    def places(self, buffer: Buffer) -> Places:
        def opened(path: Path) -> tuple[str, Snapshot] | None:
            other = self.files.buffer_of(path)
            return (other.uri, other.snapshot) if other else None

        return Places(buffer.uri, buffer.snapshot, opened)
