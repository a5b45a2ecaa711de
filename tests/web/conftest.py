import pytest

from tests.web.served import Served, make_project
from tests.web.tab import CHROMIUM, Tab

#: Only a test that is failing waits this long.
_PATIENCE_MS = 120_000


@pytest.fixture(scope="session")
def served(session_home, tmp_path_factory):
    """Started in a project that uses ngram and prefers 账号."""
    with Served(make_project(tmp_path_factory.mktemp("project"))) as served:
        yield served


# Playwright holds the thread's event loop, which other modules' tests need.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)


@pytest.fixture
def blank(browser):
    """A tab. Its test fails on a script's error, a breach of the policy or a request elsewhere."""
    faults = []
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(_PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    own = ("http://127.0.0.1:", "blob:", "file:")
    context.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
    yield Tab(context.new_page())
    context.close()
    assert faults == []


@pytest.fixture
def tab(blank, served):
    return blank.visit(served.url)
