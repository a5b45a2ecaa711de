"""`zhtypo model install | status`, and the choice of model for a run of the command line."""

import argparse
import contextlib
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NoReturn

from engine.bert import store
from engine.bert.pins import REPOSITORY, REVISION, TOTAL_SIZE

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
    "Run `zhtypo model install` to try again. It takes a mirror from HF_ENDPOINT, or a local"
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
            _say(str(error))
            if arguments.origin is None:
                _say("HF_ENDPOINT chooses a mirror of the hub, and --from a local folder.")
            return 2
    print(_status())
    return 0


def resolve_model(setting: str) -> Literal["ngram", "bert"]:
    """Installs bert if it is wanted and missing. Raises ModelUnavailable only under `bert`."""
    if setting == "ngram":
        return "ngram"
    if store.installed():
        return "bert"
    if setting == "auto" and _is_resting():
        _say(f"using ngram, as the last attempt to install bert failed. {_ADVICE}")
        return "ngram"
    started = time.monotonic()
    try:
        _install(None, store.PATIENCE)
    except store.ModelUnavailable as error:
        if setting == "bert":
            raise store.ModelUnavailable(f"{error}. {_ADVICE}") from error
        if time.monotonic() - started > _COSTLY_SECONDS:
            with contextlib.suppress(OSError):
                _failure_note().write_bytes(_source_name())
        _say(f"using ngram: {error}. {_ADVICE}")
        return "ngram"
    return "bert"


def _install(origin: Path | None, patience: float) -> None:
    with contextlib.closing(_Progress()) as progress:
        store.install(progress.show, origin=origin, patience=patience)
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

            _say(f"downloading {REPOSITORY}, once; your text stays on this machine")
            redraw = _REDRAW_SECONDS[sys.stderr.isatty()]
            self._bar = tqdm(
                total=total, initial=done, unit="B", unit_scale=True, mininterval=redraw
            )
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        if done == total and not self._converting:
            self._converting = True
            self.close()
            _say(f"converting {REPOSITORY} to int8")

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
        f"source  {store.shown(store.source())} ({REPOSITORY} at {REVISION})"
    )


def _failure_note() -> Path:
    return store.folder() / "failed"


def _source_name() -> bytes:
    return os.fsencode(store.shown(store.source()))


def _is_resting() -> bool:
    """A change of source ends the rest at once."""
    try:
        age = time.time() - _failure_note().stat().st_mtime
        return age < _REST_SECONDS and _failure_note().read_bytes() == _source_name()
    except OSError:
        return False


def _say(message: str) -> None:
    print(f"zhtypo: {message}", file=sys.stderr)
