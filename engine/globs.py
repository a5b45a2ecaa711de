"""Patterns in .gitignore syntax, and the `include` and `exclude` settings that use them."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.settings import Settings

#: For a relative path with forward slashes, and one at the end if it is a folder: True if it
#: matches, False if a `!` pattern takes it back, and None if no pattern speaks of it.
Matcher = Callable[[str], bool | None]


class _Rule(NamedTuple):
    regex: re.Pattern[str]
    #: Whether it matches the whole path, as against the last part at any depth.
    anchored: bool
    only_folders: bool
    verdict: bool


def compile_patterns(lines: Iterable[str]) -> Matcher:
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
        rules.append(_Rule(re.compile(regex), "/" in body, line.endswith("/"), line[0] != "!"))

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
        self._include = _compile(settings.include)
        self._exclude = _compile(settings.exclude)

    def excludes(self, path: Path) -> bool:
        if self._include is None and self._exclude is None:
            return False
        base = self._base if self._base and path.is_relative_to(self._base) else path.parent
        name = path.relative_to(base).as_posix()
        if self._include and not _covers(self._include, name):
            return True
        return self._exclude is not None and _covers(self._exclude, name)


def _compile(patterns: Sequence[str]) -> Matcher | None:
    # People write ./docs for what git spells /docs.
    spelled = [re.sub(r"^(!?)\./", r"\1/", each) for each in patterns]
    return compile_patterns(spelled) if spelled else None


def _covers(matcher: Matcher, name: str) -> bool:
    """What is said of the file, or else of the nearest folder above it."""
    folders = [name[: slash.end()] for slash in re.finditer("/", name)]
    verdicts = map(matcher, [name, *reversed(folders)])
    return next((each for each in verdicts if each is not None), False)
