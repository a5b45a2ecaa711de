"""Real Neovim, with the set-up that the docs give."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from zhtypo.project.project import WORDS_NAME

HERE = Path(__file__).parent


def test_squiggle_fix_and_word_list(tmp_path):
    nvim = shutil.which("nvim")
    assert nvim, "Neovim 0.11 or later must be on PATH; .ci/run installs it"
    docs = (HERE.parents[1] / "docs/editors.md").read_text("utf-8")
    (tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", docs, re.S)[1], "utf-8")
    typos = '{ "布署" = "部署", "按装" = "安装", "因该" = "应该" }'
    config = f'model = "ngram"\nselect = ["term"]\nreplacements = {typos}'
    (tmp_path / "zhtypo.toml").write_text(config, "utf-8")
    (tmp_path / "server.py").write_text("raise SystemExit('the project was imported')")
    text = "第一页\x0c第二页\u2028。\n\n🚀 请按装驱动。服务已经布署。"
    (tmp_path / "说 明.md").write_text(text, "utf-8")
    (tmp_path / "一.md").write_text("🚀请按装驱动。", "utf-8")
    (tmp_path / "二.md").write_bytes("\ufeff序。\r\n🚀请按装驱动。\r\n".encode())

    script = ["-u", "init.lua", "-l", HERE / "neovim.lua", "说 明.md"]
    done = subprocess.run(
        [nvim, "--clean", "-n", "--headless", *script],
        cwd=tmp_path,
        env=os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.stdout, done.stderr
    assert json.loads(done.stdout) == {
        "opened": ["布署", "按装"],
        "fixed": ["布署"],
        "typed": ["因该", "布署"],
        "added": ["因该"],
        "drafts": [["按装"], ["因该"]],
        "written": ["草 稿.md", False],
        "listed": ["一.md:0:7", "二.md:1:7", "草 稿.md:2:6"],
        "refusals": 1,
        "text": "🎉我们因该早点出发。\n\n" + text.replace("按装", "安装"),
    }
    assert (tmp_path / "草 稿.md").read_text("utf-8") == "请先安装驱动。\n\n请再按装软件。\n"
    assert (tmp_path / "二.md").read_bytes().decode() == "\ufeff序。\r\n🚀请安装驱动。\r\n"
    assert (tmp_path / WORDS_NAME).read_text("utf-8") == "布署\n"
