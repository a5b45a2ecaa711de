"""Writes the fine-tuned BERT as an int8 ONNX model. Importing this does not import onnx."""

import shutil
import zlib
from functools import cache
from pathlib import Path

from zhtypo.models.bert.checkpoint import CHECKPOINT, Checkpoint
from zhtypo.tables.assets import data_folder

#: In a converted folder, beside their weights and the vocabulary.
GRAPHS = "lower.onnx", "upper.onnx"
#: Raised whenever the graph changes.
_FORMAT = 6


def shipped_adapter() -> Path:
    return data_folder() / CHECKPOINT.trained.adapter


@cache
def version() -> str:
    """Changes with the graph and with the adapter, so that an older conversion is not loaded."""
    return f"{_FORMAT}-{zlib.crc32(shipped_adapter().read_bytes()):08x}"


def convert(checkpoint: Checkpoint, originals: Path, adapter: Path, folder: Path) -> None:
    """Fills `folder` with what a Network reads. `originals` has the published files."""
    from zhtypo.models.bert.install.graph import build
    from zhtypo.models.runtime import pack_model

    shutil.copyfile(originals / checkpoint.vocabulary.name, folder / checkpoint.vocabulary.name)
    models = build(checkpoint, originals / checkpoint.weights.name, adapter)
    for model, name in zip(models, GRAPHS, strict=True):
        pack_model(model.SerializeToString(), folder / name)
