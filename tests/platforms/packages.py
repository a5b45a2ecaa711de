"""uv, with the user's own cache and package index."""

import os
import subprocess
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
# Taken before the user's folders are moved, since uv's cache and mirror settings are in them.
USER_ENVIRONMENT = dict(os.environ)
# Found once: threads that are the first to ask `sysconfig` at the same moment get no answer.
_UV = find_uv_bin()


def uv(*arguments, check=True, variables=None, **options):
    command = [_UV, "--quiet", "--no-python-downloads", *arguments]
    return subprocess.run(command, env=USER_ENVIRONMENT | (variables or {}), check=check, **options)
