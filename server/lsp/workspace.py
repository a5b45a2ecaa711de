"""The editor's folders and settings, and the project that they give each document."""

import asyncio
import json
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from zhtypo.config.settings import FIELDS
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.lsp.uris import local_path
from zhtypo.project.project import Project
from zhtypo.project.projects import Projects
from zhtypo.system.problems import Problem

log = logging.getLogger(__name__)

SECTION = "zhtypo"
#: What a message calls the editor's settings.
ORIGIN = "编辑器设置"
#: Seconds to wait for the editor's settings before checking without them.
_PATIENCE = 5
_PROBLEMS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class EditorLayer:
    """The last layer of a document's settings, not yet validated."""

    settings: Mapping[str, Any]
    #: The innermost workspace folder that holds the document.
    folder: Path | None


class Workspace:
    def __init__(
        self, editor: Editor, scheduler: Scheduler, params: types.InitializeParams
    ) -> None:
        self._editor = editor
        self._scheduler = scheduler
        uris = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self._folders = [path for uri in uris if (path := local_path(uri))]
        options = _table(params.initialization_options)
        # Some editors send one table both as these options and as their settings.
        self._initial = _table(options.pop(SECTION, None)) | options
        self._pushed: dict[str, Any] = {}
        self._asked: dict[str | None, asyncio.Task[dict[str, Any]]] = {}
        self._projects: dict[tuple[Path | None, str], Projects] = {}
        #: The faults that each document's project had when last loaded. The writer knows of them.
        self._told: dict[str, tuple[Problem, ...]] = {}
        #: Those of documents that have gone. A reload would not show whether these were mended.
        self._told_of_closed: set[Problem] = set()

    async def layer_for(self, uri: str | None) -> EditorLayer:
        settings = await self._settings_for(uri)
        path = local_path(uri) if uri else None
        folder = await self._scheduler.run(partial(self._folder_of, path), urgent=True)
        return EditorLayer(settings, folder)

    async def settings_by_folder(self) -> dict[Path, dict[str, Any]]:
        return {each: await self._settings_for(each.as_uri()) for each in self._folders}

    def folder_holding(self, path: Path) -> Path | None:
        """The innermost."""
        return next((folder for folder in path.parents if folder in self._folders), None)

    async def project_for(self, uri: str | None) -> Project:
        job = partial(self._load, local_path(uri) if uri else None, await self.layer_for(uri))
        return await self._scheduler.run(job, urgent=True)

    def tell_problems(self, uri: str, problems: tuple[Problem, ...]) -> None:
        """Shows each fault in the settings or lists once, and again if it is made again."""
        new = [each for each in problems if each not in self._told_of_closed]
        new = [each for each in new if not any(each in told for told in self._told.values())]
        self._told[uri] = problems
        if new:
            self._show(new)

    def forget(self, uri: str) -> None:
        self._asked.pop(uri, None)
        self._told_of_closed.update(self._told.pop(uri, ()))

    def change_settings(self, params: types.DidChangeConfigurationParams) -> None:
        self._pushed = _table(_table(params.settings).get(SECTION))
        self._asked.clear()

    def change_folders(self, event: types.WorkspaceFoldersChangeEvent) -> None:
        removed = {local_path(folder.uri) for folder in event.removed}
        added = [path for folder in event.added if (path := local_path(folder.uri))]
        self._folders = [*(each for each in self._folders if each not in removed), *added]
        self._asked.clear()

    async def is_stale(self) -> bool:
        """Whether a config file or list has changed. Few editors watch files, so we look."""
        projects, loaded = self._projects, list(self._projects.values())
        stale = bool(loaded) and await asyncio.to_thread(any, map(Projects.is_stale, loaded))
        # Another look may have brought a reload meanwhile.
        return stale and projects is self._projects

    def reload(self) -> None:
        self._projects = {}
        self._told_of_closed = set()

    async def _settings_for(self, uri: str | None) -> dict[str, Any]:
        if uri not in self._asked:
            self._asked[uri] = self._editor.spawn(self._ask(uri))
        return _overlaid(self._initial, await asyncio.shield(self._asked[uri]))

    async def _ask(self, uri: str | None) -> dict[str, Any]:
        if not self._editor.has_settings:
            return self._pushed
        params = types.ConfigurationParams([types.ConfigurationItem(uri, SECTION)])
        try:
            async with asyncio.timeout(_PATIENCE):
                answer = await self._editor.request(types.WORKSPACE_CONFIGURATION, params)
        except (JsonRpcException, TimeoutError) as error:
            log.warning("The editor gave no settings: %r", error)
            answer = None
        return self._pushed if not answer or answer[0] is None else _table(answer[0])

    def _folder_of(self, path: Path | None) -> Path | None:
        if path is None:
            return next(filter(os.path.isdir, self._folders), None)
        return self.folder_holding(path)

    def _load(self, path: Path | None, layer: EditorLayer) -> Project:
        # `reload` may swap the table meanwhile, and what was read before it must not get in.
        projects, key = self._projects, (layer.folder, json.dumps(layer.settings, sort_keys=True))
        if key not in projects:
            projects[key] = Projects(layer.settings, layer.folder, ORIGIN)
        return projects[key].for_path(path)

    def _show(self, new: list[Problem]) -> None:
        for problem in new:
            log.warning("%s", problem)
        lines = [str(problem) for problem in new[:_PROBLEMS_SHOWN]]
        if len(new) > _PROBLEMS_SHOWN:
            lines.append(f"另有 {len(new) - _PROBLEMS_SHOWN} 个问题，详见日志")
        self._editor.show("\n".join(lines))


def _overlaid(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """Two layers as one, before either is validated."""
    both = earlier | later
    for key in earlier.keys() & later.keys() & FIELDS.keys():
        match earlier[key], later[key]:
            case dict(old), dict(new):
                both[key] = old | new
            case list(old), list(new) if FIELDS[key].metadata["adds_up"]:
                both[key] = old + new
    return both


def _table(value: object) -> dict[str, Any]:
    """Null means unset. Lua and Emacs send an empty table as a list or as null."""
    items = value.items() if isinstance(value, dict) else ()
    return {key: each for key, each in items if each is not None}
