"""The index against plain string search, through edits, buffers, samples and a broken cache."""

import os
import random
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from zhtypo.findings import Related
from zhtypo.project import Projects
from zhtypo.project.index import Indexes, listing
from zhtypo.project.index import index as index_module


@pytest.fixture
def write(tmp_path):
    def write(name, text=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that are read."""
    names, entry_of = [], index_module.entry_of
    monkeypatch.setattr(
        index_module,
        "entry_of",
        lambda path, *rest: names.append(path.name) or entry_of(path, *rest),
    )
    return names


def index_of(path, cached=True, say=pytest.fail, **settings):
    return Indexes(cached, say).of(Projects(settings, Path.cwd()).for_path(path), path)


def uses(path, text, **options):
    index = index_of(path, **options)
    view = index and index.view(path)
    return view.uses(text).total if view else 0


def test_counts_are_those_of_the_other_files(write):
    chance = random.Random(0)
    texts = ["".join(chance.choices("天地人𠮷", k=60)) + "。" for _ in range(5)]
    paths = [write(f"{n}.txt", text) for n, text in enumerate(texts)]
    index = index_of(paths[0])
    for _ in range(200):
        own, wanted = (
            chance.randrange(5),
            "".join(chance.choices("天地人𠮷", k=chance.randint(1, 6))),
        )
        others = "".join(texts[:own] + texts[own + 1 :])
        expected = sum(others.startswith(wanted, at) for at in range(len(others)))
        assert index.view(paths[own]).uses(wanted).total == expected


def test_a_copy_is_no_further_evidence(write):
    for name in ("v1.md", "v2.md", "v3.md"):
        write(name, f"# {name}的标题\n\n先解构这个对象。")
    write("more.md", "数组也可以解构。")
    view = index_of(page := write("a.md")).view(page)
    assert (view.count("解构"), view.uses("解构").total) == (2, 4)


def test_a_common_word_is_counted_roughly(write):
    write("more.md", "".join(f"第{n}次解构。" for n in range(500)))
    view = index_of(page := write("a.md")).view(page)
    assert (view.count("解构"), view.count("第1次")) == (384, 1)


def test_a_place_is_in_the_prose_of_the_source(write):
    other = write(
        "b.md",
        "```\r\n萧炎\r\n```\r\n\r\n😀**萧**炎来了。".encode("gb18030")
        + "后来大家都走了。".encode("gb18030") * 9,
    )
    assert index_of(page := write("a.md")).view(page).place("萧炎") == Related(
        str(other), 5, 4, "萧炎"
    )


def test_only_the_projects_own_prose_counts(write):
    write("zhtypo.toml", 'exclude = ["old"]')
    write(".gitignore", "build/")
    write("nested/zhtypo.toml")
    for name in ("docs/b.md", "old/a.md", "build/a.md", "nested/a.md", "a.py", "node_modules/a.md"):
        write(name, "# 萧炎来了。")
    write("docs/broken.md", b"\0\1\2\xff" * 99)
    page = write("src/a.md")
    assert uses(page, "萧炎") == 1
    assert uses(page, "萧炎", exclude=["docs"], include=["src"]) == 1
    assert uses(page, "萧炎", project_evidence=False) == 0


def test_a_plain_folder_is_a_project_with_its_volumes(write):
    pages = [
        write(f"书/{name}", "萧炎来了。") for name in ("序.txt", "第一卷/1.txt", "卷二 风起/1.txt")
    ]
    apart = write("书/别人的/1.txt", "萧炎来了。")
    assert [uses(each, "萧炎") for each in (*pages, apart)] == [2, 2, 2, 0]


@pytest.mark.parametrize("folder", ["home", "home/Downloads", "home/桌面", "D/downloads", "."])
def test_files_that_lie_together_by_chance_are_no_project(write, tmp_path, monkeypatch, folder):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    write("home/.git/HEAD")
    write("home/zhtypo.toml")
    write(f"{folder}/other.md", "萧炎来了。")
    assert index_of(write(f"{folder}/a.md")) is None
    write("home/书/2.md", "萧炎来了。")
    assert uses(write("home/书/1.md"), "萧炎") == 1


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_file_under_another_name_is_not_its_own_evidence(write):
    write("b.md", "萧炎走了。")
    link = (page := write("a.md", "萧炎来了。")).with_name("README.md")
    link.symlink_to(page)
    assert uses(link, "萧炎") == uses(page, "萧炎") == 1


def test_only_what_changed_is_read_again(write, reads):
    page, gone = write("a.md", "开始。"), write("c.md", "萧炎走了。")
    write("b.md", "萧炎来了。")
    index = index_of(page)
    assert index.refresh(page)
    assert not index.refresh(page)
    reads.clear()
    write("b.md", "萧炎来了，萧炎笑了，萧炎坐下。")
    gone.unlink()
    assert uses(page, "萧炎") == 3
    assert index.refresh(page)
    assert index.view(page).uses("萧炎").total == 3
    assert reads == ["b.md"]


def test_a_buffer_stands_for_its_file(write):
    write(".gitignore", "ignored.md")
    page, other, ignored = write("a.md"), write("b.md", "萧炎来了。"), write("ignored.md")
    index = index_of(page)
    before = index.view(page)
    index.set_text(page, "萧炎。")
    assert index.view(page).snapshot is before.snapshot
    assert index.view(other).uses("萧炎").total == 1
    for path in (other, ignored, page.with_name("new.md")):
        index.set_text(path, "\n\n萧炎，萧炎。")
    assert index.view(page).uses("萧炎").total == 4
    assert index.view(page).place("萧炎").line == 3
    index.drop_text(other)
    assert index.view(page).uses("萧炎").total == 3
    assert before.uses("萧炎").total == 1


def test_a_cancelled_refresh_keeps_its_work_and_shows_none(write, reads):
    pages = [write(f"{n}.md", "萧炎来了。") for n in range(6)]
    index = index_of(pages[0])
    assert not index.refresh(pages[0], lambda: len(reads) == 3)
    assert not index.is_ready(pages[0])
    assert uses(pages[0], "萧炎") == 5
    assert len(reads) == 6


def test_a_large_project_is_sampled_and_says_so(write, monkeypatch):
    monkeypatch.setattr(listing, "MOST_FILES", 9)
    pages = [write(f"{n:02}.md", f"第{n}章。") for n in range(30)]
    said = []
    index = index_of(pages[0], say=said.append)
    for n in random.Random(0).sample(range(30), 30):
        seen = [m for m in range(30) if index.view(pages[n]).count(f"第{m}章")]
        assert len(seen) == 8
        assert {m for m in range(30) if 0 < abs(m - n) <= 3} <= set(seen)
        assert (
            index_of(pages[n], say=len).view(pages[n]).snapshot.digest
            == index.view(pages[n]).snapshot.digest
        )
    assert len(said) == 1
    assert "nearest" in said[0]


def test_the_index_is_private_optional_and_can_be_lost(write):
    page, folder = write("a.md"), user_cache_path("zhtypo") / "index"
    write("b.md", "萧炎来了。")
    assert uses(page, "萧炎", cached=False) == 1
    assert not folder.exists()
    assert uses(page, "萧炎") == 1
    assert os.name != "posix" or stat.S_IMODE(folder.stat().st_mode) == 0o700
    (file,) = folder.iterdir()
    file.write_bytes(b"not a database" * 99)
    said = []
    assert uses(page, "萧炎", say=said.append) == uses(page, "萧炎") == 1
    assert len(said) == 1


def test_a_deleted_file_leaves_no_words_behind(write):
    page, secret = write("a.md", "开始。"), write("b.md", "这是秘密。")
    uses(page, "秘密")
    (file,) = (user_cache_path("zhtypo") / "index").iterdir()
    assert "秘密".encode("utf-16-le") in file.read_bytes()
    secret.unlink()
    uses(page, "秘密")
    assert "秘密".encode("utf-16-le") not in file.read_bytes()


def test_runs_and_threads_share_it(write):
    pages = [write(f"{n}.md", "萧炎来了。") for n in range(20)]
    index = index_of(pages[0])

    def work(page):
        index.set_text(page, "萧炎走了。")
        index.refresh(page)
        return index.view(page).uses("萧炎").total, uses(page, "萧炎")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, pages)) == {(19, 19)}
    assert index.view(pages[0]).uses("走了").total == 19
