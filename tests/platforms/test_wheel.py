"""The wheel, installed away from the checkout with only the dependencies that it declares."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.lsp.client import Client
from tests.platforms.packages import ROOT, uv


@pytest.fixture(scope="module")
def zhtypo(wheel):
    folder = wheel.parent / "environment"
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--python", folder, "--only-binary", ":all:", wheel)
    yield folder / ("Scripts" if os.name == "nt" else "bin") / "zhtypo"
    shutil.rmtree(folder)


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


def strangers(wheel):
    return {name for name in contents(wheel) if not name.startswith("zhtypo/")}


def test_the_wheel_is_small_and_takes_no_name_but_its_own(wheel):
    assert wheel.stat().st_size < 50_000_000
    assert strangers(wheel) == {"server/__main__.py"}


def test_the_wheel_has_every_source_file_and_translation(wheel):
    places = {"engine": "zhtypo", "server/cli": "zhtypo/cli", "server/lsp": "zhtypo/lsp"}
    sources = {
        f"{package}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, package in places.items()
        for path in (ROOT / folder).rglob("*.*")
        if path.suffix in (".py", ".toml", ".typed")
    }
    assert "zhtypo/system/zh/cli.toml" in sources
    assert sources - contents(wheel) == set()


def test_a_build_in_a_clone_ships_nothing_that_an_earlier_release_left(tmp_path):
    for folder in ("engine", "server"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    stale = ("engine/__init__.py", "server/__init__.py", "zhtypo_data/__init__.py")
    for name in ("LICENSE", "README.md", "data/__init__.py", "data/README.md"):
        write(tmp_path / name)
    for name in stale:
        write(tmp_path / "build/lib" / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    # In place, as `pip install .` builds.
    uv("build", "--wheel", tmp_path)
    assert strangers(next(tmp_path.glob("dist/*.whl"))) == {"server/__main__.py"}


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("is_namespace", [False, True])
async def test_it_lives_beside_a_projects_own_engine_and_server(
    zhtypo, tmp_path, monkeypatch, is_namespace
):
    write(tmp_path / "engine/__init__.py", "raise SystemExit('the wrong engine')")
    write(tmp_path / "server/app.py", "print('their app')")
    if not is_namespace:
        write(tmp_path / "server/__init__.py")
    write(tmp_path / "zhtypo.toml", 'model = "ngram"\nreplacements = {"帐号" = "账号"}')
    write(tmp_path / "a.md", "请输入帐号。")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ".")
    python = zhtypo.with_name("python")

    def output(*command):
        return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8").stdout

    assert output(python, "-c", "import server.app") == "their app\n"
    for command in ([zhtypo], [python, "-m", "zhtypo"]):
        assert json.loads(output(*command, "check", "--format", "json"))["text"] == "帐号"
    # To Python, a `server` with an `__init__.py` is the only one, unless -I keeps it off the path.
    module = [python, "-m", "server"] if is_namespace else [python, "-I", "-m", "server"]
    for command in ([zhtypo, "server"], module):
        client = await Client.start(command=[*command, "--stdio"])
        buffer = client.open(tmp_path / "a.md", "请输入帐号。")
        assert await buffer.squiggles() == ["帐号→账号 @0:3-5"]
        await client.end()


@pytest.mark.parametrize("model", ["ngram", "bert"])
def test_the_installed_command_mends_a_sentence(zhtypo, model, tmp_path, request):
    if model == "bert":
        request.getfixturevalue("bert")
    text = "少先队员因该为老人让坐。"
    (tmp_path / "sample.txt").write_text(text, encoding="utf-8")
    command = [zhtypo, "check", "--model", model, "--format", "json", "sample.txt"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 1, result.stderr
    assert f"model {model}" in result.stderr
    for finding in map(json.loads, reversed(result.stdout.splitlines())):
        text = text[: finding["start"]] + finding["suggestions"][0] + text[finding["end"] :]
    assert text == "少先队员应该为老人让座。"
