"""Fetches one pinned file, going on from whatever an earlier attempt left.

huggingface_hub is not used: it starts again from zero in each process, cannot be cancelled, and
lets the environment override its timeouts.
"""

import re
import shutil
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from typing import IO

import httpx2
from socksio import SOCKSError

from zhtypo.models.bert.checkpoint import PinnedFile
from zhtypo.models.bert.install import retries
from zhtypo.models.bert.install.proxies import open_client
from zhtypo.system.language import tr

_TICK_SECONDS = 0.1
#: A malformed proxy variable raises ValueError, and a proxy of another kind SOCKSError.
_FAILURES = (httpx2.HTTPError, httpx2.InvalidURL, ValueError, SOCKSError)


class DownloadError(Exception):
    """The server did not supply the file. Trouble with the disk is an OSError instead."""


def download(
    url: str, pinned: PinnedFile, target: Path, tick: Callable[[], None], patience: float
) -> None:
    """Grows `target` until it is the pinned file.

    `tick` is called often, and may raise to stop. `patience` is the seconds of silence after which
    a connection is given up.
    """
    target.touch()
    inherited = target.stat().st_size > 0
    while True:
        _fill(url, pinned.size, target, tick, patience)
        if pinned.matches(target):
            return
        target.write_bytes(b"")
        if not inherited:
            raise DownloadError(
                tr("its {name} does not match the pinned checksum", name=pinned.name)
            )
        # The damage may have been in the bytes that were here already.
        inherited = False


def _fill(url: str, size: int, target: Path, tick: Callable[[], None], patience: float) -> None:
    """Asks again at once after an attempt that gained bytes, and a few times after any other."""
    first = target.stat().st_size
    waits: list[float] = []
    while (held := target.stat().st_size) < size:
        try:
            _fetch_rest(url, size, target, tick, patience)
        except _FAILURES as error:
            if target.stat().st_size == held:
                # A server that has sent bytes can be reached, whatever the trouble is now.
                if len(waits) == len(retries.BACK_OFF) or not (
                    held > first or retries.may_pass(error)
                ):
                    raise DownloadError(_describe(error)) from error
                waits.append(max(retries.BACK_OFF[len(waits)], retries.retry_after(error)))
                if sum(waits) > retries.LONGEST_WAIT:
                    reason = tr(
                        "{reason}; try again in {seconds} s",
                        reason=_describe(error),
                        seconds=round(waits[-1]),
                    )
                    raise DownloadError(reason) from error
                _sleep(waits[-1], tick)
                continue
        if target.stat().st_size == held:
            raise DownloadError(tr("it sent something other than {name}", name=target.name))
        waits.clear()


def _fetch_rest(
    url: str, size: int, target: Path, tick: Callable[[], None], patience: float
) -> None:
    """Writes nothing but the file: a login page in its place must not touch what is here."""
    start = target.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with (
        open_client(headers, patience) as client,
        closing(_ask(client, url, tick, patience)) as response,
        target.open("r+b") as file,
    ):
        response.raise_for_status()
        length = response.headers.get("Content-Length")
        if response.status_code == httpx2.codes.PARTIAL_CONTENT:
            if re.fullmatch(
                rf"bytes {start}-\d+/{size}", response.headers.get("Content-Range", "")
            ):
                file.seek(start)
                _save(response, file, size, tick)
        elif length == str(size):
            _save(response, file, size, tick)
        elif length is None or "Content-Encoding" in response.headers:
            # Only its end tells whether this is the file.
            with TemporaryFile(dir=target.parent) as trial:
                _save(response, trial, size, tick)
                if trial.tell() == size:
                    trial.seek(0)
                    shutil.copyfileobj(trial, file)


def _save(response: httpx2.Response, file: IO[bytes], size: int, tick: Callable[[], None]) -> None:
    for chunk in response.iter_bytes():
        file.write(chunk)
        tick()
        if file.tell() > size:
            return


def _sleep(seconds: float, tick: Callable[[], None]) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        tick()
        time.sleep(min(seconds, _TICK_SECONDS))


def _describe(error: Exception) -> str:
    if isinstance(error, httpx2.HTTPStatusError):
        return f"HTTP {error.response.status_code} {error.response.reason_phrase}"
    return str(error) or type(error).__name__


def _ask(
    client: httpx2.Client, url: str, tick: Callable[[], None], patience: float
) -> httpx2.Response:
    """Waits on a thread, as socket timeouts skip name look-up and start again for each address."""
    request = client.build_request("GET", url)
    answer: Future[httpx2.Response] = Future()

    def send() -> None:
        try:
            answer.set_result(client.send(request, stream=True))
        except Exception as error:  # noqa: BLE001 - raised again by the waiting thread
            answer.set_exception(error)

    Thread(target=send, name="zhtypo-download", daemon=True).start()
    deadline = time.monotonic() + patience
    while not wait([answer], _TICK_SECONDS).done:
        tick()
        if time.monotonic() > deadline:
            raise httpx2.TimeoutException(tr("no answer in {seconds} s", seconds=f"{patience:g}"))
    return answer.result()
