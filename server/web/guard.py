"""Lets through only what the page itself sends. Any site can make a browser call a local port."""

from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zhtypo.project.review import policy
from zhtypo.prose import office

#: Bytes in a request: the largest file, and the findings that go with it.
MAX_BODY = office.MAX_SIZE + 50_000_000

_OWN = ("script-src 'self'", "style-src 'self'", "connect-src 'self'", "frame-ancestors 'none'")
_HEADERS = {
    "content-security-policy": policy(_OWN),
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """The token is the first part of every path. A cookie would go to the other ports too."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._token = token.encode()
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = ((name.encode(), value.encode()) for name, value in _HEADERS.items())
                message["headers"] = [*message["headers"], *added]
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self._hosts or headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse("只接受本页面的请求。", 403)
        token = scope["path"].removeprefix("/").partition("/")[0]
        if not compare_digest(token.encode(errors="replace"), self._token):
            return PlainTextResponse("此地址无效。请打开 zhtypo web 本次启动时显示的地址。", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("请求须注明长度。", 411)
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return PlainTextResponse("文件过大。", 413)
        return None
