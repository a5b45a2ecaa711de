"""Writes the fine-tuned BERT as an int8 ONNX model. Importing this does not import onnx."""

import zlib
from functools import cache
from pathlib import Path

from zhtypo.tables.assets import data_folder

ADAPTER = "bert-adapter.safetensors"
#: Raised whenever the graph changes.
_FORMAT = 5


@cache
def version() -> str:
    """Changes with the graph and with the adapter, so that an older conversion is not loaded."""
    return f"{_FORMAT}-{zlib.crc32((data_folder() / ADAPTER).read_bytes()):08x}"


def convert(safetensors: Path, target: Path, adapter: Path | None = None) -> None:
    import onnx

    from zhtypo.models.bert.install.graph import build

    model = build(safetensors, adapter or data_folder() / ADAPTER)
    # ONNX Runtime maps weights that lie in a file of their own, which saves 80 MB of memory.
    onnx.save(model, target, save_as_external_data=True, location="weights.bin")
