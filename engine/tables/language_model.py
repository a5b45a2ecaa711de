"""The character 5-gram."""

import locale
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from zhtypo.system.native import native_imports
from zhtypo.tables.arrays import Array

with native_imports():
    import kenlm

Edits = Sequence[tuple[int, int, str]]

#: A symbol's probability depends on this many before it.
_REACH = 4
#: `around` reports an edit's first symbol, and the two that follow the edit.
AROUND = ("first", "after1", "after2")
_NOTHING = [(0.0, 0, False)] * 2

LANGUAGE_MODEL = "characters.bin"
#: Spaces before, between and after sentences. Nothing looks further from an edit than this.
MARGIN = 5
BLANK = " " * MARGIN


class LanguageModel:
    """Scores are log10 probabilities. Sentences have a start but no end: headings stop anywhere."""

    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.load_method = kenlm.LoadMethod.LAZY
        with _utf8_paths():
            self._model = kenlm.Model(os.fsencode(path), config)

    @classmethod
    @cache
    def load(cls, folder: Path) -> "LanguageModel":
        return cls(folder / LANGUAGE_MODEL)

    def score(self, text: str) -> float:
        """Of a piece of text, wherever in a sentence it stands."""
        return float(self._model.score(" ".join(text), False, False))

    def profile(self, text: str) -> Array:
        """For each symbol, its score and the length of the n-gram that gave it."""
        scores = self._model.full_scores(" ".join(text), eos=False)
        return np.fromiter(chain.from_iterable(scores), float).reshape(-1, 3)[:, :2]

    def gains(self, text: str, edits: Edits) -> Array:
        """How much each edit raises its sentence's score. Those to one range should lie together.

        Sentences in `text` have at least _REACH spaces on each side.
        """
        score, spaced = self._model.score, " ".join(text)
        gains, last = [], None
        for start, end, new in edits:
            if last != (start, end):
                last, low, high = (start, end), 2 * (start - _REACH), 2 * (end + _REACH)
                left, right = spaced[low : 2 * start], spaced[2 * end - 1 : high]
                opens = left[0] == " "
                whole = score(spaced[low:high], opens, False)
            gains.append(score(left + " ".join(new) + right, opens, False) - whole)
        return np.array(gains)

    def around(self, text: str, edits: Edits) -> Array:
        """The profile of the edited sentence near each edit: [edit, AROUND, score or length]."""
        values: list[float] = []
        for start, end, new in edits:
            left = text[start - _REACH : start].lstrip()
            window = " ".join(left + new + text[end : end + 2])
            scores = [*self._model.full_scores(window, len(left) < _REACH, False), *_NOTHING]
            after = len(left) + len(new)
            values += scores[len(left)] + scores[after] + scores[after + 1]
        return np.array(values, float).reshape(-1, len(AROUND), 3)[..., :2]


@contextmanager
def _utf8_paths() -> Iterator[None]:
    """KenLM gives its path to the C library as UTF-8, which on Windows expects the code page."""
    if sys.platform != "win32":
        yield
        return
    before = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, ".UTF8")
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, before)
