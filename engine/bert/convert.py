"""Writes bert-base-chinese as an int8 ONNX file. Importing this does not import onnx."""

from pathlib import Path

#: Raised whenever the graph changes, so that an older conversion in the cache is not loaded.
FORMAT = 3


def convert(safetensors: Path, target: Path) -> None:
    from engine.bert.graph import build

    target.write_bytes(build(safetensors).SerializeToString())
