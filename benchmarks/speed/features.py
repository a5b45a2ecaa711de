"""Each feature on a small and a large input, through each interface that has it."""

import lzma
import os
import shutil
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from tempfile import mkdtemp

from benchmarks.speed.bench import Bench, table
from benchmarks.speed.interfaces import Done, Job, command_line, library, page, server
from benchmarks.speed.process import run
from benchmarks.speed.texts import Input, add_lists, as_files, cut_up, read_pairs, small_files
from zhtypo import Kind

Interface = Callable[[Job], Done]
_ALL = (library, command_line, server, page)
#: Characters of a novel.
_SMALL, _LARGE = 2_000, 25_000
_LIST_ENTRIES, _COPIES = 10_000, 4
_SPELLING = f"select = {[kind.value for kind in Kind if kind.is_spelling]}\n"
_GIT = ("git", "-c", "user.name=benchmark", "-c", "user.email=", "-c", "commit.gpgsign=false")


def inputs(bench: Bench) -> Iterator[str]:
    head = ("job", "files", "distinct Han", "library", "command line", "server", "page", "findings")
    yield from table(head, (row(*each) for each in _jobs(bench)))


def row(name: str, job: Job, interfaces: Collection[Interface] = _ALL) -> list[str]:
    done = {}
    for each in interfaces:
        # None may profit from the cache of another.
        os.environ["XDG_CACHE_HOME"] = mkdtemp(dir=job.given.folder.parent)
        done[each] = each(job)
    cells = (f"{done[e].seconds:.1f} s, {done[e].memory:.0f}" if e in done else "" for e in _ALL)
    # One number, if they agree.
    counts = {f"{each.findings:,}": None for each in done.values() if each.findings is not None}
    return [name, f"{len(job.given.files):,}", f"{job.given.han:,}", *cells, " or ".join(counts)]


def _jobs(bench: Bench) -> Iterator[tuple[str, Job, Collection[Interface]]]:
    def job(name: str, files: dict[str, str]) -> Job:
        return Job(bench.write(name, files), bench.model or "ngram")

    with lzma.open(bench.data / "fiction.txt.xz", "rt", encoding="utf-8") as file:
        novel = file.read()[-_LARGE:].replace("\n", "\n\n")
    chapters, documents = as_files(cut_up(novel, 10), ".txt"), bench.documents
    small, project = job("chapter", {"a.txt": novel[:_SMALL]}), job("project", documents.files)
    traditional = "\n\n".join(text for text, _ in read_pairs(bench.data / "sighan15-hant.tsv"))

    yield "A chapter", small, _ALL
    yield "A novel, as a project", job("novel", chapters), _ALL
    add_lists((listed := job("listed", chapters)).given, _LIST_ENTRIES)
    yield f"The same, with three lists of {_LIST_ENTRIES:,}", listed, _ALL
    yield "Traditional", job("traditional", {"a.txt": traditional[:_LARGE]}), _ALL
    yield "The documents, as a project", project, _ALL
    bare = job("bare", documents.files)
    (bare.given.folder / "zhtypo.toml").write_text(f"{_SPELLING}project_evidence = false\n")
    yield "The same, spelling only and no index", bare, [library, command_line]
    yield "The same, as small files", job("small", small_files(documents.text)), _ALL[:3]
    yield f"{_COPIES} copies, as one file", job("huge", {"a.md": documents.text * _COPIES}), _ALL

    for name, each in (("chapter", small), ("documents", project)):
        yield f"`zhtypo.checkWorkspace`: the {name}", replace(each, opens=False), [server]
        _change_a_line(each.given)
        since = replace(each, flags=("--since", "HEAD"))
        yield f"`--since`, one new line: the {name}", since, [command_line]

    for name, given in _office_files(bench, {"chapter": novel[:_SMALL], "novel": novel}):
        checking = replace(small, given=given)
        yield name, checking, [library, command_line, page]
        yield (
            "The same, annotated",
            replace(checking, annotates=True),
            [library, command_line, page],
        )


def _change_a_line(given: Input) -> None:
    for command in (["init"], ["add", "."], ["commit", "-m", "before"]):
        run([*_GIT, *command], given.folder)
    with (given.folder / next(iter(given.files))).open("a", encoding="utf-8") as file:
        file.write("\n\n请先按装驱动程序。\n")


def _office_files(bench: Bench, texts: dict[str, str]) -> Iterator[tuple[str, Input]]:
    """As LibreOffice writes them."""
    plain = bench.write("plain", {f"{k}.txt": v.replace("\n\n", "\n") for k, v in texts.items()})
    command = ["soffice", f"-env:UserInstallation={(bench.scratch / 'profile').as_uri()}"]
    command += ["--headless", "--infilter=Text (encoded):UTF8", "--convert-to"]
    for title, suffix in (("Word", "docx"), ("PDF", "pdf")):
        run([*command, suffix, *plain.files], plain.folder)
        for name, text in texts.items():
            given = bench.write(f"{name}-{suffix}", {(file := f"{name}.{suffix}"): text})
            shutil.copy(plain.folder / file, given.folder)
            yield f"{title}: the {name}", given
