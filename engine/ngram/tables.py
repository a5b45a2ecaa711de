"""Everything that the n-gram path reads from one folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.ngram.alphabet import Alphabet
from engine.ngram.confusions import Confusions
from engine.ngram.language_model import LanguageModel
from engine.ngram.lexicon import Lexicon
from engine.ngram.slips import Slips

LANGUAGE_MODEL, SLIPS = "characters.bin", "slips.json"


@dataclass(frozen=True)
class Tables:
    alphabet: Alphabet
    lexicon: Lexicon
    confusions: Confusions
    language_model: LanguageModel
    slips: Slips

    @classmethod
    def load(cls, folder: Path) -> "Tables":
        counts: Mapping[str, int] = json.loads((folder / SLIPS).read_bytes())
        return cls(
            Alphabet.load(folder),
            Lexicon.load(folder),
            Confusions.load(folder),
            LanguageModel(folder / LANGUAGE_MODEL),
            Slips(counts),
        )
