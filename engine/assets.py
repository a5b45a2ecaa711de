"""Finds the shipped models."""

from importlib.resources import files
from pathlib import Path


def shipped() -> Path:
    return Path(str(files("zhtypo_data")))
