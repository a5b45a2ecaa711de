"""Draws how the shipped adapter did on real typos while it learned. See docs/training.md."""

import argparse
import json
from pathlib import Path

from safetensors import safe_open

from benchmarks.figures import drawn
from zhtypo.models.bert.install.convert import shipped_adapter


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.adapter", description=__doc__)
    parser.add_argument("target", type=Path, metavar="SVG")
    with safe_open(shipped_adapter(), "np") as adapter:
        curve = json.loads(adapter.metadata()["curve"])
    millions = [point.pop("tokens") / 1e6 for point in curve]
    with drawn(parser.parse_args().target, 7, 3.6) as axes:
        for index, name in enumerate(curve[0]):
            style = f"C{index % 3}{':' if name.startswith('early') else '-'}"
            axes.plot(millions, [point[name] for point in curve], style, label=name)
        axes.set(ylim=(0, None), xlabel="millions of tokens", ylabel="share of typos doubted")
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


if __name__ == "__main__":
    main()
