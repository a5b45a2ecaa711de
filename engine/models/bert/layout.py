"""The shape of bert-base-chinese, the names of its weights, and what fine-tuning adds to it."""

from enum import IntEnum

LAYERS, HEADS, WIDTH, EPSILON = 12, 12, 768, 1e-12
#: The vocabulary's single characters come first. The output layer leaves out the rest.
CHARACTER_ROWS = 8106
#: The layers, counted from 1, whose outputs the detector reads.
STATE_LAYERS = (8, 12)
HEAD = "cls.predictions.transform"
UNKNOWN, START, END, MASK = 100, 101, 102, 103

#: Without VNNI, x86 adds two int8 products in 16 bits, and 2 * 255 * 64 is the most that fits.
#: ONNX Runtime's other remedy, `session.x64quantprecision`, nearly halves the speed on every x86.
WEIGHT_RANGE = 64


class Fault(IntEnum):
    """What the detector says of a symbol."""

    NONE = 0
    WRONG = 1
    EXTRA = 2
    #: A character is missing before this one.
    GAP = 3


def layer_names(index: int) -> list[str]:
    steps = ("attention.self", "attention.output", "intermediate", "output")
    return [f"bert.encoder.layer.{index}.{step}" for step in steps]


def products(index: int) -> dict[str, list[str]]:
    """A layer's matrix products, each with the published matrices that it joins.

    The head counts as the layer after the last.
    """
    if index == LAYERS:
        return {f"{HEAD}.dense": [f"{HEAD}.dense"]}
    attend, *others = layer_names(index)
    joined = {f"{attend}.dense": [f"{attend}.{part}" for part in ("query", "key", "value")]}
    return joined | {f"{name}.dense": [f"{name}.dense"] for name in others}
