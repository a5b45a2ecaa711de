from concurrent.futures import ThreadPoolExecutor

import pytest

from zhtypo import Checker, Settings
from zhtypo.config.wordlists import add_word, load_lists
from zhtypo.system.problems import FileProblem


def load(tmp_path, content, key="word_files", name="list.txt"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_lists(Settings(**{key: (str(path),)}))


@pytest.mark.parametrize(
    "content",
    [
        "灰度发布 20\n\n熔断\n",
        "灰度发布 2.0E+01 n\n熔断 v",
        "灰度发布 n 20 vn 3\n熔断 运维术语 5\n",
        "灰度发布\t20\r\n\r\n熔断\t\t\r\n",
        "灰度发布\u300020\r\u3000熔断\u3000\r",
        "# 运维\n灰度发布  # 2 times\n  # 其他\n熔断\n",
        "\ufeff灰度发布\n\ufeff熔断\u200b\n",
        "# 运维术语表\r\n灰度发布\r\n熔断\r\n".encode("gbk"),
        "灰度发布\r\n熔断\r\n".encode("utf-16"),
    ],
)
def test_a_word_list_loads_the_same_however_it_is_saved(tmp_path, content):
    lists, problems = load(tmp_path, content)
    assert (lists.words, problems) == ({"灰度发布", "熔断"}, [])


def test_a_word_may_have_latin_parts_and_commas_in_a_csv(tmp_path):
    assert load(tmp_path, "云杉 Pro 20\nC#语言\n")[0].words == {"云杉 Pro", "C#语言"}
    assert load(tmp_path, '"熔断",v,5\n', name="a.csv")[0].words == {"熔断"}


@pytest.mark.parametrize(
    "line",
    ["灰度 熔断", "灰度,熔断", "灰度、熔断", "灰度，熔断", "长" * 600, "灰度 n NaN", "灰度\x1b"],
)
def test_a_bad_word_line_is_named_and_costs_only_itself(tmp_path, line):
    lists, (problem,) = load(tmp_path, f"# 词\r\n{line}\r\n限流\r\n")
    assert problem.where == f"{tmp_path / 'list.txt'}:2"
    assert lists.words == {"限流"}


@pytest.mark.parametrize(
    "line", ["帐号 账号", "\ufeff帐号\t账号\r\n", "帐号\u3000账号 100", "帐号 -> 账号  # 规范"]
)
def test_a_replacement_list_loads_the_same_however_it_is_saved(tmp_path, line):
    lists, problems = load(tmp_path, line, "replacement_files")
    assert (lists.replacements, problems) == ({"帐号": ("账号",)}, [])


@pytest.mark.parametrize("line", ["帐号", "帐号,账号", "帐号, 账号", "帐号 账号 账户", "帐号 ->"])
def test_a_bad_replacement_line_is_named(tmp_path, line):
    lists, (problem,) = load(tmp_path, f"\n\n{line}", "replacement_files")
    assert problem.where.endswith("list.txt:3")
    assert not lists.replacements


@pytest.mark.parametrize("content", ["布署\r\n按装\r\n", "布署\n按装\n", "\ufeff布署\r\n按装"])
def test_listed_words_are_not_flagged(tmp_path, content):
    text = "先按装软件，再布署服务。"
    load(tmp_path, content)
    assert Checker(model="ngram").check(text)
    assert Checker(model="ngram", word_files=[str(tmp_path / "list.txt")]).check(text) == []


@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ("# 产品名\n云杉笔记", "# 产品名\n云杉笔记\n灰度\n", "utf-8"),
        ("# 产品名\r\n云杉笔记\r\n", "# 产品名\r\n云杉笔记\r\n灰度\r\n", "utf-8-sig"),
        ("# 产品名称\n云杉笔记\n", "# 产品名称\n云杉笔记\n灰度\n", "gbk"),
        ("灰度 20 n\n", "灰度 20 n\n", "utf-8"),
    ],
)
def test_adding_a_word_keeps_the_rest(tmp_path, before, after, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes(before.encode(encoding))
    add_word(path, "灰度")
    assert path.read_bytes() == after.encode(encoding)
    assert list(tmp_path.iterdir()) == [path]


def test_writers_at_once_lose_no_word_and_the_folder_is_made(tmp_path):
    path = tmp_path / "new" / "words.txt"
    words = [f"词{number}号" for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda word: add_word(path, word), words))
    assert sorted(path.read_text("utf-8").split()) == sorted(words)


@pytest.mark.parametrize("word", ["", "灰度\n熔断", "灰度 熔断", "# 灰度", "灰\ud800"])
def test_what_would_not_load_as_that_word_is_not_added(tmp_path, word):
    with pytest.raises(FileProblem):
        add_word(tmp_path / "words.txt", word)
    assert not list(tmp_path.iterdir())
