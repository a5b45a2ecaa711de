"""The real command, in a process of its own."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

COMMAND = [sys.executable, "-P", "-m", "zhtypo", "web"]
CONFIG = 'model = "ngram"\nreplacement_files = ["style.txt"]\nsensitivity = "low"\n'
STYLE = "帐号 账号\n伊妹儿 电子邮件\n的士 出租车\n的士 计程车\n"


def make_project(folder):
    (folder / "zhtypo.toml").write_text(CONFIG)
    (folder / "style.txt").write_text(STYLE, "utf-8")
    return folder


class Served:
    def __init__(self, folder, *arguments, **variables):
        self.folder = folder
        self.process = subprocess.Popen(
            [*COMMAND, "--no-browser", *arguments],
            cwd=folder,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        self.port, self.base = urlsplit(self.url).port, urlsplit(self.url).path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def request(self, path, body=None, **headers):
        """Returns the response, with its body in `data`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def post(self, route, file=b"", **asked):
        return self.request(self.base + route, json.dumps(asked).encode() + b"\n" + file)

    def events(self, file=b"", **asked):
        return [json.loads(line) for line in self.post("check", file, **asked).data.splitlines()]

    def found(self, text):
        return [each["text"] for each in self.events(text=text)[-1]["findings"]]
