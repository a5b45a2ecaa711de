"""One job done through the library, the command line, the language server or the review page."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from benchmarks.speed.client import Client
from benchmarks.speed.process import ZHTYPO, Outcome, Peak, check, run
from benchmarks.speed.texts import Input
from zhtypo.lsp.diagnostics import UNREAD
from zhtypo.prose.office import is_office

_post = build_opener(ProxyHandler({})).open


@dataclass(frozen=True, slots=True)
class Job:
    given: Input
    model: str
    #: Whether to make a marked-up copy of the one file.
    annotates: bool = False
    #: Whether the editor opens the files, or checks the folder.
    opens: bool = True
    #: For `zhtypo check`.
    flags: tuple[str, ...] = ()


class Done(NamedTuple):
    """By a whole process, from its start."""

    seconds: float
    memory: float
    #: None where the number need not be that of `zhtypo check`.
    findings: int | None


def library(job: Job) -> Done:
    script = [sys.executable, "-m", "benchmarks.speed.library", str(job.given.folder), job.model]
    outcome = run([*script, *["annotate"] * job.annotates], Path(__file__).parents[2])
    return _done(outcome, int(outcome.stdout))


def command_line(job: Job) -> Done:
    if not job.annotates:
        outcome = check(job.given.folder, job.model, "--office", *job.flags)
        return _done(outcome, len(outcome.findings))
    with TemporaryDirectory() as copies:
        command = [ZHTYPO, "annotate", "--no-cache", "--model", job.model, "-o", copies]
        return _done(run([*command, *job.given.files], job.given.folder, statuses=(0, 1)), None)


def server(job: Job) -> Done:
    client = Client(job.model, job.given.folder)
    with Peak(client.process.pid) as peak:
        if job.opens:
            for name, text in job.given.files.items():
                client.open((job.given.folder / name).as_uri(), text)
            ended = client.request("zhtypo/checked")
        else:
            command = {"command": "zhtypo.checkWorkspace", "arguments": [{}]}
            ended = client.request("workspace/executeCommand", command)
    # A notice of an unclosed fence is no finding.
    count = sum(each["code"] != UNREAD for some in client.diagnostics.values() for each in some)
    client.close()
    return Done(ended - client.started, peak.memory, count)


def page(job: Job) -> Done:
    """The requests that it makes, without a browser. It checks each file on its own."""
    started, files = perf_counter(), job.given.files
    command = [ZHTYPO, "web", "--no-browser", "--model", job.model]
    with Popen(command, cwd=job.given.folder, stdout=PIPE, stderr=DEVNULL) as web:
        assert web.stdout
        address = web.stdout.readline().decode().strip()

        def post(route: str, data: bytes, **asked: object) -> bytes:
            with _post(address + route, json.dumps(asked).encode() + b"\n" + data) as answer:
                return bytes(answer.read())

        try:
            with Peak(web.pid) as peak:
                for name, text in files.items():
                    post("open", data := (job.given.folder / name).read_bytes(), name=name)
                    data, text = (data, "") if is_office(name) else (b"", text)
                    events = post("check", data, name=name, text=text, interim=True)
                    findings = json.loads(events.splitlines()[-1])["findings"]
                    if job.annotates:
                        fixed = [each for each in findings if each["suggestions"]]
                        post("download", data, name=name, findings=fixed)
                seconds = perf_counter() - started
        finally:
            web.terminate()
    return Done(seconds, peak.memory, len(findings) if len(files) == 1 else None)


def _done(outcome: Outcome, findings: int | None) -> Done:
    return Done(outcome.cost.seconds, outcome.cost.memory, findings)
