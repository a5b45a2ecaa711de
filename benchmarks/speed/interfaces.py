"""Other kinds of input, through the library, the command line and the language server."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.bench import Bench, table
from benchmarks.speed.client import Client
from benchmarks.speed.process import LIST_IMPORTS, check, loaded_a_model, run
from benchmarks.speed.texts import (
    Input,
    add_lists,
    as_files,
    cut_up,
    even_sample,
    read_folder,
    read_pairs,
)
from zhtypo.text.han import has_han

_SMALL_FILES, _LIST_ENTRIES = 5_000, 10_000
#: The huge file is this many copies of the documents, and so are the cached files together.
_COPIES = 10
_CACHED_RUNS = 3


def inputs(bench: Bench) -> Iterator[str]:
    model = bench.model or "ngram"
    yield f"With `{model}`. Each cell is the whole process: its seconds, and its memory in MB.\n"
    head = ("input", "files", "MB", "distinct Han", "library", "command line", "server", "findings")
    yield from table(head, (_row(name, each, model) for name, each in _inputs(bench)))


def cached(bench: Bench) -> Iterator[str]:
    documents, model = bench.documents, bench.model or "ngram"
    cases = [
        (model, "documents", documents),
        (model, f"{_SMALL_FILES:,} files", _small(bench, "cached", _COPIES)),
    ]
    if not bench.model:
        # A second run differs only in looking for the model, and a first would take a minute.
        shortest = min(documents.files.values(), key=len)
        cases.append(("bert", "one document", bench.write("one", {"one.md": shortest})))
    rows = []
    for model, name, each in cases:
        first = check(each.folder, model, cache=True)
        again = [check(each.folder, model, cache=True) for _ in range(_CACHED_RUNS)]
        traced = check(each.folder, model, cache=True, environment=LIST_IMPORTS)
        if traced.stdout != first.stdout:
            raise SystemExit(f"the cache changed the findings in {name}")
        seconds = median(outcome.cost.seconds for outcome in again)
        bench.at_most(f"`{model}`: second run on {name}", seconds, 1, " s")
        bench.never(f"`{model}`: model loaded by that run", loaded_a_model(traced.stderr))
        rows.append((f"`{model}`", name, f"{each.megabytes:.2f}", f"{seconds:.2f}"))
    yield from table(("model", "input", "MB", "seconds for a second run"), rows)


def _inputs(bench: Bench) -> Iterator[tuple[str, Input]]:
    documents = bench.documents
    yield "documents", documents
    listed = add_lists(bench.write("listed", documents.files), _LIST_ENTRIES)
    yield f"the same, with three lists of {_LIST_ENTRIES:,}", listed
    traditional = read_pairs(bench.data / "sighan15-hant.tsv")
    for name, pairs in (
        ("news", even_sample(bench.news, bench.posts)),
        ("Traditional", traditional),
    ):
        yield name, bench.write(name, {"all.txt": "\n\n".join(source for source, _ in pairs)})
    code = read_folder(bench.rival.source_folder(), "*.py")
    yield "source code", bench.write("code", {k: text for k, text in code.items() if has_han(text)})
    yield "small files", _small(bench, "small", 1)
    yield "one huge file", bench.write("huge", {"huge.md": _copies(bench, _COPIES)})


def _copies(bench: Bench, count: int) -> str:
    return "\n\n".join([*bench.documents.files.values()] * count)


def _small(bench: Bench, name: str, copies: int) -> Input:
    # The numbers keep any two files from being the same.
    pieces = enumerate(cut_up(_copies(bench, copies), _SMALL_FILES))
    return bench.write(name, as_files((f"# {number}\n\n{text}" for number, text in pieces), ".md"))


def _row(name: str, given: Input, model: str) -> list[str]:
    script = [sys.executable, "-m", "benchmarks.speed.library", str(given.folder), model]
    library, command = run(script, Path(__file__).parents[2]), check(given.folder, model)

    client = Client(model, given.folder)
    for file, text in given.files.items():
        client.open((given.folder / file).as_uri(), text)
    seconds, memory = client.request("zhtypo/checked") - client.started, client.memory
    shown = sum(map(len, client.diagnostics.values()))
    client.close()

    costs = [(each.cost.seconds, each.cost.memory) for each in (library, command)]
    cells = (f"{seconds:.1f} s, {memory:.0f}" for seconds, memory in (*costs, (seconds, memory)))
    # One number, if all three agree.
    counts = dict.fromkeys((int(library.stdout), len(command.findings), shown))
    found = " or ".join(f"{count:,}" for count in counts)
    return [
        name,
        f"{len(given.files):,}",
        f"{given.megabytes:.2f}",
        f"{given.han:,}",
        *cells,
        found,
    ]
