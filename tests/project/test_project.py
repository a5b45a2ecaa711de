import json
import os
from pathlib import Path

import jsonschema
import pytest

from zhtypo import Checker, Kind
from zhtypo.config.schema import config_schema
from zhtypo.config.settings import FIELDS
from zhtypo.config.validation import validated
from zhtypo.project.layers import user_config_file, user_word_file
from zhtypo.project.projects import Projects
from zhtypo.rules import selectors
from zhtypo.system.problems import FileProblem

REPOSITORY = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_later_layers_win_and_lists_add_up(tmp_path):
    write(
        user_config_file(),
        'model="bert"\nstrings=false\ndelay=1\nwords=["甲甲"]\nseverity={de="off",swap="off"}\n'
        'replacements={"帐号"="账户","的士"="出租车"}',
    )
    write(user_word_file(), "乙乙")
    write(
        tmp_path / "zhtypo.toml",
        'model="ngram"\ndelay=2\nword_files=["lists/a.txt"]\nseverity.de="error"\n'
        '[replacements]\n"帐号"="账号"',
    )
    write(tmp_path / "lists/a.txt", "丙丙")
    write(tmp_path / "docs/.zhtypo-words.txt", "丁丁")
    project = Projects({"delay": 3, "words": ["戊戊"]}).for_path(tmp_path / "docs/a.md")
    settings = project.settings
    assert project.problems == ()
    assert (settings.model, settings.strings, settings.delay) == ("ngram", False, 3)
    assert settings.severity == {Kind.DE: "error", Kind.SWAP: "off"}
    assert project.terms.lists.words == {"甲甲", "乙乙", "丙丙", "丁丁", "戊戊"}
    assert project.terms.lists.replacements == {"帐号": ("账号",), "的士": ("出租车",)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("zhtypo.toml", 'words=["布署"]'),
        (".zhtypo.toml", '\ufeffwords=["布署"]\r\n'),
        ("pyproject.toml", '[tool.zhtypo]\nwords=["布署"]'),
    ],
)
def test_only_the_nearest_config_applies(tmp_path, name, text):
    write(tmp_path / "zhtypo.toml", 'words=["按装"]')
    write(tmp_path / "docs" / name, text)
    write(tmp_path / "docs/api/pyproject.toml", '[project]\ndependencies=["zhtypo"]')
    projects = Projects()
    assert projects.for_path(tmp_path / "a.md").terms.lists.words == {"按装"}
    assert projects.for_path(tmp_path / "docs/a.md").terms.lists.words == {"布署"}
    assert projects.for_path(tmp_path / "docs/api/a.md") is projects.for_path(tmp_path / "docs/b")


def test_an_explicit_config_needs_no_workspace(tmp_path):
    config = write(tmp_path / "team.toml", 'replacements={"服务"="程序"}')
    project = Projects({"config": str(config)}).for_path(None)
    assert [each.text for each in project.checker("ngram").check("服务已经启动。")] == ["服务"]
    (problem,) = Projects({"config": str(tmp_path / "absent.toml")}).for_path(None).problems
    assert "absent.toml" in str(problem)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('model="gpt"', "`model` (expected auto | bert | ngram)"),
        ("delay=-1", "the default is 200"),
        ("delay=true", "`delay`"),
        ('words="灰度"', "`words`"),
        ('words=[""]', "`words`"),
        ('replacements={"甲乙"="丙\\n"}', "`replacements.甲乙`"),
        ('severity={sund="off"}', "did you mean `sound`"),
        ('severity={de="no"}', "`severity.de`"),
        ('select=["term/nam"]', "did you mean `term/name`"),
        ('word-files=["a"]', "did you mean `word_files`"),
        ('word_files=["absent.txt"]', "absent.txt"),
        ('word_files=["."]', "not a regular file"),
        ('word_files=["//host/share/words.txt"]', "network path"),
        ('config="other.toml"', "`config`"),
    ],
)
def test_a_bad_setting_is_named_and_costs_only_itself(tmp_path, line, named):
    write(tmp_path / "zhtypo.toml", f'sensitivity="low"\n{line}')
    project = Projects().for_path(tmp_path / "a.md")
    (problem,) = project.problems
    assert named in str(problem)
    assert (project.settings.sensitivity, project.settings.delay) == ("low", 200)


def test_broken_toml_is_named_with_its_line(tmp_path):
    write(tmp_path / "zhtypo.toml", 'model="ngram"\nwords=[灰度]')
    (problem,) = Projects().for_path(tmp_path / "a.md").problems
    assert "zhtypo.toml" in str(problem)
    assert "line 2" in str(problem)


def test_unset_values_from_an_editor_override_nothing(tmp_path):
    write(tmp_path / "zhtypo.toml", 'model="ngram"')
    project = Projects({"model": None, "severity": [], "config": ""}).for_path(tmp_path / "a.md")
    assert (project.settings.model, project.problems) == ("ngram", ())


