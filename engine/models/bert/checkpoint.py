"""All that is particular to one pretrained BERT. Importing this does not import NumPy.

Another checkpoint is a new entry at the end, and a retraining: see docs/training.md.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str

    def matches(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True)
class Tokens:
    """Line numbers in the vocabulary, from 0."""

    unknown: int
    start: int
    end: int
    mask: int
    #: The single characters all lie before this one. The output layer leaves out the rest.
    characters: int


@dataclass(frozen=True)
class Shape:
    layers: int
    heads: int
    width: int
    #: Of layer normalisation.
    epsilon: float


@dataclass(frozen=True)
class WeightNames:
    """The prefixes of the published weights. Below them, they are named as Transformers does."""

    embeddings: str
    #: With `{}` for the layer's index.
    layer: str
    #: The masked language model's output, which shares the word embeddings.
    head: str
    #: A layer normalisation's two parts. Newer checkpoints have `weight` and `bias`.
    norm: tuple[str, str]

    def embedding(self, table: str) -> str:
        """`table` is `word`, `position` or `token_type`."""
        return f"{self.embeddings}.{table}_embeddings.weight"

    def steps(self, index: int) -> list[str]:
        steps = ("attention.self", "attention.output", "intermediate", "output")
        return [f"{self.layer.format(index)}.{step}" for step in steps]

    def norm_of(self, step: str) -> list[str]:
        return [f"{step}.LayerNorm.{part}" for part in self.norm]

    @property
    def transform(self) -> str:
        return f"{self.head}.transform"

    @property
    def output_bias(self) -> str:
        return f"{self.head}.bias"


@dataclass(frozen=True)
class Trained:
    """What training adds to a checkpoint. The files ship in data/."""

    adapter: str
    #: The ranker that picks the places to mask, and the one that has the last word.
    screen: str
    ranker: str
    #: The trees that stop sound sentences: before BERT, and after its `early_layer`.
    gates: tuple[str, str]
    #: The lowest layers, which the adapter leaves as they are.
    frozen_layers: int
    #: The layers, counted from 1, whose outputs the adapter's detector reads.
    detector_layers: tuple[int, ...]
    #: The layer that its early detector reads. A sentence that looks sound there goes no further.
    early_layer: int

    @property
    def detectors(self) -> dict[str, tuple[int, ...]]:
        """By their names in the adapter, with the layers that each reads."""
        return {"early": (self.early_layer,), "detector": self.detector_layers}


@dataclass(frozen=True)
class Checkpoint:
    #: On the hub. Nothing but the pinned files is ever fetched or converted.
    repository: str
    revision: str
    vocabulary: PinnedFile
    weights: PinnedFile
    #: Bytes of free space to ask for before converting.
    converted_size: int
    tokens: Tokens
    shape: Shape
    names: WeightNames
    trained: Trained

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    @property
    def files(self) -> tuple[PinnedFile, ...]:
        """The small one comes first, so that a wrong endpoint is found out cheaply."""
        return self.vocabulary, self.weights

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)

    def products(self, index: int) -> dict[str, list[str]]:
        """A layer's matrix products, each with the published matrices that it joins.

        The head counts as the layer after the last.
        """
        if index == self.shape.layers:
            head = f"{self.names.transform}.dense"
            return {head: [head]}
        attend, *others = self.names.steps(index)
        joined = {f"{attend}.dense": [f"{attend}.{part}" for part in ("query", "key", "value")]}
        return joined | {f"{name}.dense": [f"{name}.dense"] for name in others}


BERT_BASE_CHINESE = Checkpoint(
    repository="google-bert/bert-base-chinese",
    revision="8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    vocabulary=PinnedFile(
        "vocab.txt", 109_540, "45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c"
    ),
    weights=PinnedFile(
        "model.safetensors",
        411_553_788,
        "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
    ),
    # It takes about 205 MB.
    converted_size=250_000_000,
    tokens=Tokens(unknown=100, start=101, end=102, mask=103, characters=8106),
    shape=Shape(layers=12, heads=12, width=768, epsilon=1e-12),
    names=WeightNames(
        embeddings="bert.embeddings",
        layer="bert.encoder.layer.{}",
        head="cls.predictions",
        norm=("gamma", "beta"),
    ),
    trained=Trained(
        adapter="bert-adapter.safetensors",
        screen="bert-screen.onnx",
        ranker="bert.onnx",
        gates=("bert-gate-1.onnx", "bert-gate-2.onnx"),
        frozen_layers=1,
        detector_layers=(8, 12),
        early_layer=4,
    ),
)

#: The one that the `bert` model is made from.
CHECKPOINT = BERT_BASE_CHINESE
