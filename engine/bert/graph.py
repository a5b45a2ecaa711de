"""The ONNX graph of bert-base-chinese, built straight from its safetensors.

It reads `tokens` [batch, length] and `rows`, indices into the flattened batch. For each of those
rows it gives `log_probs` over the vocabulary's characters, and hidden `states`.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from engine.arrays import Array

#: The vocabulary's single characters come first. The output layer leaves out the rest.
_CHARACTER_ROWS = 8106
#: The layers, counted from 1, whose outputs are joined into `states`.
_STATE_LAYERS = (8, 12)

#: Without VNNI, x86 adds two int8 products in 16 bits, and 2 * 255 * 64 is the most that fits.
#: ONNX Runtime's other remedy, `session.x64quantprecision`, nearly halves the speed on every x86.
_WEIGHT_RANGE = 64

_LAYERS, _HEADS, _WIDTH, _EPSILON = 12, 12, 768, 1e-12
_FUSED = "com.microsoft"


class _Builder:
    def __init__(self, weights: Any) -> None:
        self.weight = weights.get_tensor
        self.graph = onnx.GraphProto(name="bert")

    def constant(self, value: Array) -> str:
        name = f"constant{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(value, name))
        return name

    def node(self, op: str, *inputs: str | Array, name: str = "", **attributes: Any) -> str:
        name = name or f"{op}{len(self.graph.node)}"
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        self.graph.node.append(helper.make_node(op, names, [name], **attributes))
        return name

    def linear(self, x: str, weight: Array, bias: Array) -> str:
        """`x @ weight.T + bias`, with one int8 scale for each output and for each token.

        ONNX Runtime takes one scale for all of `x`, which a few outlying tokens would set. Scaling
        each token to [-1, 1] first costs 12% in time and removes most of the error.
        """
        scale = np.abs(weight).max(axis=1) / np.float32(_WEIGHT_RANGE)
        codes = np.rint(weight / scale[:, None]).astype(np.int8).T
        peak = self.node("ReduceMax", self.node("Abs", x), axes=[-1])
        x = self.node("Div", x, peak)
        x = self.node("DynamicQuantizeMatMul", x, codes, scale, domain=_FUSED)
        return self.node("Add", self.node("Mul", x, peak), bias)

    def dense(self, x: str, *names: str) -> str:
        """The named layers side by side, as one product."""
        weight, bias = (
            np.concatenate([self.weight(f"{name}.{part}") for name in names])
            for part in ("weight", "bias")
        )
        return self.linear(x, weight, bias)

    def norm(self, x: str, name: str, skip: str = "") -> str:
        gains = self.weight(f"{name}.LayerNorm.gamma"), self.weight(f"{name}.LayerNorm.beta")
        if skip:
            x = self.node("Add", x, skip)
        return self.node("LayerNormalization", x, *gains, epsilon=_EPSILON)

    def embed(self, words: Array) -> str:
        places = self.weight("bert.embeddings.position_embeddings.weight")
        places = places + self.weight("bert.embeddings.token_type_embeddings.weight")[0]
        length = self.node("Shape", "tokens", start=1, end=2)
        x = self.node("Gather", words.astype(np.float16), "tokens")
        x = self.node("Cast", x, to=TensorProto.FLOAT)
        x = self.node("Add", x, self.node("Slice", places, np.array([0]), length))
        return self.norm(x, "bert.embeddings")

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.graph.node.append(helper.make_node("Split", [self.dense(x, *parts)], parts, axis=2))
        mixed = self.node("MultiHeadAttention", *parts, num_heads=_HEADS, domain=_FUSED)
        x = self.norm(
            self.dense(mixed, f"{name}.attention.output.dense"), f"{name}.attention.output", x
        )
        inner = self.node("Gelu", self.dense(x, f"{name}.intermediate.dense"), domain=_FUSED)
        return self.norm(self.dense(inner, f"{name}.output.dense"), f"{name}.output", x)

    def pick_rows(self, x: str) -> str:
        return self.node("Gather", self.node("Reshape", x, np.array([-1, _WIDTH])), "rows")

    def predict(self, x: str, words: Array) -> str:
        head = "cls.predictions.transform"
        x = self.norm(self.node("Gelu", self.dense(x, f"{head}.dense"), domain=_FUSED), head)
        bias = self.weight("cls.predictions.bias")
        logits = self.linear(x, words[:_CHARACTER_ROWS], bias[:_CHARACTER_ROWS])
        return self.node("LogSoftmax", logits, name="log_probs")


def build(safetensors: Path) -> onnx.ModelProto:
    with safe_open(safetensors, "np") as weights:
        builder = _Builder(weights)
        words = builder.weight("bert.embeddings.word_embeddings.weight")
        outputs = [builder.embed(words)]
        for index in range(_LAYERS):
            outputs.append(builder.layer(outputs[-1], f"bert.encoder.layer.{index}"))
        builder.predict(builder.pick_rows(outputs[-1]), words)
    states = [builder.pick_rows(outputs[layer]) for layer in _STATE_LAYERS]
    builder.node("Concat", *states, axis=1, name="states")

    graph, describe = builder.graph, helper.make_tensor_value_info
    graph.input.append(describe("tokens", TensorProto.INT64, ["batch", "length"]))
    graph.input.append(describe("rows", TensorProto.INT64, ["rows"]))
    for name in ("log_probs", "states"):
        graph.output.append(describe(name, TensorProto.FLOAT, ["rows", None]))
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)
