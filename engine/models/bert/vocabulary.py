"""BERT's tokens for a skeleton."""

from pathlib import Path

import numpy as np

from zhtypo.models.bert.checkpoint import Checkpoint
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.arrays import Array
from zhtypo.text.han import OBJECT
from zhtypo.text.skeleton import Skeleton

_LONGEST_PIECE = 16


class Vocabulary:
    def __init__(self, checkpoint: Checkpoint, folder: Path, alphabet: Alphabet) -> None:
        self.special = checkpoint.tokens
        pieces = (folder / checkpoint.vocabulary.name).read_text(encoding="utf-8").split("\n")
        self._pieces = {piece: token for token, piece in enumerate(pieces)}
        self._alphabet = alphabet
        #: The token for each alphabet id.
        self.tokens = np.array(
            [self._pieces.get(c, self.special.unknown) for c in alphabet.characters]
        )

    def spell(self, text: str) -> Array:
        tokens: Array = self.tokens[self._alphabet.encode(text)]
        return tokens

    def tokenize(self, skeleton: Skeleton) -> Array:
        """One token for each symbol. An atom is only context, so its first word piece will do."""
        tokens = self.spell(skeleton.text)
        for i, atom in skeleton.atoms.items():
            word = atom[:_LONGEST_PIECE].lower().replace(OBJECT, "x")
            starts = (word[:length] for length in range(len(word), 0, -1))
            tokens[i] = next(filter(None, map(self._pieces.get, starts)), self.special.unknown)
        return tokens
