import hashlib
import random
import socket
import threading

import pytest

from engine.bert.download import DownloadError, download
from engine.bert.pins import PinnedFile
from tests.model.hub import Fault, Hub, refusing_url

DATA = random.Random(0).randbytes(300_000)
PINNED = PinnedFile("weights", len(DATA), hashlib.sha256(DATA).hexdigest())
WRONG = bytes(len(DATA))


@pytest.fixture
def target(tmp_path):
    return tmp_path / "target"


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
        fetch(*[Fault(ignore_range=True, drop_after=1000)] * 2)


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
        (Fault(body=b"<html>Please log in</html>"), "something other"),
    ],
)
def test_a_bad_answer_costs_nothing_already_fetched(fetch, target, fault, reason):
    target.write_bytes(DATA[:777])
    with pytest.raises(DownloadError, match=reason):
        fetch(fault)
    assert target.read_bytes() == DATA[:777]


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
        monkeypatch.setenv("all_proxy", url.replace("http", "socks"))
        monkeypatch.setenv("no_proxy", "elsewhere")
        with pytest.raises(DownloadError, match="proxy"):
            fetch()
