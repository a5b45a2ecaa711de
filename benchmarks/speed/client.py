"""As little of an editor as timing needs. It talks to a real server over stdio."""

import json
import subprocess
import threading
from collections.abc import Callable
from io import BufferedReader
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from time import perf_counter
from typing import Any, cast

import psutil

from benchmarks.speed.process import ZHTYPO

Message = dict[str, Any]
#: Seconds of waiting after which the server is taken to have hung.
_PATIENCE = 3600.0


class Client:
    def __init__(self, model: str, root: Path) -> None:
        #: The latest for each URI.
        self.diagnostics: dict[str, list[Message]] = {}
        #: When each request was answered.
        self.answered: dict[int, float] = {}
        self._inbox: SimpleQueue[tuple[float, Message]] = SimpleQueue()
        self._ids, self._versions = count(1), count(1)
        self._log = TemporaryFile()  # noqa: SIM115 - `close` closes it.
        self.started = perf_counter()
        self._server = subprocess.Popen(
            [ZHTYPO, "server", "--stdio"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self.process = psutil.Process(self._server.pid)
        threading.Thread(target=self._read, daemon=True).start()
        params = {
            "rootUri": root.as_uri(),
            "capabilities": {
                "general": {"positionEncodings": ["utf-32"]},
                "textDocument": {
                    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
                },
            },
            "initializationOptions": {"model": model, "delay": 0},
        }
        self.initialized = self.request("initialize", params)
        self._send(method="initialized", params={})

    def open(self, uri: str, text: str) -> None:
        item = {"uri": uri, "languageId": "", "version": 0, "text": text}
        self._send(method="textDocument/didOpen", params={"textDocument": item})

    def change(self, uri: str, where: Message, text: str) -> int:
        """Returns the new version."""
        version = next(self._versions)
        params = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"range": where, "text": text}],
        }
        self._send(method="textDocument/didChange", params=params)
        return version

    def ask(self, method: str, params: Message | None = None) -> int:
        """Returns the request's id, without waiting."""
        self._send(id=(number := next(self._ids)), method=method, params=params)
        return number

    def request(self, method: str, params: Message | None = None) -> float:
        """Returns when the answer came."""
        number = self.ask(method, params)
        return self.wait(lambda _: number in self.answered)

    def wait(self, wanted: Callable[[Message], object], patience: float = _PATIENCE) -> float:
        """Returns when the first message came whose params are wanted. Raises TimeoutError."""
        deadline = perf_counter() + patience
        while True:
            try:
                when, message = self._inbox.get(timeout=max(deadline - perf_counter(), 0))
            except Empty:
                raise TimeoutError from None
            if "error" in message:
                raise SystemExit(f"the server failed: {message['error']}\n{self._logged()}")
            params = message.get("params") or {}
            if "method" not in message:
                self.answered[message["id"]] = when
            elif "diagnostics" in params:
                self.diagnostics[params["uri"]] = params["diagnostics"]
            if wanted(params):
                return when

    def close(self) -> None:
        with self._server, self._log:
            self.request("shutdown")
            self._send(method="exit")
            self._server.wait()

    def _logged(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        assert self._server.stdin
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _read(self) -> None:
        source = cast(BufferedReader, self._server.stdout)
        while not source.closed and (header := source.readline()):
            while source.readline().strip():
                pass
            body = source.read(int(header.split()[1]))
            self._inbox.put((perf_counter(), json.loads(body)))
        self._inbox.put((perf_counter(), {"error": "it ended"}))
