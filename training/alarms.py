"""Finds the sentences of edited text that `ngram` doubts. Most are its own false alarms."""

from collections.abc import Iterable, Sequence

from training.corpus import Line
from training.labelled import Example
from training.rows import on_all_cores
from zhtypo.models.ngram import NgramModel
from zhtypo.text.skeleton import skeleton_of

#: Of those that it is surer of, too many are typos that the editors missed.
_LEAST, _MOST = 0.1, 0.8
_CHUNK = 256


def false_alarms(lines: Iterable[Line], model: NgramModel) -> list[Example]:
    edited = [line for line in lines if line.is_edited]

    def doubted(chunk: Sequence[Line]) -> list[Example]:
        skeletons = [skeleton_of(line.sentence) for line in chunk]
        return [
            Example(line.source, skeleton, skeleton, [])
            for line, skeleton, scored in zip(chunk, skeletons, model(skeletons), strict=True)
            if _LEAST < max(scored.values(), default=0) < _MOST
        ]

    chunks = [edited[start : start + _CHUNK] for start in range(0, len(edited), _CHUNK)]
    return [each for found in on_all_cores(doubted, chunks) for each in found]
