"""Everything that the user has said about a file: settings, word lists and the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from zhtypo.checker import Checker
from zhtypo.config.settings import ModelName, Settings
from zhtypo.config.terms import Terms
from zhtypo.findings import Anchor, Finding
from zhtypo.project.baseline import Baseline, update_baseline
from zhtypo.project.globs import Globs
from zhtypo.project.layers import CONFIG_NAMES
from zhtypo.project.scope import Scope, folder_scope
from zhtypo.prose import syntax_for
from zhtypo.system.language import tr
from zhtypo.system.paths import absolute, is_remote, real, stamp_of
from zhtypo.system.problems import FileProblem, Problem

WORDS_NAME = ".zhtypo-words.txt"
BASELINE_NAME = ".zhtypo-baseline.jsonl"
_OWN_NAMES = {*CONFIG_NAMES[:2], WORDS_NAME, BASELINE_NAME}


@dataclass(frozen=True, eq=False)
class Project:
    """A snapshot. Files with the same rules get the same object."""

    #: None for an unsaved buffer outside any workspace.
    root: Path | None
    settings: Settings
    terms: Terms
    baseline: Baseline
    #: Each was skipped, and the rest still applies.
    problems: tuple[Problem, ...]
    #: The config files and lists that were read.
    files: frozenset[Path]
    globs: Globs
    #: The word lists that the project's config names.
    declared_word_files: tuple[str, ...]
    #: The project's config file, if it has one: the nearest, or the one that was named.
    config: Path | None
    #: Its files, if something marks the root. Otherwise only the patterns count: see `scope_of`.
    scope: Scope

    def scope_of(self, path: Path) -> Scope | None:
        """The files that one is compared with. None if it stands alone."""
        if not self.settings.project_evidence:
            return None
        if self.scope.is_marked:
            return self.scope
        if (folder := absolute(path).parent) not in self._folder_scopes:
            self._folder_scopes[folder] = folder_scope(folder, self.scope)
        return self._folder_scopes[folder]

    def checker(self, model: ModelName | None = None) -> Checker:
        return Checker(self.settings, self.terms, model=model)

    def skips(self, path: Path) -> bool:
        """Whether a file is excluded, or is one of our own lists or config files."""
        path = absolute(path)
        # The patterns speak of the project's files, and a commit message is none of them.
        return self.owns(path) or (
            self.globs.skips(path) and syntax_for(path.name).name != "git-commit"
        )

    def owns(self, path: Path) -> bool:
        own = self._real_files.get(path.name.lower())
        return path.name in _OWN_NAMES or (own is not None and real(path) in own)

    def word_file(self) -> Path:
        """Where "add to the project's list" writes. Raises FileProblem."""
        for path in map(Path, self.declared_word_files):
            if path.suffix in (".txt", ".dic", ".dict", ".csv") and self._contains(path):
                return path
        return self._own_file(WORDS_NAME)

    def baseline_file(self) -> Path:
        """Raises FileProblem."""
        return self._own_file(BASELINE_NAME)

    def name_of(self, path: Path) -> str:
        """What the baseline calls a file."""
        path = absolute(path)
        inside = self.root is not None and path.is_relative_to(self.root)
        return (path.relative_to(self.root) if self.root and inside else path).as_posix()

    def has(self, name: str) -> bool:
        """Whether the file that the baseline calls `name` is still there."""
        if self.root is None or is_remote(self.root / name, self.root):
            return False
        return stamp_of(self.root / name) is not None

    def unaccepted(self, path: Path, findings: Sequence[Finding]) -> list[Finding]:
        """Those of all a file's findings that the baseline does not have."""
        if not findings:
            return []
        accepted = self.baseline.accepts(self.name_of(path), [each.anchor for each in findings])
        return [each for each, hidden in zip(findings, accepted, strict=True) if not hidden]

    def accept(self, path: Path, anchors: Sequence[Anchor]) -> None:
        """Adds to the baseline's file; this snapshot stays as it is. Raises FileProblem."""
        update_baseline(self.baseline_file(), {self.name_of(path): anchors}, replace=False)

    def _own_file(self, name: str) -> Path:
        if self.root is None:
            raise FileProblem(name, tr("there is no project to keep it in"))
        path = self.root / name
        # Even within the project: a link could aim our writes at a script or a git hook.
        if path.is_symlink():
            raise FileProblem(path, tr("is a symbolic link; not written"))
        return path

    def _contains(self, path: Path) -> bool:
        if self.root is None or not path.is_relative_to(self.root):
            return False
        inner = path.relative_to(self.root)
        unlinked = real(self.root) / inner == real(path)
        return unlinked and ".git" not in (part.lower() for part in inner.parts)

    @cached_property
    def _folder_scopes(self) -> dict[Path, Scope | None]:
        return {}

    @cached_property
    def _real_files(self) -> dict[str, set[Path]]:
        """By name, which spares nearly every file the cost of resolving its links."""
        resolved = {real(path) for path in self.files}
        return {path.name.lower(): resolved for path in resolved | self.files}
