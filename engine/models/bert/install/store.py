"""Where the checkpoint is kept on this machine, and how it gets there.

<root>/<name>-<revision>/
    lock        held by the one process that is installing
    download/   the originals, kept so that converting again needs no network
    int8-v<N>/  the converted model
"""

import logging
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path

from platformdirs import user_cache_path

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import converted
from zhtypo.models.bert.install.convert import version
from zhtypo.system.language import tr

HUB = "https://huggingface.co"
#: Serves the hub's paths inside mainland China. It need not be trusted, as the files are pinned.
MIRROR = "https://hf-mirror.com"
#: Seconds of silence from the hub before giving up: enough for a redirect on a slow link, and
#: short enough to sit through where the hub is blocked.
PATIENCE = 6.0
_TICK_SECONDS = 0.1


class ModelUnavailable(Exception):
    """The model is not there and cannot be had. The message says why, in one line."""


class InstallCancelled(ModelUnavailable):
    pass


class _SourceFailed(ModelUnavailable):
    """Another source may do better."""


def folder() -> Path:
    root = os.environ.get("ZHTYPO_MODEL_DIR") or user_cache_path("zhtypo") / "models"
    return Path(root).expanduser().absolute() / f"{CHECKPOINT.name}-{CHECKPOINT.revision[:8]}"


def download_folder() -> Path:
    return folder() / "download"


def source() -> Path | str:
    """The first of `sources()`."""
    return sources()[0]


def sources() -> Sequence[Path | str]:
    """A local folder, or addresses to try in turn. Only the environment chooses, not a config."""
    if local := os.environ.get("ZHTYPO_MODEL_SOURCE"):
        return [Path(local).expanduser()]
    if endpoint := os.environ.get("HF_ENDPOINT"):
        return [endpoint.rstrip("/")]
    return [HUB, MIRROR]


def shown(origin: Path | str) -> str:
    """For messages: a mirror's address may have a password in it."""
    return re.sub(r"//[^/]*@", "//", str(origin))


def installed() -> Path | None:
    """The converted model's folder, if it is there and undamaged."""
    ready = _converted_folder()
    return ready if converted.is_whole(ready) else None


def at_hand() -> Path | None:
    """The same, once an earlier download is converted, as it must be again after some upgrades."""
    if downloaded_size() == CHECKPOINT.download_size:
        with suppress(ModelUnavailable):
            return install(origin=download_folder())
    return installed()


def downloaded_size() -> int:
    paths = ((file, download_folder() / file.name) for file in CHECKPOINT.files)
    return sum(min(file.size, path.stat().st_size) for file, path in paths if path.is_file())


def mirror_notice(mirror: str, reason: str) -> str:
    return tr("{reason}; trying the mirror {mirror}", reason=reason, mirror=mirror)


def _log_mirror(mirror: str, reason: str) -> None:
    logging.getLogger(__name__).warning(mirror_notice(mirror, reason))


def install(
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
    *,
    origin: Path | str | None = None,
    patience: float = PATIENCE,
    on_mirror: Callable[[str, str], None] = _log_mirror,
) -> Path:
    """Fetches and converts whatever is missing, and returns what `installed` then would.

    `progress(done, total)` counts bytes, at most ten times a second; `done == total` means that the
    model is being converted. While another process installs, this one reports that one's progress.
    `origin` stands in for `sources()`. `on_mirror(address, reason)` is called before the mirror is
    asked in the hub's place. Raises ModelUnavailable, or InstallCancelled.
    """
    if ready := installed():
        return ready
    origins = [origin] if origin else sources()
    tick = _ticker(progress, cancelled, local=isinstance(origins[0], Path))
    try:
        with _lock(tick):
            if not installed():
                originals = _originals(origins, tick, patience, on_mirror)
                converted.make(originals, _converted_folder(), tick)
    except OSError as error:
        raise ModelUnavailable(
            tr("cannot install the model in {folder}: {reason}", folder=folder(), reason=error)
        ) from error
    return _converted_folder()


def fetch(endpoint: str, tick: Callable[[], None], patience: float) -> Path:
    """Completes `download_folder()` and returns it. `tick` may raise to stop."""
    from zhtypo.models.bert.install.download import DownloadError, download

    _require_space(CHECKPOINT.download_size - downloaded_size() + CHECKPOINT.converted_size)
    download_folder().mkdir(exist_ok=True)
    for file in CHECKPOINT.files:
        target = download_folder() / file.name
        if file.matches(target):
            continue
        if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
            raise ModelUnavailable(tr("the model is not downloaded, and HF_HUB_OFFLINE is set"))
        url = f"{endpoint}/{CHECKPOINT.repository}/resolve/{CHECKPOINT.revision}/{file.name}"
        try:
            download(url, file, target, tick, patience)
        except DownloadError as error:
            raise _SourceFailed(
                tr(
                    "cannot download the model from {source}: {reason}",
                    source=shown(endpoint),
                    reason=error,
                )
            ) from error
    return download_folder()


def _converted_folder() -> Path:
    return folder() / f"int8-v{version()}"


def _ticker(
    progress: Callable[[int, int], None], cancelled: Callable[[], bool], *, local: bool
) -> Callable[[], None]:
    due, total = 0.0, CHECKPOINT.download_size

    def tick() -> None:
        nonlocal due
        if cancelled():
            raise InstallCancelled(tr("the model's installation was cancelled"))
        if time.monotonic() >= due:
            due = time.monotonic() + _TICK_SECONDS
            progress(total if local else downloaded_size(), total)

    return tick


@contextmanager
def _lock(tick: Callable[[], None]) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folder().mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder() / "lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_TICK_SECONDS)
        except Timeout:
            tick()
    try:
        yield
    finally:
        lock.release()


def _originals(
    origins: Sequence[Path | str],
    tick: Callable[[], None],
    patience: float,
    on_mirror: Callable[[str, str], None],
) -> Path:
    failures: list[str] = []
    for origin in origins:
        if isinstance(origin, Path):
            return _checked(origin)
        if failures:
            on_mirror(origin, failures[-1])
        try:
            return fetch(origin, tick, patience)
        except _SourceFailed as error:
            failures.append(str(error))
    raise ModelUnavailable(reduce(_both, failures))


def _both(first: str, second: str) -> str:
    return tr("{first}; {second}", first=first, second=second)


def _checked(local: Path) -> Path:
    for file in CHECKPOINT.files:
        path = local / file.name
        values = {
            "path": path,
            "repository": CHECKPOINT.repository,
            "revision": CHECKPOINT.revision,
        }
        if not path.exists():
            raise ModelUnavailable(
                tr("{path} is missing: get it from {repository} at revision {revision}", **values)
            )
        if not file.matches(path):
            raise ModelUnavailable(
                tr("{path} is not the file from {repository} at revision {revision}", **values)
            )
    _require_space(CHECKPOINT.converted_size)
    return local


def _require_space(needed: int) -> None:
    free = shutil.disk_usage(folder()).free
    if free < needed:
        raise ModelUnavailable(
            tr(
                "the model needs {needed} MB more in {folder}, where {free} MB is free"
                " (ZHTYPO_MODEL_DIR chooses another place)",
                needed=round(needed / 1e6),
                folder=folder(),
                free=round(free / 1e6),
            )
        )
