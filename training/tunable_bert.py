"""bert-base-chinese in PyTorch, with the few weights that fine-tuning changes.

`engine/bert/graph.py` is the same network for ONNX Runtime, and a test holds the two together.
"""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from training.int8 import FixedProduct
from zhtypo.models.bert.layout import (
    CHARACTER_ROWS,
    EPSILON,
    HEAD,
    HEADS,
    LAYERS,
    STATE_LAYERS,
    WIDTH,
    Fault,
    layer_names,
    products,
)

#: The lowest layers stay as they are, which saves their share of the backward pass.
_FROZEN_LAYERS = 2
_RANK, _DETECTOR_WIDTH = 12, 96
#: The share of the learned change that is saved. All of it costs BERT some of its general Chinese,
#: and a part finds more real typos than either all or none.
_KEPT = 0.4


class TunableBert:
    """Each product's weight is BERT's plus `up @ down` (LoRA)."""

    def __init__(self, safetensors: Path) -> None:
        published = load_file(safetensors)
        self._products: dict[str, FixedProduct] = {}
        self.learned: dict[str, Tensor] = {}
        for index in range(LAYERS + 1):
            for name, parts in products(index).items():
                weight, bias = (
                    torch.cat([published.pop(f"{part}.{kind}") for part in parts])
                    for kind in ("weight", "bias")
                )
                self._products[name] = FixedProduct(weight, bias)
                if index >= _FROZEN_LAYERS:
                    outputs, inputs = weight.shape
                    down = torch.randn(_RANK, inputs) / inputs**0.5
                    self.learned[f"{name}.down"] = nn.Parameter(down)
                    self.learned[f"{name}.up"] = nn.Parameter(torch.zeros(outputs, _RANK))
        self._fixed = {name: value.bfloat16() for name, value in published.items()}
        sizes = {
            "detector.hidden": (WIDTH * len(STATE_LAYERS), _DETECTOR_WIDTH),
            "detector.output": (_DETECTOR_WIDTH, len(Fault)),
        }
        for name, size in sizes.items():
            self.learned |= dict(nn.Linear(*size).named_parameters(name))

    def save(self, path: Path) -> None:
        shares = {name: _KEPT if name.endswith(".up") else 1 for name in self.learned}
        save_file({n: (v.detach() * shares[n]).half() for n, v in self.learned.items()}, path)

    def read(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """For rows of one length: the last layer's states and the logits of each Fault, flat."""
        count, length = tokens.shape
        x = self._fixed["bert.embeddings.word_embeddings.weight"][tokens]
        x = x + self._fixed["bert.embeddings.position_embeddings.weight"][:length]
        x = x + self._fixed["bert.embeddings.token_type_embeddings.weight"][0]
        outputs = [self._norm(x.flatten(0, 1), "bert.embeddings")]
        for index in range(LAYERS):
            outputs.append(self._layer(outputs[-1], index, count))
        states = torch.cat([outputs[layer] for layer in STATE_LAYERS], dim=1).float()
        hidden = self._learned_dense(states, "detector.hidden").relu()
        return outputs[-1], self._learned_dense(hidden, "detector.output")

    def predict(self, states: Tensor) -> Tensor:
        """Logits over the vocabulary's characters."""
        x = self._norm(functional.gelu(self._dense(states, f"{HEAD}.dense")), HEAD)
        words = self._fixed["bert.embeddings.word_embeddings.weight"][:CHARACTER_ROWS]
        bias = self._fixed["cls.predictions.bias"][:CHARACTER_ROWS]
        return functional.linear(x, words, bias).float()

    def _layer(self, x: Tensor, index: int, count: int) -> Tensor:
        attend, attended, widen, narrow = layer_names(index)
        parts = self._dense(x, f"{attend}.dense").view(count, -1, 3, HEADS, WIDTH // HEADS)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind()
        shares = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5).softmax(dim=3)
        mixed = (shares @ value).transpose(1, 2).reshape(-1, WIDTH)
        x = self._norm(x + self._dense(mixed, f"{attended}.dense"), attended)
        inner = functional.gelu(self._dense(x, f"{widen}.dense"))
        return self._norm(x + self._dense(inner, f"{narrow}.dense"), narrow)

    def _dense(self, x: Tensor, name: str) -> Tensor:
        y = self._products[name](x)
        if f"{name}.up" in self.learned:
            down, up = (self.learned[f"{name}.{part}"].bfloat16() for part in ("down", "up"))
            y = y.addmm_(x @ down.T, up.T)
        return y

    def _learned_dense(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, self.learned[f"{name}.weight"], self.learned[f"{name}.bias"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        gains = self._fixed[f"{name}.LayerNorm.gamma"], self._fixed[f"{name}.LayerNorm.beta"]
        return functional.layer_norm(x, [WIDTH], *gains, EPSILON)
