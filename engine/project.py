"""Everything that the user has said about a file: settings, word lists and the baseline."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine import config
from engine.baseline import Anchor, Baseline, load_baseline, update_baseline
from engine.checker import Checker
from engine.config import CONFIG_NAMES, FILE_KEYS, Layer
from engine.git import repository_of
from engine.globs import Globs
from engine.paths import absolute, ignores_case, is_remote, is_within, real
from engine.problems import FileProblem, Problem
from engine.prose import syntax_for
from engine.scoring import ModelName
from engine.settings import Settings
from engine.terms import Terms
from engine.wordlists import WordLists, load_lists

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
        return _stamp(self.root / name) is not None

    def accepts(self, path: Path, anchors: Sequence[Anchor]) -> list[bool]:
        """For each anchor of a file's findings, whether the baseline has it."""
        return self.baseline.accepts(self.name_of(path), anchors)

    def accept(self, path: Path, anchors: Sequence[Anchor]) -> None:
        """Adds to the baseline's file; this snapshot stays as it is. Raises FileProblem."""
        update_baseline(self.baseline_file(), {self.name_of(path): anchors}, replace=False)

    def _own_file(self, name: str) -> Path:
        if self.root is None:
            raise FileProblem(name, "there is no project to keep it in", "当前文件不属于任何项目")
        path = self.root / name
        # Even within the project: a link could aim our writes at a script or a git hook.
        if path.is_symlink():
            raise FileProblem(path, "is a symbolic link; not written", "是符号链接，未写入")
        return path

    def _contains(self, path: Path) -> bool:
        if self.root is None or not path.is_relative_to(self.root):
            return False
        inner = path.relative_to(self.root)
        unlinked = real(self.root) / inner == real(path)
        return unlinked and ".git" not in (part.lower() for part in inner.parts)

    @cached_property
    def _real_files(self) -> dict[str, set[Path]]:
        """By name, which spares nearly every file the cost of resolving its links."""
        resolved = {real(path) for path in self.files}
        return {path.name.lower(): resolved for path in resolved | self.files}


class Projects:
    """Loads each file's Project once. Make a new one when `is_stale`.

    `overrides` are the flags or the editor's settings. Beside the keys of Settings they may have
    `config`: a config file to use in place of the nearest. `workspace` is where their paths start,
    and the root for a file in it that has no other. Loading never raises.
    """

    def __init__(
        self,
        overrides: Mapping[str, object] | None = None,
        workspace: Path | None = None,
        origin: str = "settings",
    ) -> None:
        self._workspace = absolute(workspace) if workspace else None
        self._stamps: dict[Path, object] = {}
        self._layers: dict[Path, Layer | None] = {}
        self._by_folder: dict[str | None, Project] = {}
        self._loaded: dict[object, Project] = {}
        raw = dict(overrides or {})
        base = self._workspace or config.user_config_file().parent
        self._config = None
        if isinstance(name := raw.get("config"), str | None):
            path = absolute(name or "", base)
            if not is_remote(path, base):
                raw.pop("config", None)
                self._config = path if name else None
        self._overrides = config.layer_of(raw, origin, base)

    def for_path(self, path: Path | None) -> Project:
        """`path` is a file, which need not exist, or None for an unsaved buffer."""
        folder = os.path.dirname(absolute(path)) if path else None  # noqa: PTH120 - A string hashes faster.
        if folder not in self._by_folder:
            self._by_folder[folder] = self._find(Path(folder) if folder else self._workspace)
        return self._by_folder[folder]

    def skips_folder(self, folder: Path) -> bool:
        """Whether the config above excludes a folder, whatever configs there are inside it."""
        return self.for_path(folder).globs.skips_folder(folder)

    @property
    def sources(self) -> list[Path]:
        """Every file consulted so far, including those that were looked for and absent."""
        return list(self._stamps)

    def is_stale(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in list(self._stamps.items()))

    def _find(self, folder: Path | None) -> Project:
        nearest, root, word_files = None, None, []
        for each in (folder, *folder.parents) if folder else ():
            nearest = next((each / n for n in CONFIG_NAMES if self._layer(each / n)), None)
            if self._exists(each / WORDS_NAME):
                word_files.append(each / WORDS_NAME)
            marked = nearest or self._exists(each / BASELINE_NAME) or _stamp(each / ".git")
            root = root or (each if marked else None)
            if nearest:
                break
        if root is None and folder is not None:
            inside = self._workspace and folder.is_relative_to(self._workspace)
            root = word_files[0].parent if word_files else self._workspace if inside else folder
        key = (root, self._config or nearest, tuple(word_files))
        if key not in self._loaded:
            self._loaded[key] = self._load(*key)
        return self._loaded[key]

    def _load(self, root: Path | None, file: Path | None, word_files: Sequence[Path]) -> Project:
        project = (self._layer(file, required=True) if file else None) or Layer({})
        user_file = config.user_config_file()
        # A config that the user names is trusted, unless a pull request could have changed it.
        if file and file != user_file and (not self._config or repository_of(file.parent)):
            project = config.confined(project, _top(file.parent), file)
        own_words = filter(self._exists, [config.user_word_file()])
        layers = (
            Layer({"word_files": tuple(map(str, own_words))}),
            *(
                config.confined(Layer({"word_files": (str(path),)}), _top(path.parent), path)
                for path in word_files
            ),
            self._layer(user_file) or Layer({}),
            project,
            self._overrides,
        )
        settings, lists, problems = Settings(), WordLists(), []
        files = {user_file, *([file] if file and file.name != "pyproject.toml" else [])}
        for layer in layers:
            settings = settings.overlaid(layer.values)
            for path in (Path(name) for key in FILE_KEYS for name in layer.values.get(key, ())):
                self._exists(path)
                files.add(path)
            own_lists, faults = load_lists(Settings().overlaid(layer.values))
            lists = lists.under(own_lists)
            problems += [*layer.problems, *faults]
        baseline = Baseline()
        if root and self._exists(path := root / BASELINE_NAME):
            if is_within(path, _top(root)):
                baseline, faults = load_baseline(path, ignores_case(root))
                problems += faults
            else:
                problems.append(config.outside_problem(path, real(path)))
        globs = Globs(settings, file.parent if file and not self._config else root)
        return Project(
            root=root,
            settings=settings,
            terms=Terms(lists),
            baseline=baseline,
            problems=tuple(problems),
            files=frozenset(files),
            globs=globs,
            declared_word_files=(
                *project.values.get("word_files", ()),
                *self._overrides.values.get("word_files", ()),
            ),
        )

    def _layer(self, path: Path, required: bool = False) -> Layer | None:
        if not (self._exists(path) or required):
            return None
        if path not in self._layers:
            trusted = path in (self._config, config.user_config_file())
            if trusted or is_within(path, _top(path.parent)):
                self._layers[path] = config.read_layer(path)
            else:
                self._layers[path] = Layer({}, (config.outside_problem(path, real(path)),))
        return self._layers[path]

    def _exists(self, path: Path) -> bool:
        """Called before a file is read, so that a change during the read counts as a change."""
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)
        return self._stamps[path] is not None


def _top(folder: Path) -> Path:
    """How far a project's files may reach: its repository, unless that is the home folder."""
    repository = repository_of(folder)
    return repository if repository and not absolute("~").is_relative_to(repository) else folder


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
