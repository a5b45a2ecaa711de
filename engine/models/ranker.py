"""Gradient-boosted trees that give each edit its probability of being right."""

from pathlib import Path

import numpy as np

from zhtypo.models.candidates import Features
from zhtypo.models.runtime import open_model
from zhtypo.tables.arrays import Array


def to_matrix(features: Features, names: list[str]) -> Array:
    return np.array([features[name] for name in names], np.float32).T


class Ranker:
    def __init__(self, path: Path) -> None:
        self._session = open_model(path)
        self._names = self._session.get_modelmeta().custom_metadata_map["features"].split()

    def __call__(self, features: Features) -> Array:
        if not features:
            return np.zeros(0)
        (logits,) = self._session.run(None, {"features": to_matrix(features, self._names)})
        probabilities: Array = 1 / (1 + np.exp(-logits[:, 0].astype(float)))
        return probabilities
