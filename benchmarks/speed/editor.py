"""The language server as a writer meets it: start, edits, code actions, memory and idleness."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.speed.bench import Bench, table
from benchmarks.speed.client import Client, Message
from benchmarks.speed.process import LIST_IMPORTS, loaded_a_model
from zhtypo.prose import MARKDOWN, read_document
from zhtypo.text.han import HAN_RANGES

#: Goes before each sentence that is typed, so that there is a squiggle to wait for.
_TYPO = "请先按装驱动，"
_PLAIN_SENTENCE = re.compile(f"[{HAN_RANGES}，、]+。")
_SHORT, _LONG = 3_000, 200_000
_STARTS, _EDITS = 3, 40
#: The longest wait between two edits of a long document, in seconds. Edits then meet the server in
#: each of its phases: resting, reading the whole document, and scoring the backlog.
_PAUSE = 0.5
#: Seconds to wait for a squiggle, and to watch an idle server, which wakes every two.
_PATIENCE, _IDLE = 5.0, 4.0
_MEMORY = {"ngram": 150, "bert": 400}


@dataclass(frozen=True, slots=True)
class _Typing:
    """In milliseconds."""

    edits: list[float] = field(default_factory=list)
    actions: list[float] = field(default_factory=list)


def editor(bench: Bench) -> Iterator[str]:
    columns = [_measure(bench, model) for model in bench.models]
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    yield from table(["", *(f"`{model}`" for model in bench.models)], rows)
    client = Client("auto", bench.scratch, LIST_IMPORTS)
    client.open("untitled:english.md", "There is no Chinese in this file.")
    client.request("zhtypo/checked")
    bench.never("Model loaded for a file without Chinese", loaded_a_model(client.close()))


def _measure(bench: Bench, model: str) -> dict[str, str]:
    starts = [_start(bench, model) for _ in range(_STARTS)]
    answered, flagged = (median(each) for each in zip(*starts, strict=True))

    text, chance = "\n\n".join(bench.documents.files.values()), random.Random(0)
    plain = [each for each in bench.documents.distinct if _PLAIN_SENTENCE.fullmatch(each)]
    sentences = [_TYPO + each for each in chance.sample(plain, 2 * _EDITS)]
    client = Client(model, bench.scratch)
    short = _type(client, text[:_SHORT], sentences[:_EDITS], chance, busy=False)
    memory, private = client.memory, client.private_memory
    before = sum(client.process.cpu_times()[:2])
    sleep(_IDLE)
    idle = 100 * (sum(client.process.cpu_times()[:2]) - before) / _IDLE
    long = _type(client, text[:_LONG], sentences[_EDITS:], chance, busy=True)
    grown = client.memory
    client.close()

    bench.at_most(f"`{model}`: start to `initialize` answered", answered, 0.5, " s")
    bench.at_most(f"`{model}`: start to first squiggle", flagged, 1.5, " s")
    if model == "bert":
        for name, times in (("", short.edits), (f" in {_LONG:,} characters", long.edits)):
            bench.at_most(f"`bert`: edit to squiggle{name}, p50", median(times), 40, " ms")
            bench.at_most(f"`bert`: edit to squiggle{name}, p95", _p95(times), 120, " ms")
    bench.at_most(f"`{model}`: code actions during a check, p95", _p95(long.actions), 10, " ms")
    bench.at_most(f"`{model}`: server memory", memory, _MEMORY[model], " MB")
    bench.at_most(f"`{model}`: CPU when idle", idle, 0.5, "%")
    return {
        "Start to `initialize` answered / to first squiggle": f"{answered:.2f} / {flagged:.2f} s",
        f"Edit to squiggle in {_SHORT:,} characters, p50 / p95": _spread(short.edits),
        f"The same in {_LONG:,}, still being checked": _spread(long.edits),
        "Code actions meanwhile": _spread(long.actions),
        "Memory after the short / the long document": f"{memory:.0f} / {grown:.0f} MB",
        "Of the first, not mapped from files": f"{private:.0f} MB",
        "CPU when idle": f"{idle:.2f}%",
    }


def _start(bench: Bench, model: str) -> tuple[float, float]:
    client = Client(model, bench.scratch)
    client.open("untitled:first.md", f"{_TYPO}然后重新启动。")
    flagged = client.wait(lambda params: params.get("diagnostics"), 10 * _PATIENCE)
    client.close()
    return client.initialized - client.started, flagged - client.started


def _type(
    client: Client, text: str, sentences: Sequence[str], chance: random.Random, *, busy: bool
) -> _Typing:
    """Puts each sentence at the start of some paragraph, and then takes it out again.

    If `busy`, that goes on only for as long as the document's first check does.
    """
    uri, typing = f"untitled:{len(text)}.md", _Typing()
    firsts = (run.offsets[0] for run in read_document(text, MARKDOWN).paragraphs)
    lines = [text.count("\n", 0, at) for at in firsts if text[at - 2 : at] == "\n\n"]
    client.open(uri, text)
    check = client.ask("zhtypo/checked")
    client.wait(lambda params: check in client.answered or (busy and params.get("diagnostics")))
    for sentence in sentences:
        line = chance.choice(lines)
        typed = _range(line, len(sentence))
        latency = _edit(client, uri, line, sentence)
        until, actions = perf_counter() + busy * chance.random() * _PAUSE, []
        while perf_counter() < until:
            sleep(0.02)
            asked = perf_counter()
            params = {"textDocument": {"uri": uri}, "range": typed, "context": {"diagnostics": []}}
            actions.append(1000 * (client.request("textDocument/codeAction", params) - asked))
        if busy and check in client.answered:
            break
        typing.edits.append(latency)
        typing.actions.extend(actions)
        client.change(uri, typed, "")
        sleep(chance.random() * (_PAUSE if busy else 0.05))
    if min(len(typing.edits), len(typing.actions) if busy else 2) < 2:
        raise SystemExit(f"too few edits to time in {len(text):,} characters")
    return typing


def _edit(client: Client, uri: str, line: int, sentence: str) -> float:
    started, version = perf_counter(), client.change(uri, _range(line, 0), sentence)

    def shows_it(params: Message) -> bool:
        found = params["diagnostics"] if params.get("version") == version else ()
        starts = (each["range"]["start"] for each in found)
        return any(at["line"] == line and at["character"] < len(sentence) for at in starts)

    try:
        return 1000 * (client.wait(shows_it, _PATIENCE) - started)
    except TimeoutError:
        # A squiggle that never comes counts as a slow one.
        return 1000 * _PATIENCE


def _range(line: int, end: int) -> Message:
    return {"start": {"line": line, "character": 0}, "end": {"line": line, "character": end}}


def _p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _spread(times: Sequence[float]) -> str:
    return f"{median(times):.1f} / {_p95(times):.1f} ms ({len(times)} times)"
