"""What a command that checks files opens, and closes again."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from zhtypo.cli.model import resolve_model
from zhtypo.cli.terminal import Progress
from zhtypo.models.bert.install.store import ModelUnavailable
from zhtypo.project.cache import Cache
from zhtypo.project.pipeline import Pipeline
from zhtypo.system.cores import usable_cores
from zhtypo.system.workers import Workers


@contextmanager
def open_pipeline(
    arguments: Namespace, progress: Progress, on_error: Callable[[Exception], None]
) -> Iterator[Pipeline]:
    """A missing model or a dead worker ends the block, and goes to `on_error`."""
    with (
        closing(Cache(not arguments.no_cache, progress.say)) as cache,
        closing(Workers(arguments.jobs or usable_cores())) as workers,
        closing(progress),
    ):
        try:
            yield Pipeline(cache, workers, resolve_model, progress.show, progress.say)
        except (ModelUnavailable, ChildProcessError) as error:
            on_error(error)
