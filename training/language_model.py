"""Trains the character 5-gram with KenLM's `lmplz` and `build_binary`, which must be on PATH."""

import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

#: Chosen to keep the model near 36 MB, and so the wheel under 50.
_PRUNE = ("0", "1", "1", "2", "3")


def train(skeletons: Iterable[str], target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        text, arpa = Path(scratch, "text"), Path(scratch, "arpa")
        with text.open("w", encoding="utf-8") as out:
            out.writelines(" ".join(skeleton) + "\n" for skeleton in skeletons)
        count = ["lmplz", "-o", "5", "-S", "4G", "-T", scratch, "--prune", *_PRUNE]
        subprocess.run([*count, "--text", text, "--arpa", arpa], check=True)
        pack = ["build_binary", "-q", "6", "-b", "5", "-a", "22", "trie"]
        subprocess.run([*pack, arpa, target], check=True)
