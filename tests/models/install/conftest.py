import shutil

import pytest

from tests.models.install.hub import refusing_url
from zhtypo.models.bert.install import retries, store


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    """No model, and no way to get one until the test gives it."""
    monkeypatch.setenv("ZHTYPO_MODEL_DIR", str(tmp_path / "模型 store"))
    monkeypatch.delenv("ZHTYPO_MODEL_SOURCE", raising=False)
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(retries, "BACK_OFF", [each / 100 for each in retries.BACK_OFF])
    with refusing_url() as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setattr(store, "HUB", url)
        monkeypatch.setattr(store, "MIRROR", url)
        yield
    # pytest keeps its last few temporary folders, and each store takes over 500 MB.
    shutil.rmtree(tmp_path / "模型 store", ignore_errors=True)
