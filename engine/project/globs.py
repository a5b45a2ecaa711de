"""Patterns in .gitignore syntax, and the `include` and `exclude` settings that use them."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from zhtypo.config.settings import Settings
from zhtypo.system.paths import ignores_case

#: For a relative path with forward slashes, and one at the end if it is a folder: True if it
#: matches, False if a `!` pattern takes it back, and None if no pattern speaks of it.
Matcher = Callable[[str], bool | None]


#: A backslash that parts folders, as in docs\old. Only outside Windows can a name hold * or ?.
_BACKSLASH = re.compile(r"\\(?![][!# ])" if os.name == "nt" else r"(?<!\\)\\(?![][!# *?\\])")


class _Rule(NamedTuple):
    regex: re.Pattern[str]
    #: Whether it matches the whole path, as against the last part at any depth.
    anchored: bool
    only_folders: bool
    verdict: bool


def compile_patterns(lines: Iterable[str], fold_case: bool = False) -> Matcher:
    """As in git, a pattern speaks of a file or folder itself, and not of what is inside."""
    from wcmatch import glob

    rules: list[_Rule] = []
    for line in lines:
        line = re.sub(r"(?<!\\) +$", "", line)
        body = line.removeprefix("!").removesuffix("/")
        if not body.strip("/") or line.startswith("#"):
            continue
        # `a/**` is what is inside `a`, and not `a`.
        pattern = body.removeprefix("/") + "/*" * body.endswith("/**")
        (regex,), _ = glob.translate(pattern, flags=glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX)
        compiled = re.compile(regex, re.IGNORECASE if fold_case else 0)
        rules.append(_Rule(compiled, "/" in body, line.endswith("/"), line[0] != "!"))

    def match(name: str) -> bool | None:
        path = name.removesuffix("/")
        last = path.rpartition("/")[2]
        for regex, anchored, only_folders, verdict in reversed(rules):
            if (path != name or not only_folders) and regex.match(path if anchored else last):
                return verdict
        return None

    return match


class Globs:
    def __init__(self, settings: Settings, base: Path | None) -> None:
        self._base = base
        self._ways: dict[str, list[str]] = {}
        self._include = _compile(settings.include, base)
        self._exclude = _compile(settings.exclude, base)

    def skips(self, file: Path) -> bool:
        if self._include is None and self._exclude is None:
            return False
        steps = self._steps(file)
        if self._include:
            # What is said of the file counts, or else of the nearest folder above it.
            verdicts = (each for each in map(self._include, reversed(steps)) if each is not None)
            if not next(verdicts, False):
                return True
        # As in git, nothing under an excluded folder can be taken back.
        return self._exclude is not None and any(map(self._exclude, steps))

    def skips_folder(self, folder: Path) -> bool:
        return self._exclude is not None and bool(self._exclude(f"{self._steps(folder)[-1]}/"))

    def _steps(self, path: Path) -> list[str]:
        """For a/b/c: a/, a/b/ and a/b/c."""
        # A folder is worked out once, as the index asks about thousands of files at every run.
        folder, name = os.path.split(path)
        if folder not in self._ways:
            inside = self._base and path.parent.is_relative_to(self._base)
            parts = path.parent.relative_to(self._base).parts if self._base and inside else ()
            self._ways[folder] = list(accumulate(f"{part}/" for part in parts))
        ways = self._ways[folder]
        return [*ways, ways[-1] + name if ways else name]


def _compile(patterns: Sequence[str], base: Path | None) -> Matcher | None:
    # People write ./docs for what git spells /docs.
    spelled = [re.sub(r"^(!?)\./", r"\1/", _BACKSLASH.sub("/", each)) for each in patterns]
    return compile_patterns(spelled, base is not None and ignores_case(base)) if spelled else None
