"""Stale results are made again, and the command runs in miniature."""

import json
import lzma
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from training import manifest, steps
from zhtypo.decide.decision import WEIGHTS, describe
from zhtypo.decide.evidence import Usage
from zhtypo.findings import Suspect
from zhtypo.models.ngram import NgramModel
from zhtypo.tables.assets import data_folder
from zhtypo.tables.tables import Tables
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import skeleton_of

ROOT = Path(__file__).parents[2]


def test_a_step_runs_again_only_when_something_has_changed(tmp_path, monkeypatch):
    source, code, out, runs = tmp_path / "source", tmp_path / "recipe.py", tmp_path / "out", []
    source.write_text("one")
    code.write_text("")
    out.mkdir()
    monkeypatch.syspath_prepend(tmp_path)

    def make(target):
        runs.append(shutil.copy(source, target))

    def is_made(step):
        runs.clear()
        steps.run(step, tmp_path / "work", out)
        return bool(runs)

    step = steps.Step("copy", make, [source], ["recipe"], {"seed": 0})
    assert is_made(step)
    assert not is_made(step)
    for path, text in ((source, "two"), (code, "two"), (tmp_path / "work/copy", "three")):
        path.write_text(text)
        assert is_made(step)
    assert is_made(replace(step, make=lambda target: make(target)))
    assert is_made(replace(step, settings={"seed": 1}))
    assert (out / "copy").read_text() == "two"
    assert manifest.read(out)["copy"]["settings"] == {"seed": "1"}


def test_progress_is_kept_only_for_the_same_step(tmp_path):
    resumed = []

    def interrupted(target):
        resumed.append(target.with_name("progress").exists())
        target.with_name("progress").touch()
        raise KeyboardInterrupt

    for seed in (0, 0, 1):
        with pytest.raises(KeyboardInterrupt):
            steps.run(steps.Step("slow", interrupted, [], [], {"seed": seed}), tmp_path, tmp_path)
    assert resumed == [False, True, False]


def test_the_code_of_a_step_includes_what_it_imports():
    def code(*modules):
        return manifest.describe([], modules, {})["code"]

    assert code("training.rankers") == code("training.rankers", "training.trees")
    assert code("training.rankers") != code("training.rankers", "training.tuning")


def test_the_shipped_decisions_were_fitted_to_the_shipped_models():
    entries = manifest.read(data_folder())
    for name in WEIGHTS.values():
        digests = entries[name]["inputs"] | {name: entries[name]["result"]}
        shipped = {each: data_folder() / each for each in digests}
        found = {each: manifest.digest(path) for each, path in shipped.items() if path.exists()}
        assert len(found) > 4
        assert found.items() <= digests.items()


def test_the_command_in_miniature(tmp_path):
    """The tables are the shipped ones, since making any takes KenLM's programs and much text."""
    corpus, train, work, out = (tmp_path / name for name in ("corpus", "train", "work", "out"))
    for folder in (corpus, train, out):
        folder.mkdir()
    shutil.copytree(data_folder(), work / "practice", ignore=shutil.ignore_patterns("bert*"))
    lines = (ROOT / "benchmarks/data/short-text.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t")[:2] for line in lines if "\t" in line]
    for name in ("docs-typos", "docs-typos-2", "news-typos-hant", "ecspell", "nlpcc2023", "sighan"):
        (train / f"{name}.tsv").write_text("\n".join(map("\t".join, rows)), "utf-8")
    prose = (ROOT / "README.zh-CN.md").read_text("utf-8") + "\n".join(row[1] for row in rows)
    (corpus / "tech--react.txt.xz").write_bytes(lzma.compress(prose.encode()))
    (corpus / "SOURCES.tsv").write_text("tech--react.txt.xz\tsome/project\n")
    results = ["sentences.tsv", "ngram-screen.onnx", "ngram.onnx", WEIGHTS["ngram"]]
    command = [sys.executable, "-m", "training", tmp_path, "--work", work, "--out", out]
    subprocess.run([*command, "--share", "0.05", "--only", *results], cwd=ROOT, check=True)

    assert sorted(manifest.read(work)) == sorted(results)
    assert sorted(manifest.read(out)) == sorted(results[1:])
    (scored,) = NgramModel(Tables.load(data_folder()), out)([skeleton_of("请先按装驱动程序。")])
    assert max(scored, key=scored.get) == Edit(2, 3, "安")
    weights = json.loads((out / WEIGHTS["ngram"]).read_bytes())
    assert list(weights) == list(describe(Suspect(0, 1, ("安",), "sound", 0.5), Usage(), False))
    assert weights["score"] > 0.5
