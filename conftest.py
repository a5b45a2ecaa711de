"""Where the tests get the real model's files."""

import os

import pytest

from zhtypo.models.bert.install import store

# With a source set, no test, nor a process that one starts, can go on to the public mirror.
os.environ["HF_ENDPOINT"] = os.environ.get("HF_ENDPOINT") or store.HUB


@pytest.fixture(scope="session")
def originals(bert):
    """A folder with the checkpoint's published files."""
    source = store.source()
    if not isinstance(source, str):
        return source
    return store.fetch(source, lambda: None, patience=300)
