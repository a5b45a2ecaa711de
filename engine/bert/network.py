"""Runs the converted model on skeletons, in the alphabet's terms."""

from pathlib import Path

import numpy as np

from engine.arrays import Array
from engine.bert import store
from engine.ngram.alphabet import Alphabet
from engine.prose.run import OBJECT
from engine.runtime import open_model
from engine.skeleton import Skeleton

_UNKNOWN, _START, _END, MASK = 100, 101, 102, 103
#: The log-probability of a character that BERT's vocabulary lacks.
_UNSPELLABLE = -20.0
_LONGEST_PIECE = 16


class Network:
    def __init__(self, alphabet: Alphabet) -> None:
        folder = store.installed()
        if folder is None:
            raise store.ModelUnavailable("the bert model is missing: run `zhtypo model install`")
        self._session = open_model(Path(folder, "model.onnx"))
        pieces = Path(folder, "vocab.txt").read_text(encoding="utf-8").split("\n")
        self._vocabulary = {piece: token for token, piece in enumerate(pieces)}
        self._tokens = np.array([self._vocabulary.get(c, _UNKNOWN) for c in alphabet.characters])
        self._unspellable = np.flatnonzero(self._tokens == _UNKNOWN)

    def tokenize(self, skeleton: Skeleton, ids: Array) -> Array:
        """One token for each symbol. An atom is only context, so its first word piece will do."""
        tokens: Array = self._tokens[ids]
        for i, atom in skeleton.atoms.items():
            word = atom[:_LONGEST_PIECE].lower().replace(OBJECT, "x")
            starts = (word[:length] for length in range(len(word), 0, -1))
            tokens[i] = next(filter(None, map(self._vocabulary.get, starts)), _UNKNOWN)
        return tokens

    def read(self, tokens: Array, rows: Array) -> tuple[Array, Array]:
        """At each of `rows`: a log-probability for every alphabet id, and the hidden state.

        Rows -1 and `len(tokens)` are the marks for the start and the end.
        """
        log_probs, states = self._run(np.concatenate([[_START], tokens, [_END]]), rows + 1)
        log_probs = log_probs.take(self._tokens, axis=1)
        log_probs[:, self._unspellable] = _UNSPELLABLE
        return log_probs, states

    def _run(self, tokens: Array, rows: Array) -> list[Array]:
        # Never a batch: its rows would share a quantisation scale, and so change each other.
        outputs: list[Array] = self._session.run(None, {"tokens": tokens[None], "rows": rows})
        return outputs
