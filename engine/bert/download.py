"""Fetches one pinned file, going on from whatever an earlier attempt left.

huggingface_hub is not used: it starts again from zero in each process, cannot be cancelled, and
lets the environment override its timeouts.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from pathlib import Path
from threading import Thread

import httpx2

from engine.bert.pins import PinnedFile

_TICK_SECONDS = 0.1


class DownloadError(Exception):
    """The server did not supply the file. Trouble with the disk is an OSError instead."""


def download(
    url: str, pinned: PinnedFile, target: Path, tick: Callable[[], None], patience: float
) -> None:
    """Grows `target` until it is the pinned file.

    `tick` is called often, and may raise to stop. `patience` is the seconds of silence after which
    a connection is given up. A broken connection is made again for as long as that gains bytes.
    """
    target.touch()
    inherited = target.stat().st_size > 0
    while True:
        held = target.stat().st_size
        try:
            if held < pinned.size:
                _fetch_rest(url, pinned.size, target, tick, patience)
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            # ValueError is what a malformed proxy variable raises.
            if target.stat().st_size > held:
                continue
            raise DownloadError(str(error) or type(error).__name__) from error
        if pinned.matches(target):
            return
        target.write_bytes(b"")
        if not inherited:
            raise DownloadError(f"its {pinned.name} does not match the pinned checksum")
        # The damage may have been in the bytes that were here already.
        inherited = False


def _fetch_rest(
    url: str, size: int, target: Path, tick: Callable[[], None], patience: float
) -> None:
    start = target.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with (
        httpx2.Client(headers=headers, timeout=patience, follow_redirects=True) as client,
        closing(_ask(client, url, tick, patience)) as response,
        target.open("r+b") as file,
    ):
        if not response.is_success:
            raise DownloadError(f"HTTP {response.status_code} {response.reason_phrase}")
        if response.status_code != httpx2.codes.PARTIAL_CONTENT:
            start = 0
        # A login page in place of the file must not overwrite what has been fetched.
        if int(response.headers.get("Content-Length", size - start)) != size - start:
            raise DownloadError(f"it sent something other than {target.name}")
        file.seek(start)
        for chunk in response.iter_bytes():
            file.write(chunk)
            tick()
            if file.tell() > size:
                return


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
            raise DownloadError(f"no answer in {patience:g} s")
    return answer.result()
