"""Which files make up a project. Flags, named paths and the current folder have no say in it."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import platformdirs

from zhtypo.config.settings import Settings
from zhtypo.project.globs import Globs
from zhtypo.project.layers import CONFIG_NAMES, read_layer
from zhtypo.project.walk import walk
from zhtypo.system.paths import absolute, real

#: Documents, as against source code and data, whose words are not a writer's considered choice.
_SUFFIXES = (
    *(".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd", ".txt", ".text", ".rst"),
    *(".tex", ".typ", ".adoc", ".asciidoc", ".org", ".html", ".htm", ".xhtml", ".ipynb"),
    *(".srt", ".vtt", ".ass", ".po"),
)
#: Unless it is marked, a folder of this name is no project, on whichever drive it is.
_ANYWHERE = ("Desktop", "Downloads", "Temp", "Tmp", "桌面", "下载", "下載")
_NUMBER = "[0-9０-９〇零一二三四五六七八九十百]+"
#: The name of a folder that holds a part of a longer work.
_PART = re.compile(
    f"第{_NUMBER}[卷部册冊篇章集辑輯]|卷{_NUMBER}|[上中下][卷部册冊篇](?![^\\W_])|(?:正文|番外|章[节節])$"
    r"|(?:vol(?:ume)?|part|book|ch(?:apter)?)[ ._-]?[0-9]|chapters$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Scope:
    root: Path
    #: Whether a config, a repository or the like marks `root`. If none does, the project is that
    #: folder and the parts of a book in it, as any other folder there may be unrelated.
    is_marked: bool
    #: The patterns of the config files, and the folder that they start from.
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    base: Path | None = None

    def files(self, cancelled: Callable[[], bool]) -> list[Path]:
        """In order. Some are missing if it is cancelled."""

        def skips(folder: Path) -> bool:
            return cancelled() or self._skips_folder(folder)

        found = walk(self.root, True, skips, lambda *_: None, lambda _: None)
        return [path for path in found if self._takes(path)]

    def would_have(self, path: Path) -> bool:
        """For a file that is not saved yet."""
        folders = (each for each in path.parents if self.root in each.parents)
        return (
            path.is_relative_to(self.root)
            and self._takes(path)
            and not any(map(self._skips_folder, folders))
        )

    def _takes(self, path: Path) -> bool:
        name = path.name.lower()
        return name.endswith(_SUFFIXES) and name[0] != "." and not self._globs.skips(path)

    def _skips_folder(self, folder: Path) -> bool:
        return (
            not (self.is_marked or _PART.match(folder.name))
            or self._globs.skips_folder(folder)
            or _is_a_project(folder)
        )

    @cached_property
    def _globs(self) -> Globs:
        settings = Settings(include=self.include, exclude=self.exclude)
        return Globs(settings, self.base or self.root)


def folder_scope(folder: Path, patterns: Scope) -> Scope | None:
    """The project of a file in `folder`, when nothing marks one."""
    while _PART.match(folder.name) and not is_catch_all(folder.parent):
        folder = folder.parent
    if is_catch_all(folder) or folder.name.title() in _ANYWHERE:
        return None
    return Scope(folder, False, patterns.include, patterns.exclude, patterns.base)


def is_catch_all(folder: Path) -> bool:
    """Whether files lie together there by chance, as in the home folder or in Downloads."""
    folder, home = real(folder), real(absolute("~"))
    return folder == folder.parent or home.is_relative_to(folder) or folder in _catch_alls(home)


@cache
def _catch_alls(home: Path) -> set[Path]:
    # The system names only one of each, but OneDrive and other languages leave more behind.
    names = ("Documents", "文档", "文件", *_ANYWHERE)
    folders: tuple[Path | str, ...] = (
        *(top / name for top in (home, home / "OneDrive") for name in names),
        home / "OneDrive",
        platformdirs.user_desktop_dir(),
        platformdirs.user_documents_dir(),
        platformdirs.user_downloads_dir(),
        *filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))),
        *("/tmp", "/var/tmp"),
    )
    return {real(Path(each)) for each in folders}


def _is_a_project(folder: Path) -> bool:
    configs = (os.path.join(folder, name) for name in CONFIG_NAMES)  # noqa: PTH118 - It is faster.
    return os.path.lexists(folder / ".git") or any(
        os.path.isfile(each) and read_layer(Path(each))  # noqa: PTH113
        for each in configs
    )
