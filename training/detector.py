"""Trains the detector on BERT's states for sentences with synthetic typos."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from onnx import helper
from sklearn.neural_network import MLPClassifier

from engine.arrays import Array
from engine.bert.detector import Fault
from engine.bert.network import Network
from engine.ngram.alphabet import Alphabet
from training.labelled import Example
from training.onnx_file import write_model

#: The share of sound symbols that is kept, beside those next to a fault.
_KEPT = 0.25
_WIDTH, _EPOCHS = 192, 4


def read_states(examples: list[Example], alphabet: Alphabet) -> tuple[Array, Array]:
    network = Network(alphabet)

    def read(index: int) -> tuple[Array, Array]:
        typed, faults = examples[index].typed, _faults(examples[index])
        near = np.convolve(faults, np.ones(3))[1:-1] > 0
        chosen = np.random.default_rng(index).random(len(faults)) < _KEPT
        rows = np.flatnonzero(near | chosen | (np.arange(len(faults)) == index % len(faults)))
        _, states = network.read(network.tokenize(typed, alphabet.encode(typed.text)), rows)
        return states.astype(np.float16), faults[rows]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        states, faults = zip(*pool.map(read, range(len(examples))), strict=True)
    return np.concatenate(states), np.concatenate(faults)


def fit(states: Array, faults: Array, target: Path) -> None:
    inputs = states.astype(np.float32)
    mean, spread = inputs[::20].mean(axis=0), inputs[::20].std(axis=0)
    inputs -= mean
    inputs /= spread
    network = MLPClassifier((_WIDTH,), alpha=0.03, batch_size=512, random_state=0)
    for epoch in range(_EPOCHS):
        network.partial_fit(inputs, faults, classes=list(Fault))
        # Small last steps settle the weights. scikit-learn has no schedule for Adam.
        network._optimizer.learning_rate_init = 1e-3 * 0.4 ** (epoch + 1)
    (first, second), (first_bias, second_bias) = network.coefs_, network.intercepts_
    first = first / spread[:, None]
    weights = {"w1": first, "b1": first_bias - mean @ first, "w2": second, "b2": second_bias}
    nodes = [
        helper.make_node("Gemm", ["features", "w1", "b1"], ["sums"]),
        helper.make_node("Relu", ["sums"], ["hidden"]),
        helper.make_node("Gemm", ["hidden", "w2", "b2"], ["logits"]),
    ]
    write_model(target, nodes, weights, {})


def _faults(example: Example) -> Array:
    faults = np.zeros(len(example.typed.text), int)
    for start, end, new in example.edits():
        if start == end:
            faults[start : start + 1] = Fault.GAP
        else:
            faults[start:end] = Fault.WRONG if new else Fault.EXTRA
    return faults
