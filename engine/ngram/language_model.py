"""The character 5-gram."""

from collections.abc import Sequence
from pathlib import Path

import kenlm
import numpy as np

from engine.arrays import Array
from engine.edits import Edit

#: A symbol's probability depends on this many before it.
_REACH = 4
#: `around` reports the symbol before an edit, its first symbol, and those that follow it.
AROUND = ("before", "first", "after1", "after2")
_NOTHING = (1.0, 0, False)


class LanguageModel:
    """Scores are log10 probabilities. Sentences have a start but no end: headings stop anywhere."""

    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.load_method = kenlm.LoadMethod.LAZY
        self._model = kenlm.Model(str(path), config)

    def profile(self, text: str) -> Array:
        """For each symbol, its score and the length of the n-gram that gave it."""
        return np.array(list(self._model.full_scores(" ".join(text), eos=False)))[:, :2]

    def gains(self, text: str, edits: Sequence[Edit]) -> Array:
        """How much each edit raises the sentence's score."""
        score, spaced = self._model.score, " ".join(text)
        originals: dict[tuple[int, int], tuple[str, str, float]] = {}
        gains = []
        for start, end, new in edits:
            if (start, end) not in originals:
                low, high = 2 * max(start - _REACH, 0), 2 * (end + _REACH)
                whole = score(spaced[low:high], start < _REACH, False)
                originals[start, end] = spaced[low : 2 * start], spaced[2 * end : high], whole
            left, right, whole = originals[start, end]
            gains.append(score(f"{left} {' '.join(new)} {right}", start < _REACH, False) - whole)
        return np.array(gains)

    def around(self, text: str, edits: Sequence[Edit]) -> Array:
        """The profile of the edited sentence near each edit: [edit, AROUND, score or length]."""
        rows = []
        for start, end, new in edits:
            left = text[max(start - _REACH, 0) : start]
            window = " ".join(left + new + text[end : end + 2])
            scores = [_NOTHING, *self._model.full_scores(window, start < _REACH, False)]
            scores += [_NOTHING] * 2
            first, after = len(left) + 1, len(left) + len(new) + 1
            rows.append([scores[first - 1], scores[first], scores[after], scores[after + 1]])
        return np.array(rows)[..., :2]
