import os

import pytest


def needs(present, what):
    """Skips where a tool is missing, except in `.ci/run`, where the tests then fail."""
    required = os.environ.get("ZHTYPO_TEST_EVERYTHING")
    return pytest.mark.skipif(not (present or required), reason=f"needs {what}")
