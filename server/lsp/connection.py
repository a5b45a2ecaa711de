"""JSON-RPC over pygls, with the protocol's rules on who is answered and when."""

import asyncio
import enum
import logging
import threading
from collections.abc import Callable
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

    def refuse(self, request_id: int | str | None, error: JsonRpcException) -> None:
        # Written out, because lsprotocol drops the null id that an unreadable request is owed.
        body = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "error": body})


class _Inbox:
    """Stands in for the protocol in pygls's read loop, to pass on messages as plain JSON."""

    def __init__(self, deliver: Callable[[object], None]) -> None:
        self.handle_message = deliver

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        return data


class Connection:
    """The link to the editor. Handlers run on the event loop, and only it may send."""

    def __init__(self, output: BinaryIO) -> None:
        self._rpc = JsonRPCServer(_Protocol, default_converter)
        self._protocol = cast(_Protocol, self._rpc.protocol)
        self._protocol.set_writer(io_.StdoutWriter(output))
        self._phase = _Phase.NEW
        self._closed = asyncio.Event()

    def on(self, method: str, handler: Callable[[Any], object]) -> None:
        # Straight into the table: pygls's decorator sets attributes, which a method refuses.
        self._protocol.fm.add_builtin_feature(method, handler)

    def notify(self, method: str, params: object) -> None:
        self._protocol.notify(method, params)

    async def request(self, method: str, params: object) -> Any:
        """The editor's answer, or None if it answers with an error."""
        try:
            return await asyncio.wrap_future(self._protocol.send_request(method, params))
        except JsonRpcException as error:
            log.warning("The editor refused %s: %s", method, error)
            return None

    def show(self, message: str, level: types.MessageType = types.MessageType.Warning) -> None:
        self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(level, message))

    def close(self) -> None:
        self._closed.set()

    async def listen(self, source: BinaryIO) -> int:
        """Serves until `exit`, the end of input or `close`. Returns the exit status."""
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(source, loop), daemon=True).start()
        await self._closed.wait()
        return 0 if self._phase is _Phase.SHUT_DOWN else 1

    def _read(self, source: BinaryIO, loop: asyncio.AbstractEventLoop) -> None:
        def post(callback: Callable[..., None], *args: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(callback, *args)

        def unreadable(error: Exception, _: object) -> None:
            post(self._protocol.refuse, None, JsonRpcParseError(str(error)))

        inbox = cast(JsonRPCProtocol, _Inbox(lambda data: post(self._receive, data)))
        try:
            io_.run(threading.Event(), source, inbox, error_handler=unreadable)
        finally:
            post(self.close)

    def _receive(self, data: object) -> None:
        if not isinstance(data, dict):
            self._protocol.refuse(None, JsonRpcInvalidRequest())
        elif "method" not in data and ("result" in data or "error" in data):
            self._protocol.handle_message(self._protocol.structure_message(data))
        elif data.get("method") == types.EXIT:
            self.close()
        else:
            try:
                self._dispatch(data)
            except JsonRpcException as error:
                log.warning("Refused %s: %s", data.get("method"), error)
                if "id" in data:
                    self._protocol.refuse(data["id"], error)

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
