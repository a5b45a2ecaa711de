"""Jobs and the cache change how much work is done, and never the findings."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from tests.models.skimmed import GATED, LONG
from zhtypo.cli.targets import Target
from zhtypo.models.scoring import Scorer
from zhtypo.project import cache, pipeline

JSON = ("--format", "json")
STREAMED = ("text", "json", "csv", "github")
TEXT = "请先安装驱动程序。今天的会议按时结束。请输入帐号。\n"
HEAVY = "{'numpy', 'kenlm', 'onnxruntime', 'pygls', 'rjieba', 'pypinyin'}"
PRINT_HEAVY = f"print('loaded', sorted({HEAVY} & set(sys.modules)), file=sys.stderr)"


@pytest.fixture
def scored(monkeypatch):
    texts = []
    score = Scorer.score
    monkeypatch.setattr(Scorer, "score", lambda self, new: texts.extend(new) or score(self, new))
    return texts


def test_only_new_sentences_are_scored(write, check, scored):
    write("a.md", TEXT)
    write("b.md", TEXT)
    first = check(*JSON)
    assert len(scored) == 3
    assert check(*JSON) == first
    write("a.md", "这是新的一句。" + TEXT)
    check()
    assert scored[3:] == ["这是新的一句。"]
    check("--no-cache")
    assert len(scored) == 8


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".zhtypo-words.txt", "帐号"),
        ("style.txt", "会议 大会"),
        ("zhtypo.toml", 'model="ngram"\nreplacement_files=["style.txt"]\nseverity.term="off"'),
        ("a.md", TEXT.replace("帐号", "账号")),
    ],
)
def test_a_change_is_never_hidden_by_the_cache(write, check, name, content):
    write("a.md", TEXT)
    before = check(*JSON)
    write(name, content)
    assert before.rows != check(*JSON).rows == check("--no-cache", *JSON).rows


def test_the_same_text_in_another_format_is_not_confused(write, check):
    write("a.md", "    请输入帐号。\n")
    check()
    write("a.txt", "    请输入帐号。\n")
    assert check(*JSON).paths == ["a.txt"]


def test_the_model_is_part_of_the_key(write, check, scored, bert):
    write("a.md", TEXT)
    check()
    assert "model bert" in check("--model", "bert").err
    assert len(scored) == 6


def test_a_skimmed_sentence_is_read_again_for_a_short_file(write, check, bert):
    options = *JSON, "--model", "bert", "--select", "sound"
    write("a.md", LONG)
    assert check(*options).paths == []
    write("b.md", GATED)
    assert check(*options).paths == ["b.md"]


def test_a_librarys_version_is_part_of_the_key(write, zhtypo, tmp_path):
    write("a.md", TEXT)
    library = write(tmp_path / "site/opencc-1.0.dist-info/METADATA", "").parent

    def scores():
        path = f"sys.path.append({str(library.parent)!r})"
        return "kenlm" in zhtypo("check", before=path, after=PRINT_HEAVY).err

    assert [scores(), scores()] == [True, False]
    library.rename(library.with_name("opencc-1.1.dist-info"))
    assert scores()


def test_a_corrupt_or_unwritable_cache_costs_only_time(write, check, scored):
    write("a.md", TEXT)
    expected = check(*JSON).rows
    (database,) = user_cache_path("zhtypo").glob("results/*.sqlite")
    database.write_bytes(b"not a database" * 100)
    for _ in range(3):
        assert check(*JSON).rows == expected
    assert len(scored) == 9, "the third run finds the cache mended"
    database.unlink()
    database.mkdir()
    result = check(*JSON)
    assert (result.status, result.rows) == (1, expected)


def test_the_cache_stays_bounded(monkeypatch):
    monkeypatch.setattr(cache, "MAX_ROWS", 3)
    store = cache.Cache(True, pytest.fail)
    for number in range(5):
        store.put(bytes([number]), number)
    store.close()
    assert [store.get(bytes([number]), int) for number in range(5)] == [None, None, 2, 3, 4]
    store.close()


def test_no_model_loads_without_chinese_or_on_a_cached_run(write, zhtypo):
    write("a.md", "English only.\n")
    assert "loaded []" in zhtypo("check", "--model", "bert", after=PRINT_HEAVY).err
    write("a.md", TEXT)
    first = zhtypo("check", after=PRINT_HEAVY)
    second = zhtypo("check", after=PRINT_HEAVY)
    assert "kenlm" in first.err
    assert "loaded []" in second.err
    assert second.out == first.out


def test_one_big_file_is_shared_out_with_the_same_findings_and_runs_no_local_code(write, zhtypo):
    lines = [f"第{number}步，请先安装驱动程序，再输入帐号和密码。\n\n" for number in range(2500)]
    write("big.md", "".join(lines))
    for module in ("socket", "signal", "engine", "server", "threading"):
        write(f"{module}.py", "open('ran', 'w')")
    alone = zhtypo("check", "--no-cache", "--jobs", "1", *JSON)
    shared = zhtypo("check", "--no-cache", "--jobs", "3", *JSON)
    assert len(alone.rows) >= 2500
    assert shared.rows == alone.rows
    assert not os.path.exists("ran")  # noqa: PTH110


def test_batches_do_not_change_the_findings(write, check, monkeypatch):
    for number in range(5):
        write(f"{number}.md", f"第{number}步。{TEXT}" if number % 2 else "English")
    whole = check("--no-cache", *JSON)
    monkeypatch.setattr(pipeline, "_GROUP", 10)
    monkeypatch.setattr(pipeline, "_AHEAD", 10)
    assert check(*JSON) == check(*JSON) == whole


@pytest.mark.parametrize("option", ["--diff --unsafe-fixes", *map("--format={}".format, STREAMED)])
def test_the_first_findings_are_sent_before_the_last_file_is_read(
    write, check, monkeypatch, option
):
    class Pipe(io.BytesIO):
        def write(self, data):
            sent.append(len(reads))
            return super().write(data)

    reads, sent, read = [], [], Target.read
    monkeypatch.setattr(Target, "read", lambda *given: reads.append(1) or read(*given))
    for number in range(20):
        write(f"{number}.md", "我们因该早点出发。\n\n" + "English.\n" * 5000)
    with redirect_stdout(io.TextIOWrapper(io.BufferedWriter(Pipe()))):
        check("--jobs", "1", *option.split())
    assert len(sent) >= 20 and sent[0] < 10


def test_a_failure_in_the_model_costs_only_its_file(write, check, monkeypatch):
    score = Scorer.score
    monkeypatch.setattr(
        Scorer, "score", lambda self, texts: 1 / 0 if "坏" in "".join(texts) else score(self, texts)
    )
    write("a.md", "这一句是坏的。")
    write("b.md", "请输入帐号。")
    result = check(*JSON)
    assert (result.status, result.paths) == (2, ["b.md"])
    assert "a.md: could not be checked: ZeroDivisionError" in result.err


@pytest.mark.parametrize("command", [("server",), ("zhtypo", "server")])
def test_both_ways_of_starting_the_server_answer(command):
    def frame(**message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)

    options = {"capabilities": {}, "initializationOptions": {"model": "ngram"}}
    messages = [
        frame(id=1, method="initialize", params=options),
        frame(id=2, method="shutdown"),
        frame(method="exit"),
    ]
    done = subprocess.run(
        [sys.executable, "-m", *command, "--stdio"],
        cwd=Path(__file__).parents[2],
        input=b"".join(messages),
        capture_output=True,
        timeout=60,
    )
    assert done.returncode == 0
    assert b"codeActionProvider" in done.stdout


def test_since_scores_only_the_sentences_on_changed_lines(write, check, scored):
    write("a.md", "第一句没有问题。\n\n第二句没有问题。\n")
    write("b.md", "别的文件没有改动。")
    who = ("-c", "user.name=a", "-c", "user.email=a@example.org")
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "x"]):
        subprocess.run(["git", *command], check=True, capture_output=True)
    write("a.md", "第一句没有问题。\n\n第二句已经改过。\n")
    assert check("--since", "HEAD").status == 0
    assert scored == ["第二句已经改过。"]
    check("a.md")
    assert scored[1:] == ["第一句没有问题。"]
