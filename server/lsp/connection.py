"""JSON-RPC over pygls, with the protocol's rules on who is answered and when."""

import asyncio
import enum
import json
import logging
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, cast

from lsprotocol import types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCProtocol, default_converter
from pygls.server import JsonRPCServer

log = logging.getLogger(__name__)

_LENGTH = re.compile(rb"content-length:\s*(\d+)\s*", re.IGNORECASE)


class _Phase(enum.Enum):
    NEW = enum.auto()
    RUNNING = enum.auto()
    SHUT_DOWN = enum.auto()


class _Protocol(JsonRPCProtocol):
    """LSP's message types without pygls's built-in handlers, which keep their own documents."""

    def get_message_type(self, method: str) -> type[Any] | None:
        return types.METHOD_TO_TYPES.get(method, (None,))[0]

    def get_result_type(self, method: str) -> type[Any] | None:
        return types.METHOD_TO_TYPES.get(method, (None, None))[1]


class _Input:
    """Headers follow HTTP, where case and spacing are free. pygls knows one spelling."""

    def __init__(self, source: BinaryIO) -> None:
        self._source = source

    def readline(self) -> bytes:
        line = self._source.readline()
        length = _LENGTH.fullmatch(line)
        return b"Content-Length: %b\r\n" % length[1] if length else line

    def read(self, n: int) -> bytes:
        return self._source.read(n)


class _Relay:
    """Stands in for the protocol in pygls's read loop, to pass on messages as plain JSON."""

    def __init__(self, deliver: Callable[[object], None]) -> None:
        self.handle_message = deliver

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        return data


class Connection:
    """The link to the editor. Handlers run on the event loop, and only it may send."""

    def __init__(self, output: BinaryIO) -> None:
        self._rpc = JsonRPCServer(_Protocol, default_converter)
        self._protocol = self._rpc.protocol
        self._writer = io_.StdoutWriter(output)
        self._protocol.set_writer(self._writer)
        self._phase = _Phase.NEW
        self._inbox: asyncio.Queue[object] = asyncio.Queue()

    def on(self, method: str, handler: Callable[[Any], object]) -> None:
        # pygls sets attributes on a handler, which a bound method refuses.
        self._rpc.feature(method)(partial(handler))

    def notify(self, method: str, params: object) -> None:
        self._protocol.notify(method, params)

    async def request(self, method: str, params: object) -> Any:
        """The editor's answer. Raises JsonRpcException if that is an error."""
        return await asyncio.wrap_future(self._protocol.send_request(method, params))

    def close(self) -> None:
        self._inbox.put_nowait({"method": types.EXIT})

    async def listen(self, source: BinaryIO) -> int:
        """Serves until `exit`, the end of input or `close`. Returns the exit status."""
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(source, loop), daemon=True).start()
        while True:
            match await self._inbox.get():
                case {"method": types.EXIT}:
                    return 0 if self._phase is _Phase.SHUT_DOWN else 1
                case dict(data):
                    self._receive(data)
                    if "id" in data:
                        # Lets a request's handler start before any later edit is applied.
                        await asyncio.sleep(0)
                case JsonRpcException() as error:
                    self._refuse(None, error)
                case _:
                    self._refuse(None, JsonRpcInvalidRequest())

    def _refuse(self, request_id: int | str | None, error: JsonRpcException) -> None:
        # Written out, because lsprotocol drops the null id that an unreadable request is owed.
        fault = {"code": error.code, "message": error.message}
        body = json.dumps({"jsonrpc": JsonRPCProtocol.VERSION, "id": request_id, "error": fault})
        self._writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())

    def _read(self, source: BinaryIO, loop: asyncio.AbstractEventLoop) -> None:
        def post(item: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._inbox.put_nowait, item)

        def unreadable(error: Exception, _: object) -> None:
            post(JsonRpcParseError(str(error)))

        try:
            relay = cast(JsonRPCProtocol, _Relay(post))
            io_.run(threading.Event(), _Input(source), relay, error_handler=unreadable)
        finally:
            post({"method": types.EXIT})

    def _receive(self, data: dict[str, Any]) -> None:
        answer = "method" not in data and ("result" in data or "error" in data)
        try:
            if answer:
                self._protocol.handle_message(self._protocol.structure_message(data))
            else:
                self._dispatch(data)
        except Exception as error:
            log.warning("Refused %s", data.get("method", "an answer"), exc_info=True)
            if "id" in data and not answer:
                refusal = error if isinstance(error, JsonRpcException) else JsonRpcInvalidRequest()
                self._refuse(data["id"], refusal)

    def _dispatch(self, data: dict[str, Any]) -> None:
        method = data.get("method")
        if data.get("jsonrpc") != JsonRPCProtocol.VERSION or not isinstance(method, str):
            raise JsonRpcInvalidRequest()
        if self._phase is _Phase.SHUT_DOWN:
            raise JsonRpcInvalidRequest("The server has shut down")
        if self._phase is _Phase.NEW and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized()
        if self._phase is _Phase.RUNNING and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server is already initialized")
        if method == types.SHUTDOWN:
            data["params"] = None  # Editors send nothing, null, {} or [].
        try:
            message = self._protocol.structure_message({"params": None, **data})
        except JsonRpcException as error:
            raise JsonRpcInvalidParams(f"Invalid params for {method}") from error
        if hasattr(message, "id") != ("id" in data):
            raise JsonRpcInvalidRequest(f"{method} is a notification")
        self._phase = _Phase.SHUT_DOWN if method == types.SHUTDOWN else _Phase.RUNNING
        self._protocol.handle_message(message)
