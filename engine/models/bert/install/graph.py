"""The ONNX graph of fine-tuned BERT, built from the published weights and the shipped adapter.

It reads several sequences laid end to end: their `tokens`, each token's `places` in its sequence,
and their `lengths`. For every token it gives `faults`, the log-odds of each Label against NONE.
For the `rows` that are masked, or have a fault with log-odds over `doubtful`, it gives `log_probs`
over the vocabulary's characters.

No step mixes numbers from different sequences, so each comes out exactly as it would alone.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import load_file

from zhtypo.models.bert.checkpoint import Checkpoint
from zhtypo.tables.arrays import Array

#: Without VNNI, x86 adds two int8 products in 16 bits, and 2 * 255 * 64 is the most that fits.
#: ONNX Runtime's other remedy, `session.x64quantprecision`, nearly halves the speed on every x86.
WEIGHT_RANGE = 64

_FUSED = "com.microsoft"
_describe = helper.make_tensor_value_info


class _Builder:
    def __init__(
        self, checkpoint: Checkpoint, published: Any, adapter: Mapping[str, Array]
    ) -> None:
        self.checkpoint, self.names, self.shape = checkpoint, checkpoint.names, checkpoint.shape
        self.weight = published.get_tensor
        self.adapter = {name: value.astype(np.float32) for name, value in adapter.items()}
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
        """`x @ weight.T + bias`, with one int8 scale for each output and one for each token."""
        scale = np.abs(weight).max(axis=1) / np.float32(WEIGHT_RANGE)
        codes = np.rint(weight / scale[:, None]).astype(np.int8).T
        highest, lowest = (self.node(op, x, axes=[1]) for op in ("ReduceMax", "ReduceMin"))
        peaks = self.node("Max", highest, self.node("Neg", lowest), np.array(1e-6, np.float32))
        steps = self.node("Div", peaks, np.array(127, np.float32))
        flat, zero = self.node("Reshape", steps, np.array([-1])), np.array([128], np.uint8)
        zeros = self.node("Expand", zero, self.node("Shape", flat))
        x = self.node("QuantizeLinear", x, flat, zeros, axis=0)
        one = np.array(1, np.float32)
        x = self.node("MatMulIntegerToFloat", x, codes, one, scale, zero, domain=_FUSED)
        return self.node("Add", self.node("Mul", x, steps), bias)

    def dense(self, x: str, index: int, step: str) -> str:
        name = f"{step}.dense"
        parts = self.checkpoint.products(index)[name]
        weight, bias = (
            np.concatenate([self.weight(f"{part}.{kind}") for part in parts])
            for kind in ("weight", "bias")
        )
        if f"{name}.up" in self.adapter:
            weight += self.adapter[f"{name}.up"] @ self.adapter[f"{name}.down"]
        return self.linear(x, weight, bias)

    def norm(self, x: str, name: str) -> str:
        gains = map(self.weight, self.names.norm_of(name))
        return self.node("LayerNormalization", x, *gains, epsilon=self.shape.epsilon)

    def embed(self, words: Array) -> str:
        places = self.weight(self.names.embedding("position"))
        places = places + self.weight(self.names.embedding("token_type"))[0]
        steps = np.abs(words).max(axis=1, keepdims=True) / np.float32(127)
        x = self.node("Gather", np.rint(words / steps).astype(np.int8), "tokens")
        x = self.node("Cast", x, to=TensorProto.FLOAT)
        x = self.node("Mul", x, self.node("Gather", steps, "tokens"))
        x = self.node("Add", x, self.node("Gather", places, "places"))
        return self.norm(x, self.names.embeddings)

    def attend(self, x: str) -> str:
        """Each sequence attends to itself alone."""
        parts = ["query", "key", "value"]
        nodes = [
            helper.make_node("Split", ["joined"], parts, axis=2),
            helper.make_node(
                "MultiHeadAttention", parts, ["mixed"], num_heads=self.shape.heads, domain=_FUSED
            ),
        ]
        inputs, outputs = ([_describe(n, TensorProto.FLOAT, None)] for n in ("joined", "mixed"))
        body = helper.make_graph(nodes, "attention", inputs, outputs)
        x = self.node("Unsqueeze", x, np.array([0]))
        x = self.node("SequenceMap", self.node("SplitToSequence", x, "lengths", axis=1), body=body)
        return self.node("Squeeze", self.node("ConcatFromSequence", x, axis=1), np.array([0]))

    def layer(self, x: str, index: int) -> str:
        attend, attended, widen, narrow = self.names.steps(index)
        mixed = self.attend(self.dense(x, index, attend))
        x = self.norm(self.node("Add", self.dense(mixed, index, attended), x), attended)
        inner = self.node("Gelu", self.dense(x, index, widen), domain=_FUSED)
        return self.norm(self.node("Add", self.dense(inner, index, narrow), x), narrow)

    def detect(self, states: str) -> str:
        hidden, output = (
            [self.adapter[f"detector.{name}.{kind}"] for kind in ("weight", "bias")]
            for name in ("hidden", "output")
        )
        x = self.node("Relu", self.linear(states, *hidden))
        weight, bias = (values - values[0] for values in output)
        x = self.node("Mul", self.node("Unsqueeze", x, np.array([1])), weight)
        x = self.node("ReduceSum", x, np.array([2]), keepdims=0)
        return self.node("Add", x, bias, name="faults")

    def choose_rows(self, faults: str) -> str:
        faults = self.node("Gather", faults, np.array([1, 2, 3]), axis=1)
        worst = self.node("ReduceMax", faults, axes=[1], keepdims=0)
        masked = self.node("Equal", "tokens", np.array(self.checkpoint.tokens.mask))
        chosen = self.node("Or", self.node("Greater", worst, "doubtful"), masked)
        return self.node("Squeeze", self.node("NonZero", chosen), np.array([0]), name="rows")

    def predict(self, x: str, words: Array) -> str:
        head, rows = self.names.transform, self.checkpoint.tokens.characters
        x = self.norm(
            self.node("Gelu", self.dense(x, self.shape.layers, head), domain=_FUSED), head
        )
        bias = self.weight(self.names.output_bias)
        logits = self.linear(x, words[:rows], bias[:rows])
        return self.node("LogSoftmax", logits, name="log_probs")


def build(checkpoint: Checkpoint, weights: Path, adapter: Path) -> onnx.ModelProto:
    with safe_open(weights, "np") as published:
        builder = _Builder(checkpoint, published, load_file(adapter))
        words = builder.weight(checkpoint.names.embedding("word"))
        outputs = [builder.embed(words)]
        for index in range(checkpoint.shape.layers):
            outputs.append(builder.layer(outputs[-1], index))
        read = (outputs[layer] for layer in checkpoint.trained.detector_layers)
        states = builder.node("Concat", *read, axis=1)
        rows = builder.choose_rows(builder.detect(states))
        builder.predict(builder.node("Gather", outputs[-1], rows), words)

    graph = builder.graph
    for name in ("tokens", "places", "lengths"):
        graph.input.append(_describe(name, TensorProto.INT64, [None]))
    graph.input.append(_describe("doubtful", TensorProto.FLOAT, []))
    graph.output.append(_describe("faults", TensorProto.FLOAT, [None, None]))
    graph.output.append(_describe("rows", TensorProto.INT64, [None]))
    graph.output.append(_describe("log_probs", TensorProto.FLOAT, [None, None]))
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)
