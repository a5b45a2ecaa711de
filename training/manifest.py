"""What a result was made from, so that a stale one is made again."""

import ast
import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

MANIFEST = "manifest.json"
_OWN_PACKAGES = ("training", "zhtypo")

Entry = dict[str, Any]


def describe(
    inputs: Iterable[Path], modules: Iterable[str], settings: Mapping[str, object], recipe: str = ""
) -> Entry:
    """The code is the `recipe` and the `modules`, with all that they import of this project."""
    sources = [recipe, *map(_source, sorted(_with_imports(modules)))]
    return {
        "inputs": {path.name: digest(path) for path in inputs},
        "code": _short(hashlib.sha256("\0".join(sources).encode()).hexdigest()),
        "settings": {name: str(value) for name, value in settings.items()},
    }


def digest(path: Path) -> str:
    """Of a file, or of the files in a folder."""
    if path.is_dir():
        files = [f"{each.name} {digest(each)}" for each in sorted(path.iterdir()) if each.is_file()]
        return _short(hashlib.sha256("\n".join(files).encode()).hexdigest())
    with path.open("rb") as file:
        return _short(hashlib.file_digest(file, "sha256").hexdigest())


def read(folder: Path) -> dict[str, Entry]:
    path = folder / MANIFEST
    return json.loads(path.read_bytes()) if path.exists() else {}


def record(folder: Path, name: str, entry: Entry) -> None:
    draft = folder / f"{MANIFEST}.draft"
    text = json.dumps(read(folder) | {name: entry}, indent=1, sort_keys=True)
    draft.write_text(text + "\n", encoding="utf-8", newline="\n")
    draft.replace(folder / MANIFEST)


def _short(hexadecimal: str) -> str:
    return hexadecimal[:16]


def _with_imports(modules: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found.add(name)
        for node in ast.walk(ast.parse(_source(name))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_OWN_PACKAGES):
                waiting += [_module_of(str(node.module), alias.name) for alias in node.names]
    return found


def _module_of(parent: str, name: str) -> str:
    """For `from parent import name`."""
    is_package = _path(parent).stem == "__init__"
    return f"{parent}.{name}" if is_package and find_spec(f"{parent}.{name}") else parent


def _source(module: str) -> str:
    return _path(module).read_text(encoding="utf-8")


@cache
def _path(module: str) -> Path:
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(module)
    return Path(spec.origin)
