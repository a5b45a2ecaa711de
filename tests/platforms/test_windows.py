"""The wheel in Windows Python under Wine: in C:\\users\\张三, with code page 936."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.lsp.client import Client
from tests.platforms.needs import needs
from tests.platforms.packages import ROOT, uv

WINDOWS = ROOT / ".venv/tools/windows"
DRIVE = WINDOWS / "prefix/drive_c"
ACCOUNT = DRIVE / "users/张三"
PYTHON = [WINDOWS / "run", "wine", r"C:\users\张三\Python\python.exe"]
# uv writes no zhtypo.exe for another system. This is what one runs.
ZHTYPO = [*PYTHON, "-P", "-c", "import sys; from zhtypo.__main__ import main; sys.exit(main())"]
TYPO, MENDED = "请先按装软件，然后重新启动电脑。", "请先安装软件，然后重新启动电脑。"

pytestmark = needs((WINDOWS / "run").exists(), "scripts/setup-wine")


@pytest.fixture(scope="module", autouse=True)
def installed(wheel):
    uv(
        *("pip", "install", "--target", ACCOUNT / "Python/Lib/site-packages", wheel),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"),
        *("--only-binary", ":all:", "--reinstall-package", "zhtypo"),
    )
    # Windows stays up between tests, and its services hold none of their pipes.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run([WINDOWS / "run", "wineserver", "--persistent=60"], **quiet)
    subprocess.run([WINDOWS / "run", "wine", "cmd", "/c", "exit"], **quiet, check=True)
    yield
    # It stops only the programs of our own prefix.
    subprocess.run([WINDOWS / "run", "wineserver", "--kill"], **quiet)


@pytest.fixture(autouse=True)
def project(monkeypatch):
    with tempfile.TemporaryDirectory(prefix="论文 ", dir=ACCOUNT) as name:
        for variable in ("WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            monkeypatch.setenv(variable, windows_path(Path(name, "AppData")))
        monkeypatch.setenv("ZHTYPO_MODEL_DIR", windows_path(Path(name, "模型")))
        folder = Path(name, "草稿")
        (folder / ".git").mkdir(parents=True)
        monkeypatch.chdir(folder)
        yield folder
        os.chdir(ROOT)


def windows_path(path):
    inside = path.is_relative_to(DRIVE)
    return (f"C:/{path.relative_to(DRIVE)}" if inside else f"Z:{path}").replace("/", "\\")


def write(*names, text=TYPO, encoding="utf-8"):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode(encoding))


def run(*command, piped=b""):
    return subprocess.run(command, input=piped, capture_output=True, timeout=300)


def check(*arguments, model="ngram", piped=b""):
    return run(*ZHTYPO, "check", "--model", model, *arguments, piped=piped)


def flagged(*arguments, **options):
    """The files with findings."""
    result = check("--format", "json", *arguments, **options)
    assert result.returncode in (0, 1), result.stderr.decode("gbk", "replace")
    lines = result.stdout.decode("utf-8").splitlines()
    return {json.loads(line)["path"].replace("\\", "/") for line in lines}


def test_it_is_a_chinese_windows():
    program = "import locale, sys; print(sys.platform, locale.getencoding(), sys.prefix)"
    said = run(*PYTHON, "-c", program).stdout.decode("gbk")
    assert said.split() == ["win32", "cp936", r"C:\users\张三\Python"]


def test_it_speaks_chinese_with_no_variable_set():
    unset = "import os; [os.environ.pop(k) for k in list(os.environ) if k[:3] in ('LAN', 'LC_')]; "
    command = [*ZHTYPO[:-1], unset + ZHTYPO[-1], "check"]
    assert run(*command, "--help").stdout.decode().startswith("用法：")
    assert "没有.md：无法读取：" in run(*command, "没有.md").stderr.decode()


def test_each_native_library_opens_its_files_in_the_workers_too():
    write("长.txt", text="".join(f"第{n}步：{TYPO}\r\n\r\n" for n in range(2500)))
    write("繁體.md", text="請先按裝軟件，然後重新啟動電腦。")
    write("页.html", text=f"<p>{TYPO}</p>")
    assert flagged("--jobs", "2") == {"长.txt", "繁體.md", "页.html"}


def test_bert_is_converted_and_loaded(originals, monkeypatch):
    monkeypatch.setenv("ZHTYPO_MODEL_SOURCE", windows_path(originals))
    write("稿.txt")
    assert flagged(model="bert") == {"稿.txt"}


def test_fix_keeps_encodings_and_line_ends():
    text = f"{TYPO}\r\n\r\n我们今天下午在学校的图书馆里看书。\r\n"
    encodings = ("utf-8-sig", "utf-16", "gbk")
    for encoding in encodings:
        write(f"稿 {encoding}.txt", text=text, encoding=encoding)
    assert check("--fix").returncode == 0
    for encoding in encodings:
        mended = text.replace(TYPO, MENDED).encode(encoding)
        assert Path(f"稿 {encoding}.txt").read_bytes() == mended
    assert len(list(Path().glob("*"))) == len(encodings) + 1, "only they and .git are left"


async def test_a_language_server_session(project):
    write("zhtypo.toml", text='[replacements]\n"电脑" = "计算机"\n')
    client = await Client.start(command=[*ZHTYPO, "server", "--stdio"])
    # As VS Code spells it.
    uri = "file:///c%3A" + Path("/", project.relative_to(DRIVE), "稿.md").as_uri()[len("file://") :]
    buffer = client.open(uri, f"# 说明\r\n\r\n{TYPO}\r\n", "markdown")
    assert await buffer.squiggles() == ["按装→安装 @2:2-4", "电脑→计算机 @2:13-15"]
    assert "请先安装软件" in await buffer.fix_all()
    await client.end()


@pytest.mark.parametrize("missing", ["msvcp140", "msvcp140_1"], ids=["none", "too old"])
def test_a_missing_visual_cpp_runtime_is_named(monkeypatch, missing):
    write("稿.txt")
    monkeypatch.setenv("WINEDLLOVERRIDES", f"{missing}=")
    result = check()
    assert (result.returncode, result.stdout) == (2, b"")
    assert result.stderr.count(b"Visual C++ runtime is missing") == 1
    assert b"Traceback" not in result.stderr


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_gitignore_from_notepad_or_powershell(encoding):
    write("新.md", "old/a.md")
    write(".gitignore", text="# 以前写的草稿，不用提交\r\nold/\r\n", encoding=encoding)
    assert flagged("--exclude", ".gitignore") == {"新.md"}


def test_wildcards_are_expanded_as_the_shell_does_not():
    write("甲.md", "乙.md", "丙.txt", "docs/丁.md")
    assert flagged("*.md") == {"甲.md", "乙.md"}


def test_patterns_take_backslashes_and_ignore_case():
    write("docs/old/a.md", "docs/new/a.md", "Build/a.md", "docs/DRAFT.MD")
    write(".gitignore", text="build/\n")
    assert flagged("--exclude", r"docs\old", "--exclude", "draft.md") == {"docs/new/a.md"}


def test_the_baseline_ignores_case():
    write("Docs/Guide.md")
    assert check("--write-baseline").returncode == 0
    shutil.move("Docs", "docs")
    assert flagged(r"docs\GUIDE.md") == set()


@pytest.mark.parametrize("argument", ["没有.md", "--format=没有"])
def test_messages_in_a_pipe_are_utf8_as_the_findings_are(argument):
    result = check(argument)
    assert result.returncode == 2
    assert "没有" in result.stderr.decode()


def test_powershells_question_marks_do_not_pass_as_clean():
    result = check("-", piped=TYPO.encode("ascii", "replace") + b"\r\n")
    assert result.returncode == 2
    assert b"PowerShell" in result.stderr
