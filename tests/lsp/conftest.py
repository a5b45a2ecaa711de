import sys
from pathlib import Path

import pytest
import pytest_asyncio

from tests.lsp.client import Client


def pytest_collection_modifyitems(items):
    """A module's tests share one event loop, so that they can share one server."""
    for item in items:
        if "lsp" in item.path.parts[-2:] and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="module"), append=False)


@pytest_asyncio.fixture(loop_scope="module")
async def start():
    """Starts servers of the test's own."""
    clients = []

    async def start(*roots, **keywords):
        clients.append(await Client.start(*roots, **keywords))
        return clients[-1]

    yield start
    for client in clients:
        await client.end()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_server():
    client = await Client.start()
    yield client
    await client.end()


@pytest_asyncio.fixture(loop_scope="module")
async def client(shared_server):
    """A server with no workspace, shared to save starting one. Leave its user folders alone."""
    yield shared_server
    while shared_server.buffers:
        shared_server.buffers.popitem()[1].close()
    shared_server.configure()
    await shared_server.checked()
    for record in ("published", "messages", "progress_reports"):
        getattr(shared_server, record).clear()


@pytest.fixture
def troubled(tmp_path):
    """The command of a server that can be made to fail or to wait."""
    return [sys.executable, "-P", str(Path(__file__).with_name("troubled_server.py")), tmp_path]


@pytest.fixture
def project(tmp_path):
    """Writes a project's config, and returns the path of a file in it."""
    written, draft = [], tmp_path / "draft"

    def project(config="", name="a.txt", **replacements):
        table = "".join(f'"{wrong}" = "{right}"\n' for wrong, right in replacements.items())
        text = f"{config}\n[replacements]\n{table}"
        # A server may be looking. It must see no half-written file, nor a change where none is.
        if written[-1:] != [text]:
            written.append(text)
            draft.write_text(text, encoding="utf-8")
            draft.replace(tmp_path / "zhtypo.toml")
        return tmp_path / name

    return project
