"""Checks one layer of settings, key by key, so that a bad value costs only itself."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

import msgspec

from zhtypo.config.settings import FIELDS, Level, Settings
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
                good = msgspec.convert(part, FIELDS[key].type)
            except (msgspec.ValidationError, UnicodeError) as error:
                problems.append(_bad_value(key, name, error, origin))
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


def _unknown_key(key: str, origin: str) -> Problem:
    return _unknown(
        origin, f"unknown setting `{key}`", f"未知的设置项 `{key}`，已忽略", key, FIELDS
    )


def _unknown_rule(key: str, name: str, origin: str, selectors: Sequence[str]) -> Problem:
    english = f"`{key}` names `{name}`, which is no kind or rule"
    return _unknown(
        origin, english, f"`{key}` 中的 `{name}` 不是类别或规则，已忽略", name, selectors
    )


def _unknown(origin: str, english: str, chinese: str, name: str, names: Iterable[str]) -> Problem:
    from difflib import get_close_matches

    for near in get_close_matches(name, names, n=1):
        english += f" (did you mean `{near}`?)"
        chinese += f"（是否想写 `{near}`？）"
    return Problem(origin, english, chinese)


def _bad_value(key: str, name: str, error: Exception, origin: str) -> Problem:
    why = str(error)
    if get_origin(FIELDS[key].type) is Literal:
        why = " | ".join(get_args(FIELDS[key].type))
    elif key == "severity":
        why = " | ".join(get_args(Level))
    elif "regex" in why:
        why = "Expected one line of text, not empty"
    default = json.dumps(getattr(Settings(), key))
    return Problem(
        origin,
        f"bad value for `{name}` ({why}); it is ignored, and the default is {default}",
        f"设置项 `{name}` 的值无效（{why}），已忽略；默认值为 {default}",
    )
