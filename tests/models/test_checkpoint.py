"""Nothing but its description ties the code to a checkpoint."""

import hashlib
from math import erf

import numpy as np
import pytest
from safetensors.numpy import save_file

from zhtypo.models.bert.checkpoint import (
    Checkpoint,
    PinnedFile,
    Shape,
    Tokens,
    Trained,
    WeightNames,
)
from zhtypo.models.bert.install.convert import convert
from zhtypo.models.bert.model import PlainPass
from zhtypo.models.bert.network import NOTHING, Network
from zhtypo.models.sheet import Sheet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables
from zhtypo.text.skeleton import skeleton_of

CHARACTERS = "请先安按装驱动程序"
PIECES = ["<pad>", "<mask>", "</s>", "<s>", "<unk>", *CHARACTERS, "make", "##s"]
LAYERS, HEADS, WIDTH, INNER, EPSILON = 3, 2, 16, 24, 1e-5
NORMS = ["net.in", "lm.transform"]
PRODUCTS = {"lm.transform.dense": (WIDTH, WIDTH)}
for layer in (f"net.block{index}" for index in range(LAYERS)):
    NORMS += [f"{layer}.attention.output", f"{layer}.output"]
    for step in ("self.query", "self.key", "self.value", "output.dense"):
        PRODUCTS[f"{layer}.attention.{step}"] = WIDTH, WIDTH
    PRODUCTS[f"{layer}.intermediate.dense"] = INNER, WIDTH
    PRODUCTS[f"{layer}.output.dense"] = WIDTH, INNER
ADAPTED = "net.block2.output.dense"


def random_weights():
    """Those that would be published, and the adapter's."""
    chance = np.random.default_rng(0)

    def drawn(shapes):
        return {
            name: (chance.normal(size=shape) / shape[-1] ** 0.5).astype(np.float32)
            for name, shape in shapes.items()
        }

    def linear(shapes):
        weights = {f"{name}.weight": shape for name, shape in shapes.items()}
        return drawn(weights | {f"{name}.bias": shape[:1] for name, shape in shapes.items()})

    tables = {"word": len(PIECES), "position": 32, "token_type": 2}
    published = linear(PRODUCTS) | drawn({"lm.bias": (len(PIECES),)})
    published |= drawn({f"net.in.{n}_embeddings.weight": (k, WIDTH) for n, k in tables.items()})
    published |= linear({f"{name}.LayerNorm": (WIDTH,) for name in NORMS})
    for name in NORMS:
        published[f"{name}.LayerNorm.weight"] += 1
    adapter = linear({"detector.hidden": (24, 2 * WIDTH), "detector.output": (4, 8)})
    adapter |= linear({"early.hidden": (24, WIDTH), "early.output": (4, 8)})
    return published, adapter | drawn({f"{ADAPTED}.up": (WIDTH, 2), f"{ADAPTED}.down": (2, INNER)})


def in_floats(tokens):
    """The network as its paper gives it: the detectors' log-odds, and the log-probabilities."""
    published, adapter = random_weights()
    w = published | adapter
    w[f"{ADAPTED}.weight"] += w[f"{ADAPTED}.up"] @ w[f"{ADAPTED}.down"]

    def dense(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + EPSILON)
        return x * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    def gelu(x):
        return x * (1 + np.vectorize(erf)(x / 2**0.5)) / 2

    def softmax(x):
        return np.exp(x) / np.exp(x).sum(-1, keepdims=True)

    def detect(x, name):
        before, here, after = np.split(dense(x, f"{name}.hidden"), 3, axis=1)
        logits = dense(np.maximum(before[:-2] + here[1:-1] + after[2:], 0), f"{name}.output")
        return logits - logits[:, :1]

    words, places, types = (
        w[f"net.in.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    states = [norm(words[tokens] + places[: len(tokens)] + types[0], "net.in")]
    for layer in (f"net.block{index}" for index in range(LAYERS)):
        x = states[-1]
        query, key, value = (
            np.stack(np.split(dense(x, f"{layer}.attention.self.{part}"), HEADS, axis=1))
            for part in ("query", "key", "value")
        )
        mixed = np.hstack(softmax(query @ key.mT / (WIDTH / HEADS) ** 0.5) @ value)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = gelu(dense(x, f"{layer}.intermediate.dense"))
        states.append(norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output"))
    early, late = detect(states[1], "early"), detect(np.hstack([states[1], states[3]]), "detector")
    x = norm(gelu(dense(states[-1], "lm.transform.dense")), "lm.transform")
    return early, late, np.log(softmax((x @ words.T + w["lm.bias"])[:, :-2]))


def pinned(path):
    return PinnedFile(path.name, path.stat().st_size, hashlib.sha256(path.read_bytes()).hexdigest())


@pytest.fixture(scope="module")
def tables():
    return Tables.load(data_folder())


@pytest.fixture(scope="module")
def tiny(tmp_path_factory, tables):
    """It shares no size, name or special token with the shipped checkpoint."""
    originals, converted = map(tmp_path_factory.mktemp, ("originals", "converted"))
    for weights, name in zip(random_weights(), ("tiny.st", "adapter.st"), strict=True):
        save_file(weights, originals / name)
    (originals / "pieces.txt").write_text("\n".join(PIECES), encoding="utf-8")
    checkpoint = Checkpoint(
        repository="tests/tiny",
        revision="0" * 40,
        vocabulary=pinned(originals / "pieces.txt"),
        weights=pinned(originals / "tiny.st"),
        converted_size=100_000,
        tokens=Tokens(unknown=4, start=3, end=2, mask=1, characters=len(PIECES) - 2),
        shape=Shape(LAYERS, HEADS, WIDTH, EPSILON),
        names=WeightNames("net.in", "net.block{}", "lm", ("weight", "bias")),
        trained=Trained(
            "adapter.st",
            "screen.onnx",
            "ranker.onnx",
            ("1.onnx", "2.onnx"),
            2,
            (1, 3),
            early_layer=1,
        ),
    )
    convert(checkpoint, originals, originals / "adapter.st", converted)
    return Network(checkpoint, converted, tables.alphabet)


def test_another_checkpoint_computes_what_its_weights_say(tiny, tables):
    tokens = tiny.vocabulary.tokenize(skeleton_of("请先按装make驱动器"))
    assert [PIECES[each] for each in tokens] == [*"请先按装", "make", *"驱动", "<unk>"]
    tokens[2] = PIECES.index("<mask>")
    (begun,) = tiny.begin([tokens])
    prediction = tiny.finish([begun])
    early, faults, log_probs = in_floats([PIECES.index("<s>"), *tokens, PIECES.index("</s>")])
    assert np.ptp(faults) > 1
    assert begun.faults == pytest.approx(early, abs=0.1)
    assert prediction.faults[1:-1] == pytest.approx(faults, abs=0.1)
    assert np.flatnonzero(prediction.rows).tolist() == [3]
    row = prediction.log_probs[prediction.rows[3]]
    assert row[tables.alphabet.encode(CHARACTERS)] == pytest.approx(log_probs[3, 5:], abs=0.1)
    assert row[tables.alphabet.encode("器")] == NOTHING


def test_another_checkpoint_gives_rankers_the_features_to_train_on(tiny, tables):
    plain = PlainPass.of(Sheet([skeleton_of("请先按装驱动程序")], tables), tiny)
    candidates, features = plain.verify(lambda known: np.ones(len(known["gain"])), 0)
    assert len(features["masked_gain"]) == len(candidates) > 0
    assert (features["masked_new"][candidates.lengths > 0] < 0).all()
    assert all(np.isfinite(column).all() for column in features.values())
