"""A sentence's edits as arrays, from which features are made."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Array
from engine.edits import Edit
from engine.ngram.sentence import Sentence
from engine.ngram.tables import Tables

#: Named columns, with one row for each edit.
Features = dict[str, Array]

#: A rival's score where there is none.
_NO_RIVAL = -20.0


@dataclass(frozen=True, slots=True)
class Batch:
    """A sentence's edits, also as arrays."""

    sentence: Sentence
    edits: list[Edit]
    starts: Array
    ends: Array
    lengths: Array
    #: The alphabet ids of the first and last symbol, before and after. 0 where there is none.
    typed: Array
    meant: Array

    @classmethod
    def of(cls, sentence: Sentence, edits: list[Edit], tables: Tables) -> "Batch":
        def edges(texts: list[str]) -> Array:
            joined = "".join(text[0] + text[-1] if text else "\0\0" for text in texts)
            return tables.alphabet.encode(joined).reshape(-1, 2)

        starts, ends, lengths = np.array([(a, b, len(new)) for a, b, new in edits]).T
        typed = edges([sentence.text[start:end] for start, end, _ in edits])
        return cls(sentence, edits, starts, ends, lengths, typed, edges([e.text for e in edits]))

    def near(self, values: Array, offset: int, after: bool = False, fill: float = 0) -> Array:
        """Each edit's value at `offset` symbols from its start, or from its end."""
        places = (self.ends if after else self.starts) + offset
        inside = (places >= 0) & (places < len(values))
        return np.where(inside, values.take(places, axis=0, mode="clip").T, fill).T

    def rivals(self, name: str, scores: Array) -> Features:
        """How far each edit's score lies above the best other one: in its place, and beside it."""
        gaps = np.maximum(self.starts[:, None] - self.ends, self.starts - self.ends[:, None])
        others = np.where(np.eye(len(scores), dtype=bool), _NO_RIVAL, scores)
        same = (self.starts[:, None] == self.starts) & (self.ends[:, None] == self.ends)
        reaches = {"here": same, "near": ~same & (gaps <= 0)}
        return {name: scores} | {
            f"{name}_lead_{reach}": scores - np.where(within, others, _NO_RIVAL).max(axis=1)
            for reach, within in reaches.items()
        }
