"""The ONNX graphs of fine-tuned BERT, built from the published weights and the shipped adapter.

They read several sequences laid end to end: their `tokens` and their `lengths`. Each gives every
token's `faults`, the log-odds of each Label against NONE.

The lower layers also take each token's `places` in its sequence, and give the `states` that the
upper ones go on from. For the `rows` that are masked, or have a fault with log-odds over
`doubtful`, those give `log_probs` over the vocabulary's characters.

Each sequence comes out exactly as it would alone, but for the faults of its first and last tokens.
"""

from collections.abc import Mapping, Sequence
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
#: The type and shape of each input and output.
_VALUES: dict[str, tuple[int, list[None]]] = {
    **dict.fromkeys(("tokens", "lengths", "places", "rows"), (TensorProto.INT64, [None])),
    **dict.fromkeys(("states", "faults", "log_probs"), (TensorProto.FLOAT, [None, None])),
    "doubtful": (TensorProto.FLOAT, []),
}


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

    def detect(self, outputs: Mapping[int, str], detector: str) -> str:
        """`outputs` are the layers', counted from 1. A token is judged with its two neighbours."""
        layers = self.checkpoint.trained.detectors[detector]
        states = self.node("Concat", *(outputs[layer] for layer in layers), axis=1)
        (weight, bias), output = (
            [self.adapter[f"{detector}.{name}.{kind}"] for kind in ("weight", "bias")]
            for name in ("hidden", "output")
        )
        x, width = self.linear(states, weight, bias), len(bias) // 3
        # Negative padding cuts. Each third is cut out, and moved to the token that uses it.
        thirds = (
            self.node("Pad", x, np.array([1 - i, -i * width, i - 1, (i - 2) * width]))
            for i in range(3)
        )
        x = self.node("Relu", self.node("Sum", *thirds))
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
        x = self.node("Gelu", self.dense(x, self.shape.layers, head), domain=_FUSED)
        bias = self.weight(self.names.output_bias)
        logits = self.linear(self.norm(x, head), words[:rows], bias[:rows])
        return self.node("LogSoftmax", logits, name="log_probs")

    def finished(self, inputs: Sequence[str], outputs: Sequence[str]) -> onnx.ModelProto:
        self.graph.input.extend(_describe(name, *_VALUES[name]) for name in inputs)
        self.graph.output.extend(_describe(name, *_VALUES[name]) for name in outputs)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(self.graph, opset_imports=opsets, ir_version=9)


def build(checkpoint: Checkpoint, weights: Path, adapter: Path) -> list[onnx.ModelProto]:
    """The lower layers and the upper ones."""
    early, layers = checkpoint.trained.early_layer, checkpoint.shape.layers
    with safe_open(weights, "np") as published:
        lower, upper = (_Builder(checkpoint, published, load_file(adapter)) for _ in range(2))
        words = lower.weight(checkpoint.names.embedding("word"))
        x = lower.embed(words)
        for index in range(early):
            x = lower.layer(x, index)
        outputs = {early: lower.node("Identity", x, name="states")}
        lower.detect(outputs, "early")
        for index in range(early, layers):
            outputs[index + 1] = upper.layer(outputs[index], index)
        rows = upper.choose_rows(upper.detect(outputs, "detector"))
        upper.predict(upper.node("Gather", outputs[layers], rows), words)
    return [
        lower.finished(["tokens", "lengths", "places"], ["faults", "states"]),
        upper.finished(
            ["tokens", "lengths", "states", "doubtful"], ["faults", "rows", "log_probs"]
        ),
    ]
