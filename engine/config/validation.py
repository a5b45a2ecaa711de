"""Checks one layer of settings, key by key, so that a bad value costs only itself."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args, get_origin

import msgspec

from zhtypo.config.settings import FIELDS, Level, Settings
from zhtypo.system.language import tr
from zhtypo.system.problems import Problem

#: The settings whose entries name kinds and rules.
_RULE_KEYS = ("severity", "select", "ignore")


def validated(
    raw: Mapping[str, object], origin: str, selectors: Sequence[str]
) -> tuple[dict[str, Any], list[Problem]]:
    """The good values, typed, and a problem for each bad one. `selectors` are kinds and rules."""
    values: dict[str, Any] = {}
    problems = []
    for key, value in raw.items():
        if key not in FIELDS:
            problems.append(_unknown_key(key, origin))
            continue
        for name, part in _parts(key, value):
            try:
                good = msgspec.convert(_with_plain_paths(part), FIELDS[key].type)
            except (msgspec.ValidationError, UnicodeError):
                problems.append(_bad_value(key, name, origin))
            else:
                if isinstance(good, dict):
                    values.setdefault(key, {}).update(good)
                else:
                    values[key] = good
    for key in values.keys() & _RULE_KEYS:
        unknown = [name for name in values[key] if name not in selectors]
        problems += (_unknown_rule(key, name, origin, selectors) for name in unknown)
        known = [name for name in values[key] if name not in unknown]
        values[key] = (
            {name: values[key][name] for name in known} if key == "severity" else (*known,)
        )
    return values, problems


def _parts(key: str, value: object) -> list[tuple[str, object]]:
    """What to check separately, each with its name: a table goes entry by entry."""
    is_table = get_origin(FIELDS[key].type) is Mapping
    # Editors send null for an unset value, and Lua writes an empty table as [].
    if value is None or (is_table and value == []):
        return []
    if is_table and isinstance(value, Mapping):
        return [(f"{key}.{name}", {name: entry}) for name, entry in value.items()]
    return [(key, value)]


def _with_plain_paths(value: object) -> object:
    if isinstance(value, list | tuple):
        return [os.fspath(each) if isinstance(each, os.PathLike) else each for each in value]
    return value


def _unknown_key(key: str, origin: str) -> Problem:
    return Problem(origin, tr("unknown setting `{key}`", key=key) + _hint(key, FIELDS))


def _unknown_rule(key: str, name: str, origin: str, selectors: Sequence[str]) -> Problem:
    message = tr("`{key}` names `{name}`, which is no kind or rule", key=key, name=name)
    return Problem(origin, message + _hint(name, selectors))


def _hint(name: str, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(name, names, n=1)
    return tr(" (did you mean `{name}`?)", name=near[0]) if near else ""


def _bad_value(key: str, name: str, origin: str) -> Problem:
    message = tr(
        "bad value for `{name}` (expected {expected}); it is not used; the default is {default}",
        name=name,
        expected=_expected(key),
        default=json.dumps(getattr(Settings(), key)),
    )
    return Problem(origin, message)


def _expected(key: str) -> str:
    match msgspec.inspect.type_info(FIELDS[key].type):
        case msgspec.inspect.LiteralType():
            return " | ".join(get_args(FIELDS[key].type))
        case msgspec.inspect.BoolType():
            return "true | false"
        case msgspec.inspect.IntType(ge=least, le=most):
            return tr("a whole number from {least} to {most}", least=least, most=most)
        case msgspec.inspect.DictType() if key == "severity":
            return tr("a table whose values are {levels}", levels=" | ".join(get_args(Level)))
        case msgspec.inspect.DictType():
            return tr("a table of strings, each one line and not empty")
        case _:
            return tr("a list of strings, each one line and not empty")
