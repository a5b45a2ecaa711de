"""Finds and reads config files, and turns each layer of settings into checked values."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from engine import textfile
from engine.problems import FileProblem, Problem
from engine.validation import validated

#: In order of precedence within one folder.
CONFIG_NAMES = ("zhtypo.toml", ".zhtypo.toml", "pyproject.toml")
FILE_KEYS = ("word_files", "name_files", "replacement_files")


@dataclass(frozen=True, slots=True)
class Layer:
    #: Checked values. Those of FILE_KEYS are absolute paths.
    values: Mapping[str, Any]
    problems: tuple[Problem, ...] = ()


def user_config_file() -> Path:
    return user_config_path("zhtypo", appauthor=False) / "zhtypo.toml"


def user_word_file() -> Path:
    return user_config_file().with_name("words.txt")


def absolute(path: Path | str, base: Path | str = "") -> Path:
    """With `~` and `..` worked out, but not symbolic links: a file is where its user sees it."""
    if isinstance(path, Path) and path.is_absolute() and ".." not in path.parts:
        return path
    return Path(os.path.abspath(Path(base, os.path.expanduser(path))))  # noqa: PTH100, PTH111


def read_layer(path: Path) -> Layer | None:
    """None for a pyproject.toml that has nothing for us."""
    shared = path.name == "pyproject.toml"
    try:
        text = textfile.read(path).text
        if shared and "zhtypo" not in text:
            return None
        table = tomllib.loads(text)
    except FileProblem as error:
        return Layer({}, (error.problem,))
    except (ValueError, RecursionError) as error:
        return Layer({}, (Problem(str(path), f"is not TOML: {error}", f"TOML 格式有误：{error}"),))
    match table:
        case {"tool": {"zhtypo": dict(ours)}}:
            return layer_of(ours, str(path), path.parent)
    return None if shared else layer_of(table, str(path), path.parent)


def layer_of(raw: Mapping[str, object], origin: str, folder: Path) -> Layer:
    """`folder` is where relative paths start."""
    values, problems = validated(raw, origin)
    for key in values.keys() & FILE_KEYS:
        paths = [absolute(name, folder) for name in values[key]]
        local = tuple(str(path) for path in paths if not is_remote(path, folder))
        if len(local) < len(paths):
            problems.append(
                Problem(origin, f"`{key}` may not name a network path", f"`{key}` 不能使用网络路径")
            )
        values[key] = local
    return Layer(values, tuple(problems))


def is_remote(path: Path, folder: Path) -> bool:
    """Merely looking at a Windows share sends the user's credentials to its host."""
    return path.anchor.startswith(("\\\\", "//")) and path.anchor != folder.anchor
