"""The server, without a browser."""

import json
import signal
import subprocess
import sys

import psutil
import pytest

from tests.models.install.hub import refusing_url
from tests.web.served import COMMAND, Served
from tests.web.word import word_file
from zhtypo.web.guard import MAX_BODY


def test_it_listens_on_loopback_alone(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("path", ["/", "/page.js", "/status", "/0123/", "/%E4%B8%AD/", "//"])
def test_everything_needs_the_token(served, path):
    assert served.request(path).status == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:{}", "Origin": "http://localhost:{}"}, 200),
        ({"Host": "rebound.invalid:{}"}, 403),
        ({"Host": "127.0.0.1"}, 403),
        ({"Origin": "http://other.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(served, headers, status):
    headers = {name: value.format(served.port) for name, value in headers.items()}
    assert served.request(served.base + "check", b"{}", **headers).status == status


def test_no_request_leads_to_a_file(served):
    for path in ("style.txt", "../style.txt", "..%2fapp.py", "__init__.py"):
        assert served.request(served.base + path).status == 404
    answer = served.post("open", name=str(served.folder / "style.txt"))
    assert json.loads(answer.data)["text"] == ""


def test_a_body_too_large_or_of_no_stated_size_is_refused_unread(served):
    path = served.base + "open"
    assert served.request(path, b"", Content_Length=str(MAX_BODY + 1)).status == 413
    assert served.request(path, b"0\r\n\r\n", Transfer_Encoding="chunked").status == 411


@pytest.mark.parametrize("body", [b"", b"[]", b'{"text": 1}', b'{"text": "\xff"}'])
def test_a_malformed_request(served, body):
    assert served.request(served.base + "check", body).status == 400


def test_the_page_may_load_only_its_own_files(served):
    policy = served.request(served.base).getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_the_findings_are_those_of_the_command_line(served):
    text = "请先按装驱动程序,再登录**帐号**。\r\n\r\n`帐号`：我们己经完成了。"
    command = [*COMMAND[:-1], "check", "--stdin-filename", "a.md", "--format", "json"]
    run = subprocess.run(command, input=text.encode(), cwd=served.folder, capture_output=True)
    keys = ("start", "end", "suggestions", "message")
    expected = [[json.loads(line)[key] for key in keys] for line in run.stdout.splitlines()]
    found = served.events(name="a.md", text=text)[-1]["findings"]
    assert [[each[key] for key in keys] for each in found] == expected != []


def test_a_long_text_reports_its_progress(served):
    text = "".join(f"这是第{number}个句子。" for number in range(400))
    shares = [each["progress"] for each in served.events(text=text)]
    assert len(set(shares)) > 3 and shares == sorted(shares) and shares[-1] == 1


def test_a_character_that_the_files_encoding_lacks_is_named(served):
    text = "這是一份用大五碼儲存的繁體中文文件，請仔細閱讀。"
    answer = served.post("download", text.encode("cp950"), name="a.txt", text=text + "\n账")
    assert (answer.status, "第 2 行的“账”" in answer.data.decode()) == (422, True)


def test_findings_that_do_not_fit_the_file_are_refused(served):
    findings = served.events(word_file("请登录帐号。"), name="a.docx")[-1]["findings"]
    other = word_file("这是另外一个文件。")
    assert served.post("download", other, name="a.docx", findings=findings).status == 422


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_a_run_outside_a_project_with_no_network(tmp_path):
    home, folder = tmp_path / "home", tmp_path / "downloads"
    home.mkdir()
    folder.mkdir()
    variables = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "HOME", "TMPDIR"), str(home))
    variables |= {"ZHTYPO_MODEL_DIR": str(tmp_path / "models"), "ZHTYPO_MODEL_SOURCE": ""}
    text = "请先按装驱动程序。"
    with (
        refusing_url() as url,
        Served(folder, HF_ENDPOINT=url, no_proxy="127.0.0.1", **variables) as served,
    ):
        assert served.found(text) == ["按装"]
        assert [path for path in home.rglob("*") if path.is_file()] == []
        assert served.post("words", word="按\n装", listed=True).status == 422
        served.post("words", word="按装", listed=True)
        assert served.found(text) == []
        [words] = home.rglob("words.txt")
        assert (words.read_text("utf-8"), list(folder.iterdir())) == ("按装\n", [])
        words.write_text("按装\n灰度\n", "utf-8")
        for word in ("灰度", "按装"):
            served.post("words", word=word, listed=False)
        assert words.read_text("utf-8") == "灰度\n"
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait(60) == 0


def test_a_port_in_use(served):
    run = subprocess.run([*COMMAND, "--port", str(served.port)], capture_output=True, text=True)
    assert run.returncode == 2 and "try another --port" in run.stderr
