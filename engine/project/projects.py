"""Finds and loads the project that each file belongs to."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from zhtypo.config.settings import Settings
from zhtypo.config.terms import Terms
from zhtypo.config.wordlists import WordLists, load_lists
from zhtypo.project import layers
from zhtypo.project.baseline import Baseline, load_baseline
from zhtypo.project.git import repository_of
from zhtypo.project.globs import Globs
from zhtypo.project.layers import CONFIG_NAMES, FILE_KEYS, Layer
from zhtypo.project.project import BASELINE_NAME, WORDS_NAME, Project
from zhtypo.project.scope import Scope, is_catch_all
from zhtypo.system.paths import absolute, ignores_case, is_remote, is_within, real, stamp_of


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
        base = self._workspace or layers.user_config_file().parent
        self._config = None
        if isinstance(name := raw.get("config"), str | None):
            path = absolute(name or "", base)
            if not is_remote(path, base):
                raw.pop("config", None)
                self._config = path if name else None
        self._overrides = layers.layer_of(raw, origin, base)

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
        return any(stamp_of(path) != stamp for path, stamp in list(self._stamps.items()))

    def _find(self, folder: Path | None) -> Project:
        nearest, root, word_files = None, None, []
        for each in (folder, *folder.parents) if folder else ():
            nearest = next((each / n for n in CONFIG_NAMES if self._layer(each / n)), None)
            if self._exists(each / WORDS_NAME):
                word_files.append(each / WORDS_NAME)
            marked = nearest or self._exists(each / BASELINE_NAME) or stamp_of(each / ".git")
            root = root or (each if marked else None)
            if nearest:
                break
        is_marked = bool(root or word_files)
        if root is None and folder is not None:
            inside = self._workspace and folder.is_relative_to(self._workspace)
            root = word_files[0].parent if word_files else self._workspace if inside else folder
        key = (root, is_marked, nearest, tuple(word_files))
        if key not in self._loaded:
            self._loaded[key] = self._load(*key)
        return self._loaded[key]

    def _load(
        self, root: Path | None, is_marked: bool, nearest: Path | None, word_files: Sequence[Path]
    ) -> Project:
        file = self._config or nearest
        project = (self._layer(file, required=True) if file else None) or Layer({})
        user_file = layers.user_config_file()
        # A config that the user names is trusted, unless a pull request could have changed it.
        if file and file != user_file and (not self._config or repository_of(file.parent)):
            project = layers.confined(project, _top(file.parent), file)
        own_words = filter(self._exists, [layers.user_word_file()])
        stack = (
            Layer({"word_files": tuple(map(str, own_words))}),
            *(
                layers.confined(Layer({"word_files": (str(path),)}), _top(path.parent), path)
                for path in word_files
            ),
            self._layer(user_file) or Layer({}),
            project,
            self._overrides,
        )
        settings, lists, problems = Settings(), WordLists(), []
        files = {user_file, *([file] if file and file.name != "pyproject.toml" else [])}
        for layer in stack:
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
                problems.append(layers.outside_problem(path, real(path)))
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
            config=file,
            scope=self._scope(root, is_marked, nearest),
        )

    def _scope(self, root: Path | None, is_marked: bool, nearest: Path | None) -> Scope:
        """From the config files alone, so that every way of checking a file gives the same."""
        settings = Settings()
        for file in filter(None, (layers.user_config_file(), nearest)):
            settings = settings.overlaid((self._layer(file) or Layer({})).values)
        is_marked = is_marked and root is not None and not is_catch_all(root)
        base = nearest.parent if nearest else None
        return Scope(root or Path(), is_marked, settings.include, settings.exclude, base)

    def _layer(self, path: Path, required: bool = False) -> Layer | None:
        if not (self._exists(path) or required):
            return None
        if path not in self._layers:
            trusted = path in (self._config, layers.user_config_file())
            if trusted or is_within(path, _top(path.parent)):
                self._layers[path] = layers.read_layer(path)
            else:
                self._layers[path] = Layer({}, (layers.outside_problem(path, real(path)),))
        return self._layers[path]

    def _exists(self, path: Path) -> bool:
        """Called before a file is read, so that a change during the read counts as a change."""
        if path not in self._stamps:
            self._stamps[path] = stamp_of(path)
        return self._stamps[path] is not None


def _top(folder: Path) -> Path:
    """How far a project's files may reach: its repository, unless that is the home folder."""
    repository = repository_of(folder)
    return repository if repository and not absolute("~").is_relative_to(repository) else folder
