"""`zhtypo web`: the review page, served to this machine alone."""

from collections.abc import Mapping


def serve(port: int, open_browser: bool, overrides: Mapping[str, object]) -> int:
    """Runs until Ctrl+C, and returns the exit status.

    `port` 0 takes the usual port, or any free one. `overrides` are settings, as for `Projects`.
    """
    from zhtypo.web.launch import launch

    return launch(port, open_browser, overrides)
