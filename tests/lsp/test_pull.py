"""Editors that ask for diagnostics."""

from pytest_lsp import client_capabilities

from tests.lsp.client import at, capabilities, until


async def test_an_editor_that_pulls_is_never_pushed_to(start, project):
    client = await start(can=capabilities(pull=True))
    assert client.offers.diagnostic_provider
    buffer = client.open(project(), "请按装驱动。")
    assert await buffer.pull() == ["按装→安装 @0:1-3"]
    buffer.change((at(0, 6), "服务已经布署。"))
    assert await buffer.pull() == ["按装→安装 @0:1-3", "布署→部署 @0:10-12"]
    buffer.close()
    assert await buffer.pull() == []
    assert client.published == []


async def test_a_fixed_squiggle_goes_without_the_pause(start, project):
    client = await start(can=capabilities(pull=True), options={"delay": 60_000})
    buffer = client.open(project(), "服务已经布署。")
    assert await buffer.pull() == ["布署→部署 @0:4-6"]
    await buffer.choose(at(0, 4), "改为“部署”")
    assert await buffer.pull() == []


async def test_a_later_result_asks_for_another_pull(start, project):
    client = await start(can=capabilities(pull=True))
    first, second = (client.open(project(name=name), "服务已经布署。") for name in "ab")
    assert await first.pull() == await second.pull() == ["布署→部署 @0:4-6"]
    await client.checked()
    asked = client.diagnostic_refresh_count
    await first.choose(at(0, 4), "将“布署”加入项目词表")
    await until(lambda: client.diagnostic_refresh_count > asked)
    await client.checked()
    assert await first.pull() == await second.pull() == []


async def test_an_editor_that_cannot_be_asked_again_gets_the_whole_result(start, project):
    client = await start(can=capabilities(pull=True, refresh=False))
    buffer = client.open(project(), "请按装驱动。")
    await buffer.pull()
    buffer.change((at(0, 0), "服务已经布署。"))
    assert await buffer.pull() == ["布署→部署 @0:4-6", "按装→安装 @0:8-10"]
    assert client.diagnostic_refresh_count == 0


async def test_such_an_editor_is_pushed_to_if_it_can_be(start, project):
    client = await start(can=client_capabilities("neovim@0.10"))
    assert client.offers.diagnostic_provider is None
    buffer = client.open(project(), "请按装驱动。")
    assert await buffer.squiggles() == ["按装→安装 @0:1-3"]
    assert await buffer.pull() == []
