"""Writes the fine-tuned BERT as an int8 ONNX model. Importing this does not import onnx."""

import shutil
import sys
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
    import onnx

    from zhtypo.models.bert.install.graph import build

    shutil.copyfile(originals / checkpoint.vocabulary.name, folder / checkpoint.vocabulary.name)
    models = build(checkpoint, originals / checkpoint.weights.name, adapter)
    for model, name in zip(models, GRAPHS, strict=True):
        if sys.platform == "win32":
            # Under Wine, a process that has imported both onnx and ONNX Runtime never ends. These
            # weights are mapped from their file too, but each process lays out its own copy.
            onnx.save(model, folder / name, save_as_external_data=True, location=f"{name}.bin")
        else:
            from zhtypo.models.runtime import pack_model

            pack_model(model.SerializeToString(), folder / name)
