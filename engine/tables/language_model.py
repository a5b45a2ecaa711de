"""The character 5-gram."""

import locale
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from zhtypo.system.native import native_imports
from zhtypo.tables.arrays import Array

with native_imports():
    import kenlm

Edits = Sequence[tuple[int, int, str]]

#: `around` reports an edit's first symbol, and the two that follow the edit.
AROUND = ("first", "after1", "after2")
_NOTHING = 0.0, 0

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

    def read(self, text: str) -> "Reading":
        """`text` is sentences, each between margins."""
        score, start, states, scores = self._model.BaseFullScore, kenlm.State(), [], list[float]()
        self._model.BeginSentenceWrite(start)
        state = start
        for symbol in text:
            states.append(state)
            if symbol == " ":
                state = start
                scores += _NOTHING
            else:
                found = score(state, symbol, state := kenlm.State())
                scores += found.log_prob, found.ngram_length
        return Reading(self._model, text, states, np.array(scores).reshape(-1, 2))


@dataclass(frozen=True)
class Reading:
    """A text with the model's state before each symbol, from which an edit takes a few steps."""

    model: kenlm.Model
    text: str
    states: Sequence[kenlm.State]
    #: For each symbol, its score and the length of the n-gram that gave it. 0 in the margins.
    profile: Array

    def gains(self, edits: Edits) -> Array:
        """How much each edit raises its sentence's score."""
        score, text, states, gains = self.model.BaseScore, self.text, self.states, []
        old, spare, other = self._scores, kenlm.State(), kenlm.State()
        for start, end, new in edits:
            state, gain = states[start], -sum(old[start:end])
            for symbol in new:
                gain += score(state, symbol, spare)
                state, spare, other = spare, other, spare
            # The rest is scored as it was, once the model has forgotten the edit.
            while text[end] != " " and state != states[end]:
                gain += score(state, text[end], spare) - old[end]
                state, spare, other, end = spare, other, spare, end + 1
            gains.append(gain)
        return np.array(gains)

    def around(self, edits: Edits) -> Array:
        """The profile of the edited sentence near each edit: [edit, AROUND, score or length]."""
        values: list[tuple[float, int]] = []
        for start, end, new in edits:
            state, scores = self.states[start], []
            for symbol in new + self.text[end : end + 2].rstrip():
                found = self.model.BaseFullScore(state, symbol, state := kenlm.State())
                scores.append((found.log_prob, found.ngram_length))
            scores += _NOTHING, _NOTHING
            values += scores[0], *scores[len(new) : len(new) + 2]
        return np.array(values).reshape(-1, len(AROUND), 2)

    @cached_property
    def _scores(self) -> list[float]:
        scores: list[float] = self.profile[:, 0].tolist()
        return scores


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