def test_globs_start_at_the_config_and_our_own_files_are_skipped(tmp_path):
    write(
        tmp_path / "zhtypo.toml",
        'include=["docs","*.txt","*.toml"]\nexclude=["./docs/old","*.gen.md","!keep.gen.md"]\n'
        'replacement_files=["style.txt"]',
    )
    write(tmp_path / "style.txt", "布署 部署")
    checked = ["docs/a.md", "docs/x/old/a.md", "docs/keep.gen.md", "src/a.txt"]
    skipped = ["a.md", "docs/old/a.md", "docs/x/a.gen.md", "style.txt", "zhtypo.toml"]
    skipped += [".zhtypo-words.txt", "docs/.zhtypo-baseline.jsonl"]
    project = Projects().for_path(tmp_path / "a.md")
    assert [name for name in checked + skipped if project.skips(tmp_path / name)] == skipped


@pytest.mark.parametrize(
    "name",
    ["zhtypo.toml", "docs/.zhtypo.toml", "a.txt", ".zhtypo-words.txt", ".zhtypo-baseline.jsonl"],
)
def test_a_new_or_changed_source_is_noticed(tmp_path, name):
    write(tmp_path / "zhtypo.toml", 'word_files=["a.txt"]')
    projects = Projects()
    projects.for_path(tmp_path / "docs/a.md")
    assert not projects.is_stale()
    assert write(tmp_path / name, "# changed\n") in projects.sources
    assert projects.is_stale()


def test_the_root_is_the_repository_then_the_workspace(tmp_path):
    file = tmp_path / "repo/docs/x/a.md"
    assert Projects({}, tmp_path / "repo/docs").for_path(file).root == tmp_path / "repo/docs"
    write(tmp_path / "repo/.git/HEAD")
    assert Projects({}, tmp_path / "repo/docs").for_path(file).root == tmp_path / "repo"
    with pytest.raises(FileProblem):
        Projects().for_path(None).word_file()


@posix
@pytest.mark.parametrize("name", ["../out.txt", "link.txt", "up/out.txt", ".git/a.txt", "setup.py"])
def test_a_config_cannot_aim_writes_elsewhere(tmp_path, name):
    root = write(tmp_path / "repo/zhtypo.toml", f'word_files=["{name}"]').parent
    (root / "link.txt").symlink_to(write(tmp_path / "out.txt"))
    (root / "up").symlink_to(tmp_path)
    assert Projects().for_path(root / "a.md").word_file() == root / ".zhtypo-words.txt"


def test_words_are_added_to_the_list_that_the_config_names(tmp_path):
    write(tmp_path / "zhtypo.toml", 'word_files=["docs/words.txt"]')
    assert Projects().for_path(tmp_path / "a.md").word_file() == tmp_path / "docs/words.txt"


@posix
def test_our_own_files_are_not_written_through_links_nor_read_from_pipes(tmp_path):
    root = write(tmp_path / "repo/zhtypo.toml", 'word_files=["pipe"]').parent
    os.mkfifo(root / "pipe")
    for name in (".zhtypo-words.txt", ".zhtypo-baseline.jsonl"):
        (root / name).symlink_to(tmp_path / "out")
    project = Projects().for_path(root / "a.md")
    assert "not a regular file" in str(project.problems[0])
    for place in (project.word_file, project.baseline_file):
        with pytest.raises(FileProblem):
            place()


@pytest.mark.parametrize(
    ("severity", "settings", "fails"),
    [
        ("info", {}, True),
        ("hint", {}, False),
        ("hint", {"fail_on": "hint"}, True),
        ("info", {"fail_on": "warning"}, False),
        ("error", {"fail_on": "never"}, False),
    ],
)
def test_a_finding_fails_from_the_chosen_severity_up(severity, settings, fails):
    lists = {"replacements": {"帐号": "账号"}, "severity": {"term": severity}}
    checker = Checker(model="ngram", **lists, **settings)
    (finding,) = checker.check("请输入帐号。")
    assert checker.settings.fails(finding) == fails


def test_the_published_schema_is_current():
    published = json.loads((REPOSITORY / "zhtypo.schema.json").read_text("utf-8"))
    assert published == json.loads(json.dumps(config_schema(selectors()))), "run `zhtypo schema`"
    jsonschema.Draft7Validator.check_schema(published)


@pytest.mark.parametrize("key", [*FIELDS, "unknown"])
def test_the_schema_and_the_loader_agree(key):
    validator = jsonschema.Draft7Validator(config_schema(selectors()))
    values = ["ngram", "low", "never", "", True, 5, -1, ["甲"], ["term/name"], [""], [1], ["甲\n"]]
    for value in [*values, {"de": "off"}, {"de": "no"}, {"甲": "乙"}, {"": "乙"}, {"甲": 1}]:
        assert validator.is_valid({key: value}) == (
            not validated({key: value}, "", selectors())[1]
        ), value


def test_every_setting_is_in_the_manual():
    manual = (REPOSITORY / "docs/configuration.md").read_text("utf-8")
    assert [key for key in FIELDS if f"| `{key}` |" not in manual] == []
