"""Turns a rule off in a config file, and leaves the rest of the file as its author wrote it."""

import os
import re
import tomllib
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from zhtypo.config.settings import Settings
from zhtypo.config.validation import validated
from zhtypo.project.layers import CONFIG_NAMES, user_config_file
from zhtypo.project.project import WORDS_NAME, Project
from zhtypo.rules import Rule, selectors
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.paths import stamp_of
from zhtypo.system.problems import FileProblem

_BARE_LF = re.compile(r"(?<!\r)\n")


def config_file(project: Project) -> Path:
    """The config in force, or else where to make one. Raises FileProblem."""
    if project.config:
        return project.config
    root = project.root
    if root is None or not os.path.isdir(root):  # noqa: PTH112 - It never raises.
        return user_config_file()
    # The search for word lists stops at the nearest config.
    for path in filter(stamp_of, (folder / WORDS_NAME for folder in root.parents)):
        why = tr("not made, as it would hide {path}; make a zhtypo.toml there first", path=path)
        raise FileProblem(root / CONFIG_NAMES[0], why)
    return root / CONFIG_NAMES[0]


def overrides_ignoring(later: Mapping[str, object], rule: Rule) -> bool:
    """Whether a later layer of settings keeps on a rule that a config file ignores."""
    values, _ = validated(later, "", selectors())
    return rule.is_on(Settings(ignore=(rule.id,)).overlaid(values))


def ignore_rule(path: Path, rule: str) -> None:
    """Adds a kind or a rule to `ignore`, and makes the file if need be. Raises FileProblem."""
    # A link could aim our writes at a script or a git hook.
    if path.is_symlink():
        raise FileProblem(path, tr("is a symbolic link, so the rule is not turned off"))
    textfile.update(path, partial(_ignoring, path, rule))


def _ignoring(path: Path, rule: str, text: str) -> str:
    try:
        # As text, since a NaN would equal nothing.
        expected = tomllib.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        why = tr("must be mended first, as it is not TOML: {error}", error=error)
        raise FileProblem(path, why) from error
    ignored = _our_table(expected, path).setdefault("ignore", [])
    if not isinstance(ignored, list) or not all(isinstance(each, str) for each in ignored):
        raise FileProblem(path, tr("must be mended first, as `ignore` is not a list of names"))
    if rule in ignored:
        return text
    ignored.append(rule)
    if (edited := _edited(path, rule, text, expected)) is None:
        why = tr("cannot be edited without other changes; add {rule} to `ignore` in it", rule=rule)
        raise FileProblem(path, why)
    return edited


def _edited(path: Path, rule: str, text: str, expected: object) -> str | None:
    """None for the rare layout that tomlkit would rearrange, or give another meaning."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(text)
        if document.as_string() != text:
            return None
        table = _our_table(document, path)
        if "ignore" in table:
            table["ignore"].append(rule)
        else:
            table["ignore"] = [rule]
        edited = _in_line_ends_of(text, document.as_string())
        return edited if tomllib.loads(edited, parse_float=str) == expected else None
    except (TOMLKitError, ValueError):
        return None


def _our_table(document: dict[str, Any], path: Path) -> dict[str, Any]:
    match document:
        case {"tool": {"zhtypo": dict(ours)}}:
            return ours
    if path.name == "pyproject.toml":
        raise FileProblem(path, tr("has no [tool.zhtypo] to turn the rule off in"))
    return document


def _in_line_ends_of(old: str, new: str) -> str:
    """tomlkit ends the lines that it adds with LF, whatever the file has."""
    if not old.partition("\n")[0].endswith("\r"):
        return new
    start = _in_common(old, new)
    end = len(new) - _in_common(old[start:][::-1], new[start:][::-1])
    return _BARE_LF.sub(lambda lf: "\r\n" if start <= lf.start() < end else "\n", new)


def _in_common(first: str, second: str) -> int:
    return len(os.path.commonprefix([first, second]))  # noqa: RUF071 - They are not paths.
