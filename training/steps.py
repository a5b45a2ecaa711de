"""Runs steps in a work folder, each only if what it is made from has changed."""

import inspect
import logging
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from training import manifest

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Step:
    #: Its result's name: a file or a folder.
    name: str
    make: Callable[[Path], None]
    inputs: Sequence[Path]
    modules: Sequence[str]
    #: Seeds, sizes and recipes that the modules do not hold.
    settings: Mapping[str, object] = field(default_factory=dict)
    ships: bool = True


def run(step: Step, work: Path, out: Path) -> None:
    """What ships is copied to `out`, and entered in the manifest there."""
    result = work / step.name
    recipe = inspect.getsource(getattr(step.make, "func", step.make))
    entry = manifest.describe(step.inputs, step.modules, step.settings, recipe)
    made = manifest.read(work).get(step.name)
    if not result.exists() or made != entry | {"result": manifest.digest(result)}:
        log.info("making %s", step.name)
        _make(step, entry, work)
        manifest.record(work, step.name, entry | {"result": manifest.digest(result)})
    if step.ships:
        for path in result.iterdir() if result.is_dir() else [result]:
            shutil.copy(path, out)
        manifest.record(out, step.name, manifest.read(work)[step.name])


def _make(step: Step, entry: manifest.Entry, work: Path) -> None:
    """A step may keep its progress beside its draft. That lasts while its manifest does."""
    drafts = work / "drafts" / step.name
    if drafts.exists() and manifest.read(drafts).get(step.name) != entry:
        shutil.rmtree(drafts)
    drafts.mkdir(parents=True, exist_ok=True)
    manifest.record(drafts, step.name, entry)
    step.make(drafts / step.name)
    if (result := work / step.name).is_dir():
        shutil.rmtree(result)
    (drafts / step.name).replace(result)
    shutil.rmtree(drafts)
