"""`zhtypo model install | status`, and the choice of model for a run of the command line."""

import argparse
import contextlib
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from zhtypo.cli.terminal import say
from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.models.bert.install import store
from zhtypo.models.bert.pins import REPOSITORY, REVISION, TOTAL_SIZE
from zhtypo.models.choice import is_installed, model_at_hand, wanted_model
from zhtypo.system.native import require_runtime

if TYPE_CHECKING:
    from tqdm import tqdm

#: Someone who asks for the download by name will wait longer than someone who asked for a check.
_INSTALL_PATIENCE = 20.0
#: Under `auto`, a failed attempt that took this long is not made again for a while. Where the hub
#: is blocked, every run would otherwise start with the same wait.
_COSTLY_SECONDS = 3.0
_REST_SECONDS = 3600.0
#: Seconds between redraws of the progress bar: in a terminal, and in a log.
_REDRAW_SECONDS = {True: 0.1, False: 10.0}

_ADVICE = (
    "Run `zhtypo model install` to try again. It takes another source from HF_ENDPOINT, or a local"
    " folder from --from. `--model ngram` needs no download."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    install = actions.add_parser("install", help="fetch and convert bert-base-chinese")
    install.add_argument(
        "--from",
        dest="origin",
        type=Path,
        metavar="FOLDER",
        help="take model.safetensors and vocab.txt from this folder instead of the hub",
    )
    actions.add_parser("status", help="show which models are ready, and where they are")


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "install":
        try:
            _install(arguments.origin, _INSTALL_PATIENCE)
        except store.ModelUnavailable as error:
            say(str(error))
            if arguments.origin is None:
                say("HF_ENDPOINT chooses a mirror of the hub, and --from a local folder.")
            return 2
    print(_status())
    return 0


def resolve_model(setting: ModelSetting) -> ModelName:
    """Installs bert if it is wanted and missing. Raises ModelUnavailable only under `bert`."""
    require_runtime()
    if is_installed(wanted := wanted_model(setting)):
        return wanted
    if setting == "auto" and _is_resting():
        say(f"using ngram, as the last attempt to install bert failed. {_ADVICE}")
        return model_at_hand(setting)
    started = time.monotonic()
    try:
        _install(None, store.PATIENCE)
    except store.ModelUnavailable as error:
        if setting == "bert":
            raise store.ModelUnavailable(f"{error}. {_ADVICE}") from error
        if time.monotonic() - started > _COSTLY_SECONDS:
            with contextlib.suppress(OSError):
                _failure_note().write_bytes(os.fsencode(_source_names()))
        say(f"using ngram: {error}. {_ADVICE}")
    return model_at_hand(setting)


def _install(origin: Path | None, patience: float) -> None:
    with contextlib.closing(_Progress()) as progress:
        store.install(progress.show, origin=origin, patience=patience, on_mirror=progress.mirror)
    with contextlib.suppress(OSError):
        _failure_note().unlink()


class _Progress:
    """Draws nothing until bytes arrive, so that with no network there is only the one message."""

    def __init__(self) -> None:
        self._first: int | None = None
        self._bar: tqdm[NoReturn] | None = None
        self._converting = False

    def show(self, done: int, total: int) -> None:
        if self._first is None:
            self._first = done
        if self._bar is None and self._first < done < total:
            from tqdm import tqdm

            say(f"downloading {REPOSITORY}, once; your text stays on this machine")
            redraw = _REDRAW_SECONDS[sys.stderr.isatty()]
            self._bar = tqdm(
                total=total, initial=done, unit="B", unit_scale=True, mininterval=redraw
            )
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        if done == total and not self._converting:
            self._converting = True
            self.close()
            say(f"converting {REPOSITORY} to int8")

    def mirror(self, address: str, reason: str) -> None:
        self.close()
        say(f"{reason}; trying the mirror {address}")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _status() -> str:
    if ready := store.installed():
        state = f"ready in {ready}"
    else:
        state = (
            f"not installed ({store.downloaded_size() / 1e6:.0f} of {TOTAL_SIZE / 1e6:.0f} MB"
            f" downloaded in {store.folder()}); run `zhtypo model install`"
        )
    return (
        "ngram   ready (part of the package)\n"
        f"bert    {state}\n"
        f"source  {_source_names()} ({REPOSITORY} at {REVISION})"
    )


def _failure_note() -> Path:
    return store.folder() / "failed"


def _source_names() -> str:
    return ", then ".join(map(store.shown, store.sources()))


def _is_resting() -> bool:
    """A change of source ends the rest at once."""
    try:
        age = time.time() - _failure_note().stat().st_mtime
        return age < _REST_SECONDS and os.fsdecode(_failure_note().read_bytes()) == _source_names()
    except OSError:
        return False
