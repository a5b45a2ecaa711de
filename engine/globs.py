"""The `include` and `exclude` settings, in .gitignore syntax."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.problems import Problem
from engine.settings import Settings


class Globs:
    def __init__(self, settings: Settings, base: Path | None) -> None:
        self.problems: list[Problem] = []
        self._base = base
        self._include = self._compile("include", settings.include)
        self._exclude = self._compile("exclude", settings.exclude)

    def excludes(self, path: Path) -> bool:
        if self._include is None and self._exclude is None:
            return False
        base = self._base if self._base and path.is_relative_to(self._base) else path.parent
        name = path.relative_to(base).as_posix()
        included = self._include is None or self._include(name)
        return not included or (self._exclude is not None and self._exclude(name))

    def _compile(self, key: str, patterns: Sequence[str]) -> Callable[[str], bool] | None:
        if not patterns:
            return None
        from pathspec import GitIgnoreSpec

        good = []
        for pattern in patterns:
            anchored = pattern[1:] if pattern.startswith("./") else pattern
            try:
                GitIgnoreSpec.from_lines([anchored])
                good.append(anchored)
            except ValueError:
                self.problems.append(
                    Problem(key, f"bad pattern `{pattern}`", f"模式 `{pattern}` 无效，已忽略")
                )
        return GitIgnoreSpec.from_lines(good).match_file
