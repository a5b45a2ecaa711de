"""A product with fixed weights in 8-bit integers, forward and backward.

It takes half the time of bfloat16, and the weights are rounded as they will be for users.
"""

from typing import Any

import torch
from torch import Tensor

from zhtypo.models.bert.install.graph import WEIGHT_RANGE


class FixedProduct:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.scale = weight.abs().amax(dim=1) / WEIGHT_RANGE
        self.codes = (weight / self.scale[:, None]).round().to(torch.int8)
        self.transposed = self.codes.T.contiguous()
        self.bias = bias
        self.ones, self.zeros = torch.ones(weight.shape[1]), torch.zeros(weight.shape[1])

    def __call__(self, x: Tensor) -> Tensor:
        product: Tensor = _Multiply.apply(x, self)
        return product


class _Multiply(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, fixed: FixedProduct) -> Tensor:
        context.fixed = fixed
        codes, steps = _round(x.detach(), fixed.ones)
        return _unround(torch._int_mm(codes, fixed.transposed), steps, fixed.scale, fixed.bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        fixed = context.fixed
        codes, steps = _round(gradients[0].contiguous(), fixed.scale)
        return _unround(torch._int_mm(codes, fixed.codes), steps, fixed.ones, fixed.zeros), None


@torch.compile(dynamic=True)
def _round(x: Tensor, scale: Tensor) -> tuple[Tensor, Tensor]:
    x = x.float() * scale
    steps = x.abs().amax(dim=1, keepdim=True) / 127 + 1e-30
    return (x * steps.reciprocal()).round().to(torch.int8), steps


@torch.compile(dynamic=True)
def _unround(sums: Tensor, steps: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
    return (sums.float() * steps * scale + bias).bfloat16()
