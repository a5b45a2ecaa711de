"""The language server as a writer meets it: start, edits, code actions, memory and idleness."""

import random
import re
from collections.abc import Iterator, Sequence
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.speed.bench import Bench, table
from benchmarks.speed.client import Client, Message
from benchmarks.speed.process import memory_of
from zhtypo.lsp.check import REST_A_CHARACTER
from zhtypo.prose import MARKDOWN, read_document
from zhtypo.text.han import HAN_RANGES

#: Goes before each sentence that is typed, so that there is a squiggle to wait for.
_TYPO = "请先按装驱动，"
_PLAIN_SENTENCE = re.compile(f"[{HAN_RANGES}，、]+。")
_SHORT, _LONG = 3_000, 200_000
_STARTS, _EDITS, _WORST_EDITS = 3, 40, 8
#: The least and the most seconds between two edits: of the short document, of the long one, and
#: of that again, aimed at the full reading which follows a rest.
_QUICK, _TYPING = (0, 0.05), (0, 0.5)
_AIMED = (REST_A_CHARACTER * _LONG, REST_A_CHARACTER * _LONG + 0.3)
#: Seconds to wait for a squiggle, and to watch an idle server, which wakes every two.
_PATIENCE, _IDLE = 5.0, 4.0


class _Writer:
    """Opens a document and types in it. Its times are in milliseconds."""

    def __init__(self, client: Client, text: str, chance: random.Random) -> None:
        self._client, self._chance = client, chance
        self.uri = f"untitled:{len(text)}.md"
        self.actions: list[float] = []
        firsts = (run.offsets[0] for run in read_document(text, MARKDOWN).paragraphs)
        self._lines = [text.count("\n", 0, at) for at in firsts if text[at - 2 : at] == "\n\n"]
        client.open(self.uri, text)

    def type(self, sentences: Sequence[str], pause: tuple[float, float]) -> list[float]:
        """Puts each sentence at the start of some paragraph, and then takes it out again."""
        times = []
        for sentence in sentences:
            line = self._chance.choice(self._lines)
            times.append(_edit(self._client, self.uri, line, sentence))
            self._client.change(self.uri, _range(line, len(sentence)), "")
            until = perf_counter() + self._chance.uniform(*pause)
            while (left := until - perf_counter()) > 0:
                sleep(min(left, 0.02))
                self._ask_for_actions(line)
        return times

    def _ask_for_actions(self, line: int) -> None:
        params = {"textDocument": {"uri": self.uri}, "range": _range(line, 0)}
        asked, params["context"] = perf_counter(), {"diagnostics": []}
        self.actions.append(
            1000 * (self._client.request("textDocument/codeAction", params) - asked)
        )


def editor(bench: Bench) -> Iterator[str]:
    columns = [_measure(bench, model) for model in bench.models]
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    yield from table(["", *(f"`{model}`" for model in bench.models)], rows)


def _measure(bench: Bench, model: str) -> dict[str, str]:
    starts = [_start(bench, model) for _ in range(_STARTS)]
    answered, flagged = (median(each) for each in zip(*starts, strict=True))

    text, chance = bench.documents.text, random.Random(0)
    plain = [each for each in bench.documents.distinct if _PLAIN_SENTENCE.fullmatch(each)]
    sentences = [_TYPO + each for each in chance.sample(plain, 2 * _EDITS + _WORST_EDITS)]
    client = Client(model, bench.scratch)
    short = _Writer(client, text[:_SHORT], chance)
    client.request("zhtypo/checked")
    quick = short.type(sentences[:_EDITS], _QUICK)
    memory, before = memory_of(client.process), sum(client.process.cpu_times()[:2])
    sleep(_IDLE)
    idle = 100 * (sum(client.process.cpu_times()[:2]) - before) / _IDLE

    long = _Writer(client, text[:_LONG], chance)
    check = client.ask("zhtypo/checked")
    client.wait(lambda params: params.get("uri") == long.uri)
    busy = long.type(sentences[_EDITS : 2 * _EDITS], _TYPING)
    if check in client.answered:
        raise SystemExit("the long document's first check ended before the edits did")
    worst = long.type(sentences[2 * _EDITS :], _AIMED)
    grown = memory_of(client.process)
    client.close()

    name = f"`{model}`: edit to squiggle, p95, in the long document against the short"
    bench.at_most(name, _p95(busy) / _p95(quick), 1.5, "x")
    return {
        "Start to `initialize` answered / to first squiggle": f"{answered:.2f} / {flagged:.2f} s",
        f"Edit to squiggle in {_SHORT:,} characters, p50 / p95": _spread(quick),
        f"The same in {_LONG:,}, still being checked": _spread(busy),
        "The same, aimed at a full reading": _spread(worst),
        "Code actions meanwhile": _spread(long.actions),
        "Memory after the short / the long document": f"{memory:.0f} / {grown:.0f} MB",
        "CPU when idle": f"{idle:.2f}%",
    }


def _start(bench: Bench, model: str) -> tuple[float, float]:
    client = Client(model, bench.scratch)
    client.open("untitled:first.md", f"{_TYPO}然后重新启动。")
    flagged = client.wait(lambda params: params.get("diagnostics"), 10 * _PATIENCE)
    client.close()
    return client.initialized - client.started, flagged - client.started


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
