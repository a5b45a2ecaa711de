"""The command line beside pycorrector, on documentation and on news, and with its cache."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.metrics import Flag, Tally, changes
from benchmarks.speed.bench import Bench, table
from benchmarks.speed.plot import Point, draw
from benchmarks.speed.process import Cost, Outcome, check
from benchmarks.speed.rival import Method
from benchmarks.speed.texts import as_files, even_sample, small_files, tenfold
from zhtypo import Kind
from zhtypo.text.han import count_han

#: Sentences of documentation that pycorrector reads, and news posts that its MacBERT path reads.
#: Each takes it 10 to 15 seconds.
_SENTENCES: dict[Method, int] = {"KenLM": 384, "MacBERT": 160}
_MACBERT_POSTS = 96
#: Sentence F1 of its trained weights on 5,000 CSCD-NS posts, by its own lenient measure. From the
#: README of github.com/yongzhuo/macro-correct: row macbert4csc_pycorrector, column lomo_tet.
_MACBERT_F1 = 44.8

_HEAD = ("checker", "text", "Han", "seconds", "Han a second", "a CPU-second", "peak MB")


@dataclass(frozen=True, slots=True)
class _Timed:
    checker: str
    text: str
    han: int
    cost: Cost

    @property
    def rate(self) -> float:
        return self.han / self.cost.seconds

    @property
    def cells(self) -> list[str]:
        seconds, by_cpu = self.cost.seconds, self.han / self.cost.cpu_seconds
        rates = (f"{figure:,.0f}" for figure in (self.rate, by_cpu, self.cost.memory))
        return [self.checker, self.text, f"{self.han:,}", f"{seconds:.1f}", *rates]


def documents(bench: Bench) -> Iterator[str]:
    whole, timed = bench.documents, {}
    methods: list[Method] = ["KenLM", "MacBERT"] if "bert" in bench.models else ["KenLM"]
    for method in methods:
        sample = even_sample(whole.distinct, _SENTENCES[method])
        cost = bench.rival.correct(method, sample).cost
        timed[str(method)] = _rival(method, sample, len(whole.distinct), "sentences", cost)
    for model in bench.models:
        timed[model] = _Timed(f"`{model}`", "all", whole.han, check(whole.folder, model).cost)
    if "bert" in timed:
        bert = timed["bert"]
        bench.at_least("`bert` on documents, against KenLM", bert.rate / timed["KenLM"].rate, 10)
        bench.at_most("`bert` on documents: peak memory", bert.cost.memory, 600, " MB")
    if "ngram" in timed:
        copies = bench.write("tenfold", tenfold(whole.files))
        cost = check(copies.folder, "ngram").cost
        more = timed["tenfold"] = _Timed("`ngram`", "ten times", copies.han, cost)
        ratio = more.rate / timed["KenLM"].rate
        bench.at_least("`ngram` on ten times the documents, against KenLM", ratio, 115)
    yield from table(_HEAD, (each.cells for each in timed.values()))


def news(bench: Bench) -> Iterator[str]:
    """Each post is a file. All are judged on the same posts, and `ngram` is timed on every one."""
    judged, total = even_sample(bench.news, bench.posts), len(bench.news)
    sources = [source for source, _ in judged]
    corrected = bench.rival.correct("KenLM", sources)
    made = list(map(_as_flags, sources, corrected.targets))
    results = [(_rival("KenLM", sources, total, "posts", corrected.cost), _f1(judged, made))]
    for model in bench.models:
        texts = [source for source, _ in bench.news] if model == "ngram" else sources
        posts = bench.write(f"news-{model}", as_files(texts, ".txt"))
        outcome = check(posts.folder, model)
        found = _by_file(outcome)
        by_text = {text: found[name] for name, text in posts.files.items()}
        timed = _Timed(f"`{model}`", f"{len(texts):,} of {total:,} posts", posts.han, outcome.cost)
        results.append((timed, _f1(judged, [by_text[source] for source in sources])))
    points = [Point(timed.checker.strip("`"), timed.rate, f1) for timed, f1 in results]
    rows = [[*timed.cells, f"{f1:.1f}"] for timed, f1 in results]
    if "bert" in bench.models:
        sample = even_sample(sources, _MACBERT_POSTS)
        cost = bench.rival.correct("MacBERT", sample).cost
        macbert = _rival("MacBERT", sample, total, "posts", cost)
        points.append(Point(macbert.checker, macbert.rate, _MACBERT_F1, published=True))
        rows.insert(0, [*macbert.cells, f"({_MACBERT_F1}, published)"])
    yield from table((*_HEAD, f"F1 on {len(judged):,} posts"), rows)
    if bench.plot:
        draw(points, bench.plot)


def cached(bench: Bench) -> Iterator[str]:
    """The model makes no difference, as a second run loads none."""
    many = bench.write("cached", small_files(bench.documents.text * 10))
    rows = []
    for each in (bench.documents, many):
        first, *again = (check(each.folder, "ngram", cache=True) for _ in range(4))
        if again[-1].stdout != first.stdout:
            raise SystemExit("the cache changed the findings")
        seconds = median(outcome.cost.seconds for outcome in again)
        rows.append((f"{len(each.files):,}", f"{each.megabytes:.2f}", f"{seconds:.2f}"))
    yield from table(("files", "MB", "seconds for a second run"), rows)


def _rival(method: Method, sample: Sequence[str], total: int, noun: str, cost: Cost) -> _Timed:
    text = f"{len(sample):,} of {total:,} {noun}"
    return _Timed(f"pycorrector {method}", text, count_han("".join(sample)), cost)


def _f1(pairs: Sequence[tuple[str, str]], made: Sequence[Sequence[Flag]]) -> float:
    tally = Tally()
    for (source, target), findings in zip(pairs, made, strict=True):
        tally.add(source, target, findings)
    return tally.sentences.f1


def _as_flags(source: str, output: str) -> list[Flag]:
    return [
        Flag(start, end, source[start:end], (new,))
        for start, end, new in sorted(changes(source, output))
    ]


def _by_file(outcome: Outcome) -> dict[str, list[Flag]]:
    found = defaultdict(list)
    for row in outcome.findings:
        if (kind := Kind(row["kind"])).is_spelling:
            rest = tuple(row["suggestions"]), kind, row["confidence"]
            found[row["path"]].append(Flag(row["start"], row["end"], row["text"], *rest))
    return found
