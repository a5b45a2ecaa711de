"""Checks one layer of settings, key by key, so that a bad value costs only itself."""

import json
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

import msgspec

from engine.findings import Kind
from engine.problems import Problem
from engine.settings import FIELDS, Level, Settings


def validated(raw: Mapping[str, object], origin: str) -> tuple[dict[str, Any], list[Problem]]:
    """The good values, typed, and a problem for each bad one."""
    values: dict[str, Any] = {}
    problems = []
    for key, value in raw.items():
        if key not in FIELDS:
            problems.append(_unknown_key(key, origin))
            continue
        for name, part in _parts(key, value):
            try:
                good = msgspec.convert(part, FIELDS[key].type)
            except (msgspec.ValidationError, UnicodeError) as error:
                problems.append(_bad_value(key, name, error, origin))
            else:
                if isinstance(good, dict):
                    values.setdefault(key, {}).update(good)
                else:
                    values[key] = good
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


def _unknown_key(key: str, origin: str) -> Problem:
    from difflib import get_close_matches

    english, chinese = f"unknown setting `{key}`", f"未知的设置项 `{key}`，已忽略"
    for near in get_close_matches(key, FIELDS, n=1):
        english += f" (did you mean `{near}`?)"
        chinese += f"（是否想写 `{near}`？）"
    return Problem(origin, english, chinese)


def _bad_value(key: str, name: str, error: Exception, origin: str) -> Problem:
    why = str(error)
    if get_origin(FIELDS[key].type) is Literal:
        why = " | ".join(get_args(FIELDS[key].type))
    elif key == "severity":
        why = f"{' | '.join(Kind)} = {' | '.join(get_args(Level))}"
    elif "regex" in why:
        why = "Expected one line of text, not empty"
    default = json.dumps(getattr(Settings(), key))
    return Problem(
        origin,
        f"bad value for `{name}` ({why}); it is ignored, and the default is {default}",
        f"设置项 `{name}` 的值无效（{why}），已忽略；默认值为 {default}",
    )
