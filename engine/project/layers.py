"""Finds and reads config files, and turns each layer of settings into checked values."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from zhtypo.config.validation import validated
from zhtypo.rules import selectors
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.paths import absolute, is_remote, is_within
from zhtypo.system.problems import FileProblem, Problem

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
        return Layer({}, (Problem(str(path), tr("is not TOML: {error}", error=error)),))
    match table:
        case {"tool": {"zhtypo": dict(ours)}}:
            return layer_of(ours, str(path), path.parent)
    return None if shared else layer_of(table, str(path), path.parent)


def layer_of(raw: Mapping[str, object], origin: str, folder: Path) -> Layer:
    """`folder` is where relative paths start."""
    values, problems = validated(raw, origin, selectors())
    for key in values.keys() & FILE_KEYS:
        paths = [absolute(name, folder) for name in values[key]]
        local = tuple(str(path) for path in paths if not is_remote(path, folder))
        if len(local) < len(paths):
            problems.append(Problem(origin, tr("`{key}` may not name a network path", key=key)))
        values[key] = local
    return Layer(values, tuple(problems))


def confined(layer: Layer, top: Path, origin: Path) -> Layer:
    """Without the files outside `top`. Whoever wrote a project may not read its user's files."""
    values, problems = dict(layer.values), list(layer.problems)
    for key in values.keys() & FILE_KEYS:
        outside = [name for name in values[key] if not is_within(Path(name), top)]
        values[key] = tuple(name for name in values[key] if name not in outside)
        problems += (outside_problem(origin, name) for name in outside)
    return Layer(values, tuple(problems))


def outside_problem(origin: Path, name: object) -> Problem:
    return Problem(
        str(origin),
        tr(
            "{name} is outside the project, and is not read; name it in your own config or a flag",
            name=name,
        ),
    )
