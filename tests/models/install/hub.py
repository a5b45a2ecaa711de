"""A model hub on the loopback interface, which can be told to misbehave."""

import contextlib
import socket
import struct
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Fault:
    """What goes wrong with one request."""

    silent: bool = False
    status: int | None = None
    body: bytes | None = None
    ignore_range: bool = False
    drop_after: int | None = None
    stall_after: int | None = None
    reset: bool = False
    retry_after: str | None = None
    #: No Content-Length: the end of the connection ends the answer.
    unsized: bool = False


class Hub(ThreadingHTTPServer):
    """Serves the files in `folder` by way of a redirect, as the real hub does.

    `faults` maps a file's name to the faults of its next requests. `requests` records each request
    as (name, first byte asked for).
    """

    def __init__(self, folder, faults=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.faults = {name: list(queue) for name, queue in (faults or {}).items()}
        self.requests = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


@contextlib.contextmanager
def refusing_url():
    """An address whose port is held, so that nothing else can answer on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if not self.path.startswith("/cdn/"):
            return self.answer(302, {"Location": f"/cdn/{name}", "Content-Length": 0})
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        self.server.requests.append((name, start))
        queue = self.server.faults.get(name)
        fault = queue.pop(0) if queue else Fault()
        if fault.silent:
            return self.server.closing.wait()
        if fault.reset:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return self.connection.close()
        if fault.status:
            wait = {"Retry-After": fault.retry_after} if fault.retry_after else {}
            return self.answer(fault.status, {"Content-Length": 0} | wait)
        with contextlib.suppress(ConnectionError):
            if fault.body is not None:
                self.answer(200, {} if fault.unsized else {"Content-Length": len(fault.body)})
                return self.wfile.write(fault.body)
            return self.send_file(self.server.folder / name, start, fault)

    def send_file(self, path, start, fault):
        start = 0 if fault.ignore_range else start
        size = path.stat().st_size
        span = {"Content-Range": f"bytes {start}-{size - 1}/{size}"} if start else {}
        self.answer(206 if start else 200, {"Content-Length": size - start} | span)
        with path.open("rb") as file:
            self.connection.sendfile(file, start, fault.drop_after or fault.stall_after)
        if fault.stall_after:
            self.server.closing.wait()

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
