"""Takes a port, says where the page is, and serves it until Ctrl+C."""

import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from zhtypo.system.language import speak_chinese, tr
from zhtypo.system.native import require_runtime
from zhtypo.system.problems import reason_for
from zhtypo.web.app import application
from zhtypo.web.guard import Guard
from zhtypo.web.models import Models
from zhtypo.web.workspace import Workspace

HOST = "127.0.0.1"
#: With the same port each time, a tab that was left open finds the server again.
USUAL_PORT = 8327


def launch(port: int, open_browser: bool, overrides: Mapping[str, object]) -> int:
    require_runtime()
    try:
        listener = _listen(port)
    except (OSError, OverflowError) as error:
        message = tr(
            "cannot listen on port {port}: {reason}; try another --port",
            port=port,
            reason=reason_for(error),
        )
        print(f"zhtypo: {message}", file=sys.stderr)
        return 2
    port, token = listener.getsockname()[1], secrets.token_hex(16)
    address = f"http://{HOST}:{port}/{token}/"
    advice = tr("the page is at this address. Keep this window open, and press Ctrl+C to stop")
    speak_chinese()
    workspace = Workspace(overrides, Path.cwd())
    with listener, closing(Models()) as models, suppress(KeyboardInterrupt):
        models.prepare(workspace.project().settings.model)
        print(f"zhtypo: {advice}", file=sys.stderr)
        print(address, flush=True)
        if open_browser:
            # Some browsers hold their caller until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        app = application(workspace, models, token, lambda: server.should_exit)
        config = uvicorn.Config(
            Guard(app, port, token),
            log_level="warning",
            # Each line would hold the token.
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=10,
        )
        server: uvicorn.Server = uvicorn.Server(config)
        server.run([listener])
    return 0


def _listen(port: int) -> socket.socket:
    if not port:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    return socket.create_server((HOST, port))
