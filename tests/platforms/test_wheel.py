"""The wheel, installed away from the checkout with only the dependencies that it declares."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.platforms.packages import uv


@pytest.fixture(scope="module")
def zhtypo(wheel):
    folder = wheel.parent / "environment"
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--python", folder, "--only-binary", ":all:", wheel)
    yield folder / ("Scripts" if os.name == "nt" else "bin") / "zhtypo"
    shutil.rmtree(folder)


def test_the_wheel_is_small_and_holds_only_the_product(wheel):
    assert wheel.stat().st_size < 50_000_000
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert tops == {"engine", "server", "zhtypo_data"}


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
