import os
import pickle
import subprocess
import sys
from itertools import count, islice

import pytest

from zhtypo import Checker, Corrector
from zhtypo.corpus import recipe
from zhtypo.models.bert.install.store import ModelUnavailable

WRONG = "我们因该早点出发。"
TEXTS = [WRONG, "", "plain", "😀他说,今天天气很好。\r\n\r\n" + WRONG, WRONG]


def python(script, tmp_path, **variables):
    (tmp_path / "script.py").write_text(script, "utf-8")
    command, env = [sys.executable, tmp_path / "script.py"], {**os.environ, **variables}
    return subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, timeout=200).stdout


def test_positions_are_in_the_source_whatever_grows_before_them():
    corrector = Corrector(model="ngram", replacements={"伊妹儿": "电子邮件"})
    source = "😀发完伊妹儿，" + WRONG
    assert corrector.correct(source) == {
        "source": source,
        "target": "😀发完电子邮件，我们应该早点出发。",
        "errors": [("伊妹儿", "电子邮件", 3), ("因该", "应该", 9)],
    }


def test_many_texts_get_what_each_would_alone(checker):
    assert list(checker.check_many(iter(TEXTS))) == list(map(checker.check, TEXTS))
    corrector = Corrector(model=checker.model)
    results = corrector.correct_batch(iter(TEXTS))
    assert results == list(map(corrector.correct, TEXTS))
    assert [each["target"] for each in results] == [t.replace("因该", "应该") for t in TEXTS]


def test_what_is_applied():
    text = "他说,我们因该早点出发。"
    confidence = Checker(model="ngram").check(text)[-1].confidence

    def target(**arguments):
        return Corrector(model="ngram", **arguments).correct(text)["target"]

    assert target() == target(min_confidence=confidence) == "他说,我们应该早点出发。"
    assert target(min_confidence=1) == target(words=["因该"]) == text
    assert target(select=["punctuation"]) == "他说，我们因该早点出发。"


def test_pycorrectors_arguments(tmp_path):
    (tmp_path / "pairs").write_text("早点 尽早\n", "utf-8")
    for pairs in ({"早点": "尽早"}, tmp_path / "pairs"):
        corrector = Corrector(model="ngram", custom_confusion_path_or_dict=pairs)
        [result] = corrector.correct_batch(sentences=[WRONG], batch_size=8, silent=True)
        assert result["target"] == "我们应该尽早出发。"
    with pytest.warns(UserWarning, match="min_confidence"):
        corrector.correct(sentence=WRONG, threshold=0.7)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stream_gives_every_result_before_its_error(jobs):
    results = []
    with pytest.raises(TypeError, match="not NoneType"):
        results.extend(Corrector(model="ngram", jobs=jobs).correct_many([WRONG] * 1000 + [None]))
    assert len(results) == 1000


def test_bad_arguments():
    corrector = Corrector(model="ngram")
    with pytest.raises(TypeError, match="not one text"):
        corrector.correct_batch(WRONG)
    with pytest.raises(TypeError, match="not NoneType"):
        corrector.correct_batch([WRONG, None])
    with pytest.raises(TypeError, match="min_confidence"):
        corrector.correct(WRONG, min_confidence=0.9)
    with pytest.raises(TypeError, match="by name"):
        Corrector("a/models/folder")
    for bad in ({"min_confidence": 90}, {"jobs": 0}, {"language_model_path": "a.klm"}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            Corrector(**bad)


def test_an_endless_stream_on_two_cores():
    checker = Checker(model="ngram", replacements={"帐号": "账号"})
    checker.check("帐号")
    texts = ("x" * (900 + n) + "\n\n我的帐号" for n in count())
    results = islice(checker.check_many(texts, jobs=2), 100)
    assert [each.start for [each] in results] == list(range(904, 1004))


def test_a_script_needs_no_main_guard(tmp_path):
    script = f"""
from zhtypo import Corrector
print("once")
results = Corrector(model="ngram", jobs=2).correct_batch([{WRONG!r}] * 5000)
print(sum(len(each["errors"]) for each in results))
"""
    assert python(script, tmp_path).split() == [b"once", b"5000"]


def test_a_script_may_leave_a_stream_unfinished(tmp_path):
    script = f"""
import itertools, zhtypo
results = zhtypo.Corrector(model="ngram", jobs=3).correct_many(itertools.repeat({WRONG!r}))
print(len(next(results)["errors"]))
"""
    assert python(script, tmp_path).split() == [b"1"]


def test_the_pickle_has_the_lists_and_does_not_change(tmp_path):
    (pairs := tmp_path / "pairs").write_text("早点 尽早\n", "utf-8")
    arguments = {"model": "ngram", "words": list("甲乙丙丁"), "replacement_files": [pairs]}
    corrector = Corrector(**arguments)
    before, result = pickle.dumps(corrector), corrector.correct(WRONG)
    arguments["replacement_files"] = [str(pairs)]
    script = f"import pickle, zhtypo; print(pickle.dumps(zhtypo.Corrector(**{arguments})).hex())"
    elsewhere = bytes.fromhex(python(script, tmp_path, PYTHONHASHSEED="7").decode())
    assert pickle.dumps(corrector) == before == elsewhere
    pairs.unlink()
    recipe.checker_of.cache_clear()
    assert pickle.loads(before).correct(WRONG) == result
    assert "尽早" in result["target"]


def test_the_model_is_pinned(bert, monkeypatch, tmp_path):
    sent = pickle.dumps(Corrector(words=["钉住"]))
    monkeypatch.setenv("ZHTYPO_MODEL_DIR", str(tmp_path))
    assert Corrector().model == "ngram"
    with pytest.raises(ModelUnavailable, match="zhtypo model install"):
        pickle.loads(sent).correct(WRONG)
    monkeypatch.setattr(recipe, "_release", lambda _: "zhtypo 99")
    with pytest.raises(ModelUnavailable, match="has zhtypo 99"):
        pickle.loads(sent).correct(WRONG)
