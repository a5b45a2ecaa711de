"""Real runs in an empty HOME and an empty network namespace, watched by strace."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lsp.client import SERVER, Client
from tests.platforms.needs import needs

ALONE = ["unshare", "--map-root-user", "--net"]
ZHTYPO = Path(sys.executable).with_name("zhtypo")
TEXT = "请先按装软件，然后重新启动电脑。"
LIBRARY = f"import zhtypo; print(zhtypo.Checker(zhtypo.Settings(model='ngram')).check({TEXT!r}))"
#: The calls that reach for the network, or can make a file.
CALLS = "socket,?open,?creat,openat,?mkdir,mkdirat"


def can_watch():
    tools = all(map(shutil.which, ("strace", "unshare")))
    return tools and subprocess.run([*ALONE, "true"], capture_output=True).returncode == 0


pytestmark = needs(can_watch(), "strace and network namespaces")


class Watch:
    def __init__(self, folder):
        self.home, self.project, self.log = folder / "home", folder / "project", folder / "log"
        self.home.mkdir()
        self.project.mkdir()

    def command(self, *command, **variables):
        """Nothing is inherited: ONNX Runtime keeps quiet by itself where it sees signs of CI."""
        variables |= {"HOME": self.home, "LANG": "C.UTF-8"}
        variables |= {name: os.environ[name] for name in ("HF_ENDPOINT", "ZHTYPO_MODEL_DIR")}
        strace = ["strace", "-f", "--seccomp-bpf", "-e", f"trace={CALLS}", "-o", self.log]
        return [*ALONE, *strace, "env", "-i", *(f"{k}={v}" for k, v in variables.items()), *command]

    def run(self, *command, **variables):
        command = self.command(*command, **variables)
        return subprocess.run(command, cwd=self.project, capture_output=True, encoding="utf-8")

    def leaks(self):
        """Internet sockets, and attempts to make a file outside our own folders."""
        calls = self.log.read_text().splitlines()
        assert any("onnxruntime" in call for call in calls), "the run loaded no model"
        ours = (
            f"{self.home}/.cache/zhtypo",
            f'{self.home}/.cache"',
            os.environ["ZHTYPO_MODEL_DIR"],
            "/__pycache__",
        )
        made = (call for call in calls if re.search(r"O_CREAT|mkdir(at)?\(|creat\(", call))
        leaks = [call for call in made if not any(each in call for each in ours)]
        return leaks + [call for call in calls if "AF_INET" in call]


@pytest.fixture
def watch(tmp_path):
    return Watch(tmp_path)


def test_the_watch_sees_a_socket_and_a_file(watch):
    program = "import zhtypo.models.runtime, socket; socket.socket(); open('stray', 'w')"
    assert watch.run(sys.executable, "-c", program).returncode == 0
    assert len(watch.leaks()) == 2


@pytest.mark.parametrize("model", ["ngram", "bert"])
def test_the_command_and_its_workers(watch, model, request):
    if model == "bert":
        request.getfixturevalue("bert")
    # Enough work to start the workers.
    lines = (f"第{n}步：{TEXT}\n\n" for n in range({"ngram": 2500, "bert": 250}[model]))
    (watch.project / "long.txt").write_text("".join(lines), encoding="utf-8")
    formats = {"a.md": "{}", "a.html": "<p>{}", "a.py": "# {}", "a.yaml": "a: {}"}
    for name, layout in formats.items():
        (watch.project / name).write_text(layout.format(TEXT), encoding="utf-8")
    result = watch.run(ZHTYPO, "check", "--model", model, "--jobs", "2", "--format", "json")
    assert result.returncode == 1, result.stderr
    assert {json.loads(line)["path"] for line in result.stdout.splitlines()} >= set(formats)
    pythons = re.findall(r"^(\d+) .*/encodings", watch.log.read_text(), re.MULTILINE)
    assert len(set(pythons)) > 1, "no workers ran"
    assert watch.leaks() == []


def test_the_library_in_a_program_that_goes_on(watch):
    # ONNX Runtime's first upload comes nine seconds after its import.
    program = f"{LIBRARY}; import time; time.sleep(11)"
    result = watch.run(sys.executable, "-c", program, ORT_DISABLE_TELEMETRY="0")
    assert "安装" in result.stdout, result.stderr
    assert watch.leaks() == []


async def test_the_language_server(watch):
    client = await Client.start(command=watch.command(*SERVER))
    assert await client.open(watch.project / "a.txt", TEXT).squiggles() == ["按装→安装 @0:2-4"]
    await client.end()
    assert watch.leaks() == []
