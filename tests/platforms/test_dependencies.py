"""Which systems can install with wheels alone is exactly what docs/platforms.md says."""

import re
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.platforms.packages import ROOT, uv

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIREMENTS = {re.match(r"[\w-]+", each)[0]: each for each in PROJECT["dependencies"]}
PYTHONS = re.findall(r"Python :: (3\.\d+)", "\n".join(PROJECT["classifiers"]))
SYSTEMS = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM": "aarch64-manylinux_2_28",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Windows, x64": "x86_64-pc-windows-msvc",
    "Windows, ARM": "aarch64-pc-windows-msvc",
}


def stated_gaps(system, python):
    """A row names packages, each perhaps with the Pythons that it lacks: `name` (3.13, 3.14)."""
    page = (ROOT / "docs/platforms.md").read_text(encoding="utf-8")
    cell = re.search(rf"^\| {system} \|([^|]*)\|", page, re.MULTILINE)[1]
    gaps = re.findall(r"`([\w-]+)`(?: \((.*?)\))?", cell)
    return {name for name, pythons in gaps if not pythons or python in pythons.split(", ")}


def resolve(system, python, names):
    return uv(
        *("pip", "compile", "-", "--only-binary", ":all:"),
        *("--python-platform", SYSTEMS[system], "--python-version", python),
        variables={"MACOSX_DEPLOYMENT_TARGET": "14.0"},
        input="\n".join(REQUIREMENTS[name] for name in names),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def faults(system, python):
    gaps = stated_gaps(system, python)
    rest = resolve(system, python, REQUIREMENTS.keys() - gaps)
    found = [f"{python}: {rest.stderr}"] if rest.returncode else []
    for name in gaps:
        result = resolve(system, python, [name])
        if "No solution found" not in result.stderr:
            found.append(f"{python}: {name} is no gap. {result.stderr}")
    return found


@pytest.mark.parametrize("system", SYSTEMS)
def test_wheels_are_missing_only_where_the_docs_say(system):
    with ThreadPoolExecutor(len(PYTHONS)) as pool:
        found = [
            each for some in pool.map(faults, [system] * len(PYTHONS), PYTHONS) for each in some
        ]
    assert not found, "\n".join(found)
