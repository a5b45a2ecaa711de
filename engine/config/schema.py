"""The JSON Schema of a config file, generated from Settings."""

from collections.abc import Sequence
from typing import Any

import msgspec

from zhtypo.config.settings import FIELDS, Settings


def config_schema(selectors: Sequence[str]) -> dict[str, Any]:
    """Each property has an English `description` and a Chinese `x-description-zh`."""
    properties = {
        key: {
            "description": field.metadata["en"],
            "x-description-zh": field.metadata["zh"],
            **msgspec.json.schema(field.type),
            "default": msgspec.to_builtins(getattr(Settings(), key)),
        }
        for key, field in FIELDS.items()
    }
    # Spelled out, as editors complete `properties` but not `propertyNames`.
    severity = properties["severity"]
    severity["properties"] = dict.fromkeys(selectors, severity["additionalProperties"])
    severity["additionalProperties"] = False
    for key in ("select", "ignore"):
        properties[key]["items"] = {"enum": list(selectors)}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "zhtypo",
        "description": "zhtypo.toml, .zhtypo.toml, or [tool.zhtypo] in pyproject.toml",
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }
