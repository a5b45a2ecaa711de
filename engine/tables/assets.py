"""Finds the shipped models."""

from importlib.resources import files
from pathlib import Path


def data_folder() -> Path:
    return Path(str(files("zhtypo.data")))
