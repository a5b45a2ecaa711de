"""Starting, stopping and bad messages, in raw bytes that no client library would send."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types

from tests.lsp.client import SERVER, TIMEOUT, until

INITIALIZE = {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
SHUTDOWN = {"id": "end", "method": "shutdown"}
EXIT = {"method": "exit"}
HEADER = b"Content-Length: %d\r\n\r\n"


def frame(message, header=HEADER):
    if isinstance(message, dict):
        message = json.dumps({"jsonrpc": "2.0"} | message).encode()
    return header % len(message) + message


def converse(*messages, header=HEADER):
    """The exit status, and each answer's id with its error code or None."""
    sent = b"".join(frame(message, header) for message in messages)
    done = subprocess.run(SERVER, input=sent, capture_output=True, timeout=TIMEOUT)
    assert b"Fatal" not in done.stderr
    frames = done.stdout.split(b"Content-Length")[1:]
    bodies = [json.loads(each.partition(b"\r\n\r\n")[2]) for each in frames]
    answers = [each for each in bodies if "method" not in each]
    return done.returncode, [(each["id"], each.get("error", {}).get("code")) for each in answers]


@pytest.mark.parametrize(
    ("messages", "status"),
    [([INITIALIZE, SHUTDOWN, EXIT], 0), ([INITIALIZE, EXIT], 1), ([INITIALIZE], 1), ([EXIT], 1)],
    ids=["orderly", "no shutdown", "input ends", "never started"],
)
def test_exit_status(messages, status):
    assert converse(*messages)[0] == status


@pytest.mark.parametrize(
    "header",
    [
        b"content-length: %d\r\n\r\n",
        b"content-type: application/vscode-jsonrpc\r\nCONTENT-LENGTH:%d \r\n\r\n",
        b"Content-Length:\t%d\n\n",
    ],
)
def test_any_spelling_of_the_header_is_read(header):
    assert converse(INITIALIZE, SHUTDOWN, EXIT, header=header) == (0, [(0, None), ("end", None)])


def test_every_request_is_answered():
    def command(name, *arguments):
        params = {"command": name, "arguments": arguments}
        return {"method": "workspace/executeCommand", "params": params}

    nowhere = {"textDocument": {"uri": "file:///closed.md"}, "context": {"diagnostics": []}}
    origin = {"line": 0, "character": 0}
    action = {"method": "textDocument/codeAction"}
    script = [
        (action, -32002),
        ({"method": "initialize", "params": {"capabilities": 7, "processId": "x"}}, -32602),
        (INITIALIZE, None),
        (INITIALIZE, -32600),
        (action, -32602),
        (action | {"params": nowhere}, -32602),
        (action | {"params": nowhere | {"range": {"start": origin, "end": {"line": -1}}}}, -32602),
        (action | {"params": nowhere | {"range": {"start": origin, "end": origin}}}, None),
        ({"method": "textDocument/diagnostic", "params": nowhere}, None),
        ({"method": "no/such/method"}, -32601),
        ({"method": "$/unknown", "params": {"a-b": 1}}, -32601),
        ({"method": 5}, -32600),
        ({}, -32600),
        ({"method": "shutdown", "jsonrpc": "1.0"}, -32600),
        ({"method": "initialized", "params": {}}, -32600),
        (command("no.such.command"), -32602),
        (command("zhtypo.addWord"), -32602),
        (command("zhtypo.addWord", {"word": 1, "scope": "user"}), -32602),
        (command("zhtypo.fixAll", {"uri": "file:///closed.md"}), -32803),
        ({"method": "shutdown", "params": {}}, None),
        (action, -32600),
    ]
    requests = [message | {"id": number} for number, (message, _) in enumerate(script)]
    status, answers = converse(*requests, EXIT)
    assert sorted(answers) == [(number, code) for number, (_, code) in enumerate(script)]
    assert status == 0


def test_bad_notifications_and_bytes_cost_nothing_else():
    status, answers = converse(
        INITIALIZE,
        b"{not json",
        b'"\xff"',
        b"[]",
        {"method": "textDocument/didOpen", "params": {}},
        {"method": "textDocument/codeAction"},
        {"method": "$/cancelRequest", "params": {"id": 99}},
        {"id": 99, "result": None},
        SHUTDOWN,
        EXIT,
    )
    assert answers == [(0, None), (None, -32700), (None, -32700), (None, -32600), ("end", None)]
    assert status == 0


def test_it_ends_with_the_editor_though_its_input_stays_open():
    waits = [sys.executable, "-c", "input()"]
    with (
        subprocess.Popen(waits, stdin=subprocess.PIPE) as editor,
        subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server,
    ):
        params = {"capabilities": {}, "processId": editor.pid}
        server.stdin.write(frame(INITIALIZE | {"params": params}))
        server.stdin.flush()
        assert server.stdout.readline().startswith(b"Content-Length")
        editor.communicate(b"\n")
        assert server.wait(TIMEOUT) == 1


async def test_shutdown_leaves_no_squiggle(start, project):
    client = await start(command=SERVER)
    buffer = client.open(project(), "请按装驱动。")
    assert await buffer.squiggles() == ["按装→安装 @0:1-3"]
    await client.shutdown_session()
    assert buffer.showing == []
    assert client._server.returncode == 0


async def test_shutdown_does_not_wait_for_a_long_check(start, project, troubled, tmp_path):
    client = await start(command=troubled)
    client.open(project(), "请稍候。")
    await until((tmp_path / "held").exists)
    await client.end()
    assert client._server.returncode == 0


async def test_the_checkout_starts_it_as_the_server_module(start, project, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    client = await start(command=[sys.executable, "-m", "server", "--stdio"])
    assert await client.open(project(), "请按装驱动。").squiggles() == ["按装→安装 @0:1-3"]


async def test_a_projects_own_server_module_is_not_run(start, tmp_path, monkeypatch):
    (tmp_path / "server.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    client = await start(tmp_path, command=SERVER)
    assert client.offers.text_document_sync.change == types.TextDocumentSyncKind.Incremental
