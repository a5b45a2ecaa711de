"""`zhtypo model install | status`, and the choice of model for a run of the command line."""

import argparse
import contextlib
import os
import sys
import time
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from zhtypo.cli.terminal import say
from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store
from zhtypo.models.choice import is_installed, model_at_hand, wanted_model
from zhtypo.system.language import tr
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    install = actions.add_parser(
        "install", help=tr("fetch and convert {name}", name=CHECKPOINT.name)
    )
    install.add_argument(
        "--from",
        dest="origin",
        type=Path,
        metavar=tr("FOLDER"),
        help=tr(
            "take {weights} and {vocabulary} from this folder instead of the hub",
            weights=CHECKPOINT.weights.name,
            vocabulary=CHECKPOINT.vocabulary.name,
        ),
    )
    actions.add_parser("status", help=tr("show which models are ready, and where they are"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "install":
        try:
            _install(arguments.origin, _INSTALL_PATIENCE)
        except store.ModelUnavailable as error:
            say(str(error))
            if arguments.origin is None:
                say(tr("HF_ENDPOINT chooses a mirror of the hub, and --from a local folder."))
            return 2
    print(_status())
    return 0


def resolve_model(setting: ModelSetting) -> ModelName:
    """Installs bert if it is wanted and missing. Raises ModelUnavailable only under `bert`."""
    require_runtime()
    if is_installed(wanted := wanted_model(setting)):
        return wanted
    if setting == "auto" and _is_resting():
        say(_with_advice(tr("using ngram, as the last attempt to install bert failed")))
        return model_at_hand(setting)
    started = time.monotonic()
    try:
        _install(None, store.PATIENCE)
    except store.ModelUnavailable as error:
        if setting == "bert":
            raise store.ModelUnavailable(_with_advice(str(error))) from error
        if time.monotonic() - started > _COSTLY_SECONDS:
            with contextlib.suppress(OSError):
                _failure_note().write_bytes(os.fsencode(_source_names()))
        say(_with_advice(tr("using ngram: {reason}", reason=error)))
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

            say(
                tr(
                    "downloading {name}, once; your text stays on this machine",
                    name=CHECKPOINT.repository,
                )
            )
            redraw = _REDRAW_SECONDS[sys.stderr.isatty()]
            self._bar = tqdm(
                total=total, initial=done, unit="B", unit_scale=True, mininterval=redraw
            )
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        if done == total and not self._converting:
            self._converting = True
            self.close()
            say(tr("converting {name} to int8", name=CHECKPOINT.repository))

    def mirror(self, address: str, reason: str) -> None:
        self.close()
        say(store.mirror_notice(address, reason))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _status() -> str:
    if ready := store.installed():
        state = tr("ready in {folder}", folder=ready)
    else:
        state = tr(
            "not installed ({done} of {total} MB downloaded in {folder});"
            " run `zhtypo model install`",
            done=round(store.downloaded_size() / 1e6),
            total=round(CHECKPOINT.download_size / 1e6),
            folder=store.folder(),
        )
    sources = reduce(
        lambda first, second: tr("{first}, then {second}", first=first, second=second),
        map(store.shown, store.sources()),
    )
    lines = (
        "ngram   " + tr("ready (part of the package)"),
        "bert    " + state,
        tr(
            "source  {sources} ({repository} at {revision})",
            sources=sources,
            repository=CHECKPOINT.repository,
            revision=CHECKPOINT.revision,
        ),
    )
    return "\n".join(lines)


def _with_advice(problem: str) -> str:
    return tr(
        "{problem}. Run `zhtypo model install` to try again. It takes another source from"
        " HF_ENDPOINT, or a local folder from --from. `--model ngram` needs no download.",
        problem=problem,
    )


def _failure_note() -> Path:
    return store.folder() / "failed"


def _source_names() -> str:
    """For the failure note, and so the same in every language."""
    return ", then ".join(map(store.shown, store.sources()))


def _is_resting() -> bool:
    """A change of source ends the rest at once."""
    try:
        age = time.time() - _failure_note().stat().st_mtime
        return age < _REST_SECONDS and os.fsdecode(_failure_note().read_bytes()) == _source_names()
    except OSError:
        return False
