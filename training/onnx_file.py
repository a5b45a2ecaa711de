"""Writes a small model that takes rows of `features` and gives rows of `logits`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from onnx import NodeProto, TensorProto, helper, numpy_helper

from zhtypo.tables.arrays import Array

TREES_DOMAIN = "ai.onnx.ml"


def write_model(
    target: Path,
    nodes: Sequence[NodeProto],
    constants: Mapping[str, Array],
    metadata: dict[str, str],
) -> None:
    inputs, outputs = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None])]
        for name in ("features", "logits")
    )
    initializers = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, target.stem, inputs, outputs, initializers)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(TREES_DOMAIN, 5)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    helper.set_model_props(model, metadata)
    target.write_bytes(model.SerializeToString())
