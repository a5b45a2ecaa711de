import pytest

from tests.platforms.packages import ROOT, uv


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built by way of the sdist, so that nothing left in build/ can make up for a missing file."""
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))
