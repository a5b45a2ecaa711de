import csv
import gzip
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from zhtypo.__main__ import main
from zhtypo.corpus import source, tables
from zhtypo.corpus.output import Output

seeded = settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
cells = st.lists(st.sampled_from([*'",;\t\n\\ a😀', "\r\n", "。帐号。"])).map("".join)
LONG = "".join(f'{{"id": {n}, "text": "我的帐号。{"x" * 200}"}}\n' for n in range(600)).encode()


def fixed(data):
    return data.replace("帐号".encode(), "账号".encode())


@pytest.fixture
def correct(tmp_path, monkeypatch, capsysbinary):
    """Writes `data` to the file `name`, and gives the status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    config = 'model = "ngram"\nselect = ["term"]\n[replacements]\n"帐号" = "账号"\n'
    Path("zhtypo.toml").write_text(config + '"的士" = \'"车",\\\'\n"单车" = "𠮷"\n', "utf-8")

    def correct(name, data, *options):
        data = data.encode() if isinstance(data, str) else data
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        else:
            Path(name).write_bytes(data)
        status = main(["correct", name, "-j", "1", *options])
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return correct


# In these 〔帐〕 is to be corrected, and a bare 帐 is to stay.
@pytest.mark.parametrize(
    ("name", "marked", "fields"),
    [
        ("a.txt", "\ufeff〔帐〕号\r\n\n  〔帐〕号\r〔帐〕号", ""),
        ("a.txt", "", ""),
        ("a.csv", "", ""),
        ("-", '{ "n":1.50e3,"text" :"\\/\\ud83d\\ude00\\n〔帐〕号","b":"帐号"}\r\n\n', ""),
        ("a.jsonl", '{"text":null}\n{"text":[]}\n{"text":["〔帐〕号",3],"a":{"text":"帐号"}}', ""),
        ("a.jsonl", '{"m":[{"c":"〔帐〕号","d":"帐号"},{}],"m.c":"〔帐〕号","c":"帐号"}', "m.c"),
        ("a.jsonl", '{"":{"text":"帐号"},"text":"〔帐〕号","n":' + "9" * 5000 + "}", ""),
        ("a.csv", '\ufeffa,b,c\r\n"〔帐〕号""\r\n〔帐〕号",帐号,〔帐〕号\r\n\r\n,,', "c a"),
        ("a.csv", "帐号表\n\n编号; 内容\n1,5;〔帐〕号,好\n", "内容"),
        ("a.tsv", 'text\tb\n"〔帐〕号\t帐号\n"好"的〔帐〕号\t帐号\n"\n〔帐〕号"\t帐号\n', ""),
        ("a.tsv", "ID,TEXT\n  \n1,〔帐〕号\n", ""),
        ("a.csv", "TEXT,text\n帐号,〔帐〕号\n", ""),
        ("-", "a\tb\n帐号\t〔帐〕号\n", "b"),
    ],
)
def test_only_the_corrected_characters_change(correct, name, marked, fields):
    options = [f"--field={each}" for each in fields.split()]
    before, after = (marked.replace("〔帐〕", each).encode() for each in "帐账")
    assert correct(name, before, *options)[:2] == (0, after)
    assert correct(name, gzip.compress(before), *options)[:2] == (0, after)


@seeded
@given(st.lists(st.tuples(cells, cells), max_size=4), st.sampled_from(",;\t"), st.booleans())
def test_against_the_standard_librarys_writers(correct, rows, delimiter, is_strict):
    def table(rows):
        out = io.StringIO()
        quoting = csv.QUOTE_ALL if is_strict else csv.QUOTE_MINIMAL
        csv.writer(out, delimiter=delimiter, quoting=quoting).writerows([("a", "text"), *rows])
        return out.getvalue().encode()

    def lines(rows):
        each = (json.dumps({"a": a, "text": b}, ensure_ascii=is_strict) for a, b in rows)
        return "\n".join(each).encode()

    wanted = [(a, b.replace("帐", "账")) for a, b in rows]
    assert correct("a.csv", table(rows))[:2] == (0, table(wanted))
    assert correct("a.jsonl", lines(rows))[:2] == (0, lines(wanted))


@pytest.mark.parametrize(
    ("encoding", "mark", "options"),
    [("gbk", "", ["--encoding=gbk"]), ("utf-16-le", "\ufeff", []), ("utf-16-be", "\ufeff", [])],
)
def test_excels_encodings(correct, encoding, mark, options):
    text = f"{mark}内容,b\r\n单车，帐号,帐\r\n"
    wanted = text.replace("帐号", "账号").replace("单车", "𠮷" if mark else "单车")
    result = correct("a.csv", text.encode(encoding), "--field=内容", *options)
    assert result[:2] == (0, wanted.encode(encoding))


def test_edits_and_a_correction_that_needs_escaping(correct):
    edits = [{"field": "text", "wrong": "的士", "right": '"车",\\', "position": 2}]
    wanted = '我叫"车",\\'
    out = correct("a.jsonl", '{"text": "我叫的士"}', "--edits")[1]
    assert json.loads(out) == {"text": wanted, "zhtypo_edits": edits}
    out = correct("a.csv", 'text\n我叫的士\n"我叫的士"\n好\n', "--edits")[1]
    rows = csv.DictReader(io.StringIO(out.decode()))
    found = [(row["text"], json.loads(row["zhtypo_edits"])) for row in rows]
    assert found == [(wanted, edits), (wanted, edits), ("好", [])]
    text, added = correct("a.txt", "我叫的士\n", "--edits")[1].decode().split("\t")
    assert (text, json.loads(added)) == (wanted, edits)


def test_a_misspelled_field_is_named(correct):
    err = correct("a.jsonl", '{"a": "好", "title": "好"}', "--field=a", "--field=titel")[2]
    assert "no record has titel" in err and "no record has a" not in err


def test_no_header(correct):
    out = correct("a.tsv", "帐号\t帐号\n", "--no-header", "--field=2")[1]
    assert out.decode() == "帐号\t账号\n"


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("a.jsonl", '{"text":"帐号"}\n', '{"text":"帐号"\n'),
        ("a.jsonl", '{"text":"帐号"}\n', '["帐号"]\n'),
        ("a.jsonl", '{"text":"帐号"}\n', '{"txt":"帐号"}\n'),
        ("a.jsonl", '{"text":"帐号"}\n', '{"text":"帐号\udcff"}\n'),
        ("a.jsonl", '{"text":"帐号"}\n', "[" * 5000 + "\n"),
        ("a.txt", "帐号\n", "帐号" * 9000 + "\n"),
        ("a.csv", "text,帐\n", '"帐号,1\n'),
        ("a.csv", "text,帐\n", '"帐号"好,1\n'),
        ("a.csv", "text,帐\n", "帐号,1,2\n"),
    ],
    ids=range(9),
)
def test_a_bad_record_is_passed_through(correct, monkeypatch, name, good, bad):
    for module in (source, tables):
        monkeypatch.setattr(module, "MAX_RECORD", 6000)
    last = "帐号,1\n" * 2000 if name == "a.csv" else good
    good, bad, last = (each.encode(errors="surrogateescape") for each in (good, bad, last))
    status, out, err = correct(name, good + bad + b"\n" + bad + last)
    assert (status, out) == (1, fixed(good) + bad + b"\n" + bad + fixed(last))
    assert f"{name}:2: left" in err and f"{name}:4: left" in err and "bad: 2" in err


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.csv", "a,b\n1,2\n", "no header has text"),
        ("a.csv", "内容\n帐号\n".encode("gbk"), "--encoding gbk"),
        ("a.json", '[\n {"text": "帐号"}\n]', "is a JSON array"),
        ("a.xlsx", b"PK\x03\x04\0\0\xff\xfe", "is not text"),
    ],
    ids=range(4),
)
def test_an_input_that_cannot_be_read_leaves_nothing(correct, name, data, reason):
    status, _, err = correct(name, data, "-o", "out")
    assert status == 2 and reason in err
    assert not list(Path().glob("out*"))


def test_an_archive_that_is_cut_short_gives_what_it_has_and_no_finished_file(correct):
    data = gzip.compress("帐号\n".encode() * 99)[:-8]
    status, out, err = correct("a.gz", data)
    assert (status, out) == (2, "账号\n".encode() * 99) and "cannot be read past" in err
    assert correct("a.gz", data, "-o", "out")[0] == 2
    assert not Path("out").exists()


def test_nothing_is_overwritten_unasked_and_the_input_never(correct):
    assert correct("a.txt", "帐号", "-o", "b.txt")[0] == 0
    assert correct("a.txt", "好", "-o", "b.txt")[0] == 2
    assert Path("b.txt").read_text("utf-8") == "账号"
    assert correct("a.txt", "好", "-o", "b.txt", "--force")[0] == 0
    os.link("a.txt", "link.txt")
    for name in ("./a.txt", "link.txt"):
        status, _, err = correct("a.txt", "帐号", "-o", name, "--force")
        assert status == 2 and "is the output too" in err
    assert Path("a.txt").read_text("utf-8") == "帐号"


@pytest.fixture
def stopped(correct, monkeypatch):
    """A run that has saved its first piece and written two more."""
    write, calls = Output.write, []

    def stop(self, data, state):
        if len(calls) == 3:
            raise KeyboardInterrupt
        calls.append(write(self, data, state))

    with monkeypatch.context() as patch:
        patch.setattr(Output, "write", stop)
        assert correct("a.jsonl", LONG, "-o", "out.gz")[0] == 130
    assert not Path("out.gz").exists()


@pytest.mark.parametrize("name", ["a.jsonl", "-"])
def test_going_on(correct, stopped, name):
    status, _, err = correct(name, LONG, "-o", "out.gz")
    assert status == 0 and "going on after" in err and "records: 600, changed: 600" in err
    assert gzip.decompress(Path("out.gz").read_bytes()) == fixed(LONG)
    assert not Path("out.gz.partial").exists()


def test_it_does_not_go_on_with_anything_else(correct, stopped):
    for data, options, reason in [
        (LONG.replace(b": 1,", b": 2,"), [], "another input"),
        (LONG + b"\n", [], "another input"),
        (LONG, ["--edits"], "other settings"),
        (LONG, ["--field=id"], "other settings"),
        (LONG, ["--min-confidence=0.5"], "other settings"),
        (LONG, ["--sensitivity=high"], "other settings"),
    ]:
        status, _, err = correct("a.jsonl", data, "-o", "out.gz", *options)
        assert status == 2 and reason in err
    assert correct("a.jsonl", '{"text": "帐号"}', "-o", "out.gz", "--restart")[0] == 0
    assert gzip.decompress(Path("out.gz").read_bytes()).decode() == '{"text": "账号"}'


def test_after_a_real_kill(correct):
    command = [sys.executable, "-m", "zhtypo", "correct", "-", "-o", "out.jsonl", "-j", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(LONG)
        process.stdin.flush()
        while not Path("out.jsonl.partial/state.json").exists():
            assert process.poll() is None
            time.sleep(0.05)
        assert "another run is writing" in correct("-", LONG, "-o", "out.jsonl")[2]
        process.kill()
        # The workers share this pipe, so it ends only once they have left too.
        assert process.stderr.read() == b""
    assert "going on after" in correct("-", LONG, "-o", "out.jsonl")[2]
    assert Path("out.jsonl").read_bytes() == fixed(LONG)
