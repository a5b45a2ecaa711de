"""The JSON Schema of a config file, generated from Settings."""

from typing import Any

import msgspec

from engine.findings import Kind
from engine.settings import FIELDS, Settings


def config_schema() -> dict[str, Any]:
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
    severity["properties"] = dict.fromkeys(map(str, Kind), severity["additionalProperties"])
    severity["additionalProperties"] = False
    for key in ("propertyNames", "$defs"):
        severity.pop(key, None)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "zhtypo",
        "description": "zhtypo.toml, .zhtypo.toml, or [tool.zhtypo] in pyproject.toml",
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }
