"""The routes. A POST's body is one line of JSON, and then the bytes of the file if there is one."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route

from zhtypo.project import review
from zhtypo.prose import office
from zhtypo.system.native import runtime_advice
from zhtypo.system.problems import FileProblem
from zhtypo.web import documents
from zhtypo.web.checking import Checks
from zhtypo.web.documents import Document
from zhtypo.web.models import Models
from zhtypo.web.workspace import Workspace

_STATIC = Path(__file__).with_name("static")
#: Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEAD = """<link rel="stylesheet" href="view.css">
<link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>"""

_Asked = TypeVar("_Asked")


@dataclass(frozen=True, slots=True)
class _Word:
    word: str
    listed: bool


def application(
    workspace: Workspace, models: Models, token: str, is_stopping: Callable[[], bool]
) -> Starlette:
    checks = Checks()

    def status(_: Request) -> Response:
        project = workspace.project()
        model = models.status(project.settings.model)
        problems = list(map(str, project.problems))
        return _json({"model": model, "problems": problems, "maxSize": office.MAX_SIZE})

    def open_file(document: Document, data: bytes) -> Response:
        return _json(documents.open_file(document, data))

    def check(document: Document, data: bytes) -> Response:
        project = workspace.project()
        checker = project.checker(models.status(project.settings.model).model)
        events = documents.check(checks, checker, document, data)
        # Or Ctrl+C would wait for the end of a book.
        lines = takewhile(lambda _: not is_stopping(), _lines(events))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    def download(document: Document, data: bytes) -> Response:
        file = documents.download(document, data)
        headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
        return Response(file.data, headers=headers, media_type="application/octet-stream")

    def words(asked: _Word, _: bytes) -> Response:
        if asked.listed:
            return _json({"list": str(workspace.add_word(asked.word))})
        workspace.remove_word(asked.word)
        return _json({})

    routes = [
        *_files(),
        Route("/status", status),
        _post("/open", Document, open_file),
        _post("/check", Document, check),
        _post("/download", Document, download),
        _post("/words", _Word, words),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])


def _files() -> Iterator[Route]:
    """All are read at the start, so no request leads to a path."""
    tools, rest = ((_STATIC / name).read_text("utf-8") for name in ("tools.html", "rest.html"))
    page = review.page(title="zhtypo 校对", mode="page", head=_HEAD, tools=tools, rest=rest)
    yield Route("/", _constant(page.encode(), "text/html"))
    for path in (*review.FOLDER.iterdir(), *_STATIC.iterdir()):
        if path.suffix in _TYPES:
            yield Route(f"/{path.name}", _constant(path.read_bytes(), _TYPES[path.suffix]))


def _constant(content: bytes, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(_: Request) -> Response:
        return Response(content, media_type=media_type)

    return endpoint


def _post(path: str, kind: type[_Asked], answer: Callable[[_Asked, bytes], Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            line, _, data = (await request.body()).partition(b"\n")
            asked = msgspec.json.decode(line, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError, ClientDisconnect) as error:
            return PlainTextResponse(f"请求有误：{error}", 400)
        try:
            return await run_in_threadpool(answer, asked, data)
        except Exception as error:  # noqa: BLE001 - The page shows it.
            return PlainTextResponse(_reason(error), 422 if isinstance(error, FileProblem) else 500)

    return Route(path, endpoint, methods=["POST"])


def _lines(events: Iterator[dict[str, object]]) -> Iterator[bytes]:
    try:
        for event in events:
            yield msgspec.json.encode(event) + b"\n"
    except Exception as error:  # noqa: BLE001 - The status has gone out, so an event must tell.
        yield msgspec.json.encode({"error": _reason(error)}) + b"\n"


def _reason(error: Exception) -> str:
    if isinstance(error, FileProblem):
        return str(error)
    logging.getLogger(__name__).error("A request failed", exc_info=error)
    return runtime_advice(error) or f"zhtypo 内部出错：{error!r}"


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
