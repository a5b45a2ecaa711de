"""Everything that the n-gram path reads from one folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from zhtypo.tables.alphabet import FIRST_HAN, Alphabet
from zhtypo.tables.arrays import Array
from zhtypo.tables.confusions import Confusions
from zhtypo.tables.language_model import LanguageModel
from zhtypo.tables.lexicon import Lexicon
from zhtypo.tables.typo_counts import TypoCounts

TYPO_COUNTS = "typo-counts.json"


@dataclass(frozen=True)
class Tables:
    alphabet: Alphabet
    lexicon: Lexicon
    confusions: Confusions
    language_model: LanguageModel
    typo_counts: TypoCounts

    @classmethod
    def load(cls, folder: Path) -> "Tables":
        counts: Mapping[str, int] = json.loads((folder / TYPO_COUNTS).read_bytes())
        return cls(
            Alphabet.load(folder),
            Lexicon.load(folder),
            Confusions.load(folder),
            LanguageModel.load(folder),
            TypoCounts(counts),
        )

    @cached_property
    def known_typos(self) -> Array:
        """For each id, the ids that writers meant by it, padded with 0."""
        meant, encode = self.typo_counts.meant, self.alphabet.encode
        table = np.zeros((len(self.alphabet.codes), max(map(len, meant.values()))), np.uint16)
        for typed, options in zip(encode("".join(meant)), meant.values(), strict=True):
            table[typed, : len(options)] = encode("".join(options))
        table[table < FIRST_HAN] = 0
        table[:FIRST_HAN] = 0
        return table
