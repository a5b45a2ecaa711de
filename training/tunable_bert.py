"""A checkpoint in PyTorch, with the few weights that fine-tuning changes.

`install/graph.py` is the same network for ONNX Runtime, and a test holds the two together.
"""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from training.int8 import FixedProduct
from zhtypo.models.bert.checkpoint import Checkpoint
from zhtypo.models.bert.network import Label

_RANK, _DETECTOR_WIDTH = 12, 64


class TunableBert:
    """Each product's weight is BERT's plus `up @ down` (LoRA)."""

    def __init__(self, checkpoint: Checkpoint, originals: Path) -> None:
        self._checkpoint, self._names, self._shape = checkpoint, checkpoint.names, checkpoint.shape
        published = load_file(originals / checkpoint.weights.name)
        self._products: dict[str, FixedProduct] = {}
        self.learned: dict[str, Tensor] = {}
        for index in range(self._shape.layers + 1):
            for name, parts in checkpoint.products(index).items():
                weight, bias = (
                    torch.cat([published.pop(f"{part}.{kind}") for part in parts])
                    for kind in ("weight", "bias")
                )
                self._products[name] = FixedProduct(weight, bias)
                # A frozen layer saves its share of the backward pass.
                if index >= checkpoint.trained.frozen_layers:
                    outputs, inputs = weight.shape
                    down = torch.randn(_RANK, inputs) / inputs**0.5
                    self.learned[f"{name}.down"] = nn.Parameter(down)
                    self.learned[f"{name}.up"] = nn.Parameter(torch.zeros(outputs, _RANK))
        self._fixed = {name: value.bfloat16() for name, value in published.items()}
        for name, layers in checkpoint.trained.detectors.items():
            hidden = nn.Linear(self._shape.width * len(layers), 3 * _DETECTOR_WIDTH)
            self.learned |= dict(hidden.named_parameters(f"{name}.hidden"))
            output = nn.Linear(_DETECTOR_WIDTH, len(Label))
            self.learned |= dict(output.named_parameters(f"{name}.output"))
        self._share = 1.0

    def settle(self, share: float) -> None:
        """Keeps this share of the change to BERT. From now on only the detectors learn."""
        self._share = share
        for name, value in self.learned.items():
            value.requires_grad_(not name.endswith((".up", ".down")))

    def save(self, path: Path, notes: dict[str, str]) -> None:
        shares = {name: self._share if name.endswith(".up") else 1 for name in self.learned}
        weights = {n: (v.detach() * shares[n]).half() for n, v in self.learned.items()}
        save_file(weights, path, notes)

    def read(self, tokens: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """For rows of one length: the last layer's states and each detector's logits, flat."""
        count, length = tokens.shape
        x = self._fixed[self._names.embedding("word")][tokens]
        x = x + self._fixed[self._names.embedding("position")][:length]
        x = x + self._fixed[self._names.embedding("token_type")][0]
        outputs = [self._norm(x.flatten(0, 1), self._names.embeddings)]
        for index in range(self._shape.layers):
            outputs.append(self._layer(outputs[-1], index, count))
        return outputs[-1], {
            name: self._detect(torch.cat([outputs[layer] for layer in layers], dim=1), name)
            for name, layers in self._checkpoint.trained.detectors.items()
        }

    def predict(self, states: Tensor) -> Tensor:
        """Logits over the vocabulary's characters."""
        head, rows = self._names.transform, self._checkpoint.tokens.characters
        x = self._norm(functional.gelu(self._dense(states, f"{head}.dense")), head)
        words = self._fixed[self._names.embedding("word")][:rows]
        bias = self._fixed[self._names.output_bias][:rows]
        return functional.linear(x, words, bias).float()

    def _detect(self, states: Tensor, name: str) -> Tensor:
        """Each token is judged with its two neighbours, as a gap lies between two."""
        before, here, after = self._learned_dense(states.float(), f"{name}.hidden").chunk(3, dim=1)
        hidden = before.roll(1, 0) + here + after.roll(-1, 0)
        return self._learned_dense(hidden.relu(), f"{name}.output")

    def _layer(self, x: Tensor, index: int, count: int) -> Tensor:
        attend, attended, widen, narrow = self._names.steps(index)
        heads, width = self._shape.heads, self._shape.width
        parts = self._dense(x, f"{attend}.dense").view(count, -1, 3, heads, width // heads)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind()
        shares = (query @ key.transpose(2, 3) * (width // heads) ** -0.5).softmax(dim=3)
        mixed = (shares @ value).transpose(1, 2).reshape(-1, width)
        x = self._norm(x + self._dense(mixed, f"{attended}.dense"), attended)
        inner = functional.gelu(self._dense(x, f"{widen}.dense"))
        return self._norm(x + self._dense(inner, f"{narrow}.dense"), narrow)

    def _dense(self, x: Tensor, name: str) -> Tensor:
        y = self._products[name](x)
        if f"{name}.up" in self.learned:
            down, up = (self.learned[f"{name}.{part}"].bfloat16() for part in ("down", "up"))
            y = y.addmm_(x @ down.T, up.T, alpha=self._share)
        return y

    def _learned_dense(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, self.learned[f"{name}.weight"], self.learned[f"{name}.bias"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        gains = (self._fixed[part] for part in self._names.norm_of(name))
        return functional.layer_norm(x, [self._shape.width], *gains, self._shape.epsilon)
