import hashlib
import inspect
import os
import random
import socket
import socketserver
import threading
import time
from email.utils import formatdate

import pytest

from tests.models.install.hub import Fault, Hub, refusing_url
from tests.models.install.proxy import Socks5, serving
from zhtypo.models.bert.checkpoint import PinnedFile
from zhtypo.models.bert.install import retries
from zhtypo.models.bert.install.download import DownloadError, download

DATA = random.Random(0).randbytes(300_000)
PINNED = PinnedFile("weights", len(DATA), hashlib.sha256(DATA).hexdigest())
WRONG = bytes(len(DATA))
LOGIN = b"<html>Please log in</html>"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "target"


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, which are noted and not made."""
    waits = []
    monkeypatch.setattr(
        "zhtypo.models.bert.install.download._sleep", lambda seconds, tick: waits.append(seconds)
    )
    return waits


@pytest.fixture
def fetch(tmp_path, target):
    """Downloads from a hub with these faults, and gives the first byte of each request."""

    def fetch(*faults, served=DATA, patience=30, tick=lambda: None):
        (tmp_path / "weights").write_bytes(served)
        with Hub(tmp_path, {"weights": faults}) as hub:
            download(f"{hub.url}/weights", PINNED, target, tick, patience)
        assert target.read_bytes() == DATA
        return [start for _, start in hub.requests]

    return fetch


def test_a_healthy_hub_is_asked_once(fetch):
    assert fetch() == [0]


def test_broken_connections_are_resumed(fetch):
    assert fetch(Fault(drop_after=1000), Fault(drop_after=5000)) == [0, 1000, 6000]


def test_a_stalled_connection_is_resumed(fetch):
    assert fetch(Fault(stall_after=1000), patience=2) == [0, 1000]


def test_an_earlier_attempt_is_resumed(fetch, target):
    target.write_bytes(DATA[:777])
    assert fetch() == [777]


def test_a_mirror_without_ranges_sends_it_all_again(fetch, target):
    target.write_bytes(DATA[:777])
    assert fetch(Fault(ignore_range=True)) == [777]


def test_a_mirror_that_never_gets_further_is_given_up(fetch):
    with pytest.raises(DownloadError):
        fetch(*[Fault(ignore_range=True, drop_after=1000)] * 6)


@pytest.mark.parametrize(
    ("damaged", "requests"), [(WRONG[:777], [777, 0]), (WRONG, [0]), (DATA + b"x", [0])]
)
def test_a_damaged_copy_is_fetched_again(fetch, target, damaged, requests):
    target.write_bytes(damaged)
    assert fetch() == requests


@pytest.mark.parametrize("faults", [(), (Fault(drop_after=1000),)])
def test_a_wrong_file_is_refused_and_not_kept(fetch, target, faults):
    with pytest.raises(DownloadError, match="checksum"):
        fetch(*faults, served=WRONG)
    assert target.read_bytes() == b""


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (Fault(status=404), "HTTP 404"),
        (Fault(status=503), "HTTP 503"),
        (Fault(status=429, retry_after="3600"), "HTTP 429 .* try again in 3600 s"),
        (Fault(status=206), "something other"),
        (Fault(status=511), "HTTP 511"),
        (Fault(body=LOGIN), "something other"),
        (Fault(body=LOGIN, unsized=True), "something other"),
        (Fault(body=LOGIN * 100, unsized=True), "something other"),
        (Fault(body=LOGIN * 100_000, unsized=True), "something other"),
    ],
)
@pytest.mark.parametrize("held", [0, 777])
def test_a_bad_answer_costs_nothing_already_fetched(fetch, target, fault, reason, held):
    target.write_bytes(DATA[:held])
    with pytest.raises(DownloadError, match=reason):
        fetch(*[fault] * 5)
    assert target.read_bytes() == DATA[:held]


def test_a_mirror_that_gives_no_length(fetch, target):
    target.write_bytes(DATA[:777])
    assert fetch(Fault(body=DATA, unsized=True)) == [777]


@pytest.mark.parametrize(
    "fault", [*(Fault(status=code) for code in (429, 500, 502, 503, 504)), Fault(reset=True)]
)
def test_passing_trouble_is_waited_out_each_time(fetch, waits, fault):
    assert fetch(*[fault] * 4, Fault(drop_after=9), fault) == [0] * 5 + [9] * 2
    assert waits == [*retries.BACK_OFF, retries.BACK_OFF[0]]


def test_a_reset_during_the_handshake_is_tried_again(target, waits):
    class Reset(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(1)
            self.request.close()

    with serving(Reset) as port, pytest.raises(DownloadError):
        download(f"https://127.0.0.1:{port}/weights", PINNED, target, lambda: None, 30)
    assert waits == retries.BACK_OFF


def test_what_will_not_pass_is_not_waited_for(fetch, target, waits):
    with pytest.raises(DownloadError):
        fetch(Fault(status=404))
    with refusing_url() as url, pytest.raises(DownloadError):
        download(url, PINNED, target, lambda: None, 30)
    assert waits == []


def test_retry_after_is_obeyed(fetch, waits):
    values = ("7", formatdate(time.time() + 40, usegmt=True), "soon")
    fetch(*(Fault(status=429, retry_after=value) for value in values))
    assert waits == [7, pytest.approx(30, abs=10), retries.BACK_OFF[2]]


def test_waiting_to_try_again_can_be_stopped(fetch):
    def stop():
        if inspect.stack()[1].function == "_sleep":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(Fault(status=429, retry_after="50"), tick=stop)


def test_a_silent_hub_is_given_up(fetch):
    with pytest.raises(DownloadError, match=r"no answer|timed out"):
        fetch(Fault(silent=True), patience=0.3)


def test_a_name_look_up_that_hangs_is_given_up(target, monkeypatch):
    over = threading.Event()

    def hang(*_args, **_options):
        over.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    with refusing_url() as url, pytest.raises(DownloadError, match="no answer"):
        download(url, PINNED, target, lambda: None, 0.3)
    over.set()


def test_waiting_for_an_answer_can_be_stopped(fetch):
    def stop():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(Fault(silent=True), tick=stop)


@pytest.mark.parametrize("url", ["no-scheme/weights", "http://127.0.0.1:port/weights"])
def test_a_malformed_address_is_a_download_error(target, url):
    with pytest.raises(DownloadError):
        download(url, PINNED, target, lambda: None, 30)


def test_a_malformed_proxy_is_a_download_error(fetch, monkeypatch):
    with refusing_url() as url:
        monkeypatch.setenv("all_proxy", url.replace("http", "gopher"))
        monkeypatch.setenv("no_proxy", "elsewhere")
        with pytest.raises(DownloadError, match="proxy"):
            fetch()


@pytest.mark.parametrize("scheme", ["socks", "socks4", "socks5", "socks5h"])
@pytest.mark.parametrize(("no_proxy", "used"), [("elsewhere", True), ("127.0.0.1", False)])
def test_a_socks_proxy(fetch, monkeypatch, scheme, no_proxy, used):
    monkeypatch.setattr(Socks5, "ports", [])
    with serving(Socks5) as port:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{port}/")
        monkeypatch.setenv("no_proxy", no_proxy)
        before = dict(os.environ)
        assert fetch() == [0]
    assert bool(Socks5.ports) == used
    assert os.environ == before


def test_a_proxy_that_does_not_speak_socks_is_a_download_error(fetch, monkeypatch):
    class Other(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(9)
            self.request.sendall(b"HTTP/1.1 400 Bad Request")

    with serving(Other) as port:
        monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "elsewhere")
        with pytest.raises(DownloadError):
            fetch()
