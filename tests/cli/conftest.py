import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from zhtypo.__main__ import main


@dataclass
class Result:
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def paths(self):
        return [row["path"] for row in self.rows]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder: a project that uses ngram and prefers 账号."""

    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    write("zhtypo.toml", 'model = "ngram"\nreplacement_files = ["style.txt"]\nsensitivity = "low"')
    # With two replacements, 的士 is never sure.
    write("style.txt", "帐号 账号\n伊妹儿 电子邮件\n的士 出租车\n的士 计程车\n")
    return write


@pytest.fixture
def check(write, capsysbinary, monkeypatch):
    """Runs `zhtypo check` in this process, so that the model is loaded only once."""

    def check(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        try:
            status = main(["check", *arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsysbinary.readouterr()
        return Result(status, out, err.decode())

    return check


@pytest.fixture
def zhtypo(write):
    """Runs the command in a process of its own. `before` and `after` are Python to run there."""

    def zhtypo(*arguments, before="", after="", **options):
        script = (
            f"import sys\nfrom zhtypo.__main__ import main\n{before}\n"
            f"status = main()\n{after}\nsys.exit(status)"
        )
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run(
            [sys.executable, "-P", "-c", script, *arguments], timeout=300, **options
        )
        return Result(done.returncode, done.stdout, (done.stderr or b"").decode())

    return zhtypo
