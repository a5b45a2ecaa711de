"""Runs the examples of docs/corpus.md as they are written, on the real libraries."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.platforms.needs import needs

PAGE = (Path(__file__).parents[2] / "docs" / "corpus.md").read_text("utf-8")
PLAIN, SPARK, DATASETS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
RAW = [{"id": n, "text": f"第{n}天，我们因该早点出发。" if n else None} for n in range(40)]
CLEAN = [{**row, "text": row["text"] and row["text"].replace("因该", "应该")} for row in RAW]


@pytest.fixture
def run(tmp_path):
    """Runs a script, and gives the JSON that it prints last."""

    def run(script, **variables):
        (tmp_path / "raw.jsonl").write_text("".join(json.dumps(row) + "\n" for row in RAW))
        (tmp_path / "job.py").write_text(script, "utf-8")
        done = subprocess.run(
            [sys.executable, "job.py"],
            cwd=tmp_path,
            env={**os.environ, **variables},
            capture_output=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")[-3000:]
        return json.loads(done.stdout.splitlines()[-1])

    return run


def test_the_first_example():
    exec(PLAIN, {})


@needs(find_spec("pyspark") and shutil.which("java"), "PySpark and Java")
def test_spark(run, tmp_path):
    after = """
import json, os

def probe(_):
    from pyspark import BarrierTaskContext
    from zhtypo.corpus.recipe import checker_of

    corrector.correct("我们因该出发")
    BarrierTaskContext.get().barrier()
    yield os.getpid(), checker_of.cache_info().misses

pair = spark.sparkContext.parallelize(range(2), 2)
workers = pair.barrier().mapPartitions(probe).collect()
needy = Corrector(model="bert")
try:
    failure = pair.map(lambda _: needy.correct("我们因该出发")).collect()
except Exception as error:
    failure = str(error)
rows = [row.asDict() for row in spark.read.json("clean").orderBy("id").collect()]
print(json.dumps([rows, workers, failure]))
"""
    rows, workers, failure = run(
        SPARK + after,
        PYSPARK_PYTHON=sys.executable,
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_DIRS=str(tmp_path),
        ZHTYPO_MODEL_DIR=str(tmp_path / "none"),
        # A short job starts sooner without the optimising compiler.
        JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    )
    assert rows == CLEAN
    assert list(dict(workers).values()) == [1, 1]
    assert re.search("ModelUnavailable: .* lacks: run `zhtypo model install`", failure)


@needs(find_spec("datasets"), "datasets")
def test_datasets(run, tmp_path):
    after = """
import json

def files():
    return raw.map(clean, batched=True, num_proc=2).cache_files

corrector.correct("我们因该出发")
used = files()
corrector = Corrector(model="ngram", words=["因该"])
print(json.dumps([cleaned.to_list(), cleaned.cache_files, used, files()]))
"""
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(tmp_path / "hf")}
    rows, fresh, used, other = run(DATASETS + after, **offline)
    assert rows == CLEAN
    assert fresh == used != other
