"""The hooks under real pre-commit: the oldest that they declare, and the installed one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.platforms.packages import ROOT, uv

MANIFEST = ROOT / ".pre-commit-hooks.yaml"
TYPO = "请先按装软件，然后重新启动电脑。\n"


def run(*command):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, **options)


def commit(message="Start"):
    assert run("git", "add", ".").returncode == 0
    return run(
        "git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", message
    )


@pytest.fixture(scope="module", params=["oldest", "installed"])
def pre_commit(request, tmp_path_factory):
    if request.param == "installed":
        return [sys.executable, "-m", "pre_commit"]
    (oldest,) = {
        hook["minimum_pre_commit_version"] for hook in yaml.safe_load(MANIFEST.read_bytes())
    }
    folder = tmp_path_factory.mktemp("pre-commit")
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--python", folder, f"pre-commit=={oldest}")
    return [folder / ("Scripts" if os.name == "nt" else "bin") / "pre-commit"]


@pytest.fixture
def use_hooks(pre_commit, tmp_path, monkeypatch):
    """Makes a project with the hooks. They run the zhtypo under test, and install no other."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in ("hooks", "project"):
        run("git", "init", tmp_path / name)
    monkeypatch.chdir(tmp_path / "hooks")
    shutil.copy(MANIFEST, ".")
    assert commit().returncode == 0
    source = {"repo": str(Path.cwd()), "rev": run("git", "rev-parse", "HEAD").stdout.strip()}
    monkeypatch.chdir(tmp_path / "project")

    def use_hooks(*arguments):
        hooks = [{"id": "zhtypo", "args": list(arguments)}, {"id": "zhtypo-commit-msg"}]
        config = {"repos": [source | {"hooks": [each | {"language": "system"} for each in hooks]}]}
        Path(".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
        assert run(*pre_commit, "install", "-t", "pre-commit", "-t", "commit-msg").returncode == 0

    return use_hooks


def test_the_manifest_is_valid(pre_commit):
    result = run(*pre_commit, "validate-manifest", MANIFEST)
    assert (result.returncode, result.stdout) == (0, "")


def test_a_files_name_is_never_an_option(use_hooks):
    use_hooks("--format", "github")
    names = ("-a.md", "--fail-on=never", "--fix", "--", "-")
    for name in names:
        Path(name).write_text(TYPO, encoding="utf-8")
    result = commit()
    assert result.returncode == 1
    assert all(f"file={name}," in result.stdout for name in names), result.stdout


def test_a_commit_message_is_checked_whatever_include_says(use_hooks):
    use_hooks()
    Path("zhtypo.toml").write_text('include = ["docs/**"]\n')
    result = commit(TYPO)
    assert result.returncode == 1
    assert "安装" in result.stdout
    assert commit(TYPO.replace("按装", "安装")).returncode == 0
