"""Measures what a project's other files add to a check. See docs/project.md.

python -m benchmarks.project DATA [evidence] [names] [speed] [--model bert] [--tables FOLDER]
"""

import argparse
import lzma
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pypinyin import lazy_pinyin

from benchmarks.planted import plant
from benchmarks.sets import Sets
from training.cases import left_typos
from training.misspellings import misspellings
from zhtypo import Checker, Finding
from zhtypo.findings import Kind, Severity, Suspects
from zhtypo.models.scoring import Scorer, ScorerName, load_scorer, scorers_on
from zhtypo.project import Projects
from zhtypo.project.index import Indexes
from zhtypo.prose import MARKDOWN
from zhtypo.rules import all_rules
from zhtypo.rules.others import OtherFiles
from zhtypo.tables.fluency import homophones
from zhtypo.text.han import count_han

#: The characters in a file, from a short page to a chapter. Each doubling is as common as the next.
_PAGE, _CHAPTER = 300, 8000
#: Characters in each project: a novel, or a manual.
_PROJECT = 300_000
#: The files in a small project.
_FEW = 10
#: The practice tables lack these, and no tables have the articles.
_MANUALS = ("d2l", "freebsd-ask", "hf-course", "oi-wiki", "paddle", "react", "tidb")
_ARTICLES = "ency--zhwiki-c"
_FULL_OF_NAMES = ("ency--cmrc2018", "ency--drcd-hant", "ency--zhwiki-a", "fiction--republic-era")
#: What a project bears on. Neither the corpus nor the fiction keeps 的地得 apart.
_RULES = [
    *(id for id, rule in all_rules().items() if rule.estimated and rule.kind is not Kind.DE),
    "consistency/name",
]
#: A name that is used this often has a variant planted, one of its commonest homophones.
_USES, _HOMOPHONES = 5, 8
_NAMES = Path(__file__).parent / "data" / "fiction-names.txt"

Files = Mapping[str, str]


@dataclass(frozen=True)
class Group:
    title: str
    projects: Sequence[Files]
    #: Whether the shipped tables have counted its text.
    is_counted: bool = False


def read_text(path: Path, most: int = -1) -> str:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return file.read(most)


def cut(text: str, source: str) -> dict[str, str]:
    """Into files of whole paragraphs."""
    chance, files, start = random.Random(source), dict[str, str](), 0
    while start < len(text):
        size = round(_PAGE * (_CHAPTER / _PAGE) ** chance.random())
        end = text.find("\n", start + size) + 1 or len(text)
        files[f"{source}-{len(files):05}.md"] = text[start:end].replace("\n", "\n\n")
        start = end
    return files


def books(data: Path) -> list[Files]:
    text = read_text(data / "eval/fiction.txt.xz")
    return [cut(text[at : at + _PROJECT], "fiction") for at in range(0, len(text), _PROJECT)]


def groups(data: Path, sets: Sets) -> Iterator[Group]:
    def source(name: str) -> Files:
        return cut(read_text(data / f"corpus/{name}.txt.xz", _PROJECT), name)

    by_source: dict[str, dict[str, str]] = defaultdict(dict)
    for name, text in sets.documents.items():
        by_source[name.rpartition("-")[0]][name] = text
    yield Group("Proofread documents", [each for each in by_source.values() if len(each) > 1])
    manuals = [source(f"tech--{name}") for name in _MANUALS]
    yield Group("Manuals", manuals, is_counted=True)
    parts = [
        dict(list(files.items())[at : at + _FEW])
        for files in manuals
        for at in range(0, len(files), _FEW)
    ]
    yield Group(f"The same, in projects of {_FEW} files", parts, is_counted=True)
    yield Group("Fiction", books(data))
    yield Group("Unrelated articles", [source(_ARTICLES)])


@contextmanager
def indexed(files: Files) -> Iterator[Mapping[str, OtherFiles | None]]:
    """What each file sees of the others, through the product's own index."""
    with TemporaryDirectory() as name:
        root = Path(name)
        for each, text in {**files, "zhtypo.toml": ""}.items():
            (root / each).write_text(text, encoding="utf-8")
        index = Indexes(False, print).of(Projects().for_path(root / "any"), root / "any")
        assert index
        yield {each: index.view(root / each) for each in files}


class Trial:
    """Scores each sentence once, however often it is decided."""

    def __init__(self, checker: Checker, scorers: Callable[[ScorerName], Scorer]) -> None:
        self.checker, self._scorers = checker, scorers
        self._scores: dict[ScorerName, dict[str, Suspects]] = defaultdict(dict)

    def alarms(self, text: str, others: OtherFiles | None) -> list[Finding]:
        document = self.checker.read(text, MARKDOWN)
        scores = self._scores[scorer := self.checker.scorer(document.texts)]
        new = [each for each in dict.fromkeys(document.texts) if each not in scores]
        scores.update(zip(new, self._scorers(scorer).score(new), strict=True))
        return self.checker.decide(document, [scores[s] for s in document.texts], others)


def evidence(trial: Trial, group: Group, sets: Sets, share: float) -> str:
    """A row of the table: each figure alone, in the project, and with every file mistyped."""
    typos = misspellings((row.source, row.target) for row in sets.native)
    counts: Counter[tuple[str, int]] = Counter()
    han = one_offs = habits = 0
    for files in group.projects:
        planted = {n: plant(trial.checker.read(files[n], MARKDOWN).texts, typos) for n in files}
        drafts = {name: each.text for name, each in planted.items()}
        with indexed(files) as clean, indexed(drafts) as mistyped:
            for name, draft in planted.items():
                if random.Random(name).random() >= share:
                    continue
                han += count_han(draft.original)
                one_offs, habits = one_offs + len(draft.one_offs), habits + len(draft.habits)
                for at, view in enumerate((None, clean[name])):
                    found = trial.alarms(files[name], view)
                    counts["false", at] += sum(not _is_typo(f, name, sets) for f in found)
                for at, view in enumerate((None, clean[name], mistyped[name])):
                    found = trial.alarms(draft.text, view)
                    mended = {f.start for f in found if _mends(f, draft.original)}
                    for kind, spans in (("one-off", draft.one_offs), ("habit", draft.habits)):
                        counts[kind, at] += sum(not mended.isdisjoint(s) for s in spans)
    cells = [
        f"{counts['false', 0]} → {counts['false', 1]}",
        *(
            "{:.1%} → {:.1%} ({:.1%})".format(*(counts[kind, at] / total for at in range(3)))
            + f" of {total:,}"
            for kind, total in (("one-off", one_offs), ("habit", habits))
        ),
    ]
    return f"| {group.title} | {han:,} | {' | '.join(cells)} |"


def _is_typo(finding: Finding, file: str, sets: Sets) -> bool:
    """Whether it is listed as one of the text's own."""
    listed = [file, finding.text] in (row[:2] for row in sets.known_typos)
    return listed or f"{file.rpartition('-')[0]}\t{finding.text}" in left_typos()


def _mends(finding: Finding, original: str) -> bool:
    return finding.suggestions[:1] == (original[finding.start : finding.end],)


def names(projects: Sequence[Files], rounds: int = 3) -> str:
    """By the rules alone, so that no model's finding counts."""
    checker = Checker(model="ngram", select=["consistency"])

    def findings(text: str, others: OtherFiles | None) -> list[Finding]:
        document = checker.read(text, MARKDOWN)
        return checker.decide(document, [()] * len(document.sentences), others)

    lines = _NAMES.read_text(encoding="utf-8").splitlines()
    people = [name for line in lines if not line.startswith("#") for name in line.split()]
    chance, counts = random.Random(0), Counter[str]()
    for files in projects:
        with indexed(files) as views:
            for name, text in files.items():
                counts["han"] += count_han(text)
                for each in findings(text, views[name]):
                    counts["warnings"] += each.severity.reaches(Severity.WARNING)
                    counts["hints"] += each.rule == "consistency/form"
        for _ in range(rounds):
            drafts, places = _plant_names(files, people, chance)
            with indexed(drafts) as views:
                for name, starts in places.items():
                    found = [
                        f for f in findings(drafts[name], views[name]) if _mends(f, files[name])
                    ]
                    counts["planted"] += len(starts)
                    counts["found"] += sum(
                        any(f.start <= at < f.end for f in found) for at in starts
                    )
    return (
        f"{counts['found']} of {counts['planted']} variants found"
        f" ({counts['found'] / counts['planted']:.1%}). In {counts['han']:,} Han as they stand:"
        + ",".join(
            f" {counts[kind]} {kind} ({counts[kind] / counts['han'] * 10_000:.2f} in 10,000)"
            for kind in ("warnings", "hints")
        )
    )


def _plant_names(
    files: Files, people: Sequence[str], chance: random.Random
) -> tuple[Files, Mapping[str, list[int]]]:
    """The files with one character changed in one use of each name, and where those are."""
    drafts, places = dict(files), defaultdict(list)
    for person in people:
        uses = [(name, m.start()) for name in drafts for m in re.finditer(person, drafts[name])]
        at = chance.randrange(len(person))
        syllable = lazy_pinyin(person)[at]
        others = [c for c in homophones().get(syllable, "") if lazy_pinyin(c) == [syllable]]
        others = [each for each in others if each != person[at]][:_HOMOPHONES]
        if len(uses) >= _USES and others:
            name, start = chance.choice(uses)
            text, at = drafts[name], start + at
            drafts[name] = text[:at] + chance.choice(others) + text[at + 1 :]
            places[name].append(at)
    return drafts, places


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corpus/ and eval/")
    parser.add_argument("parts", nargs="*", help="evidence, names or speed; all by default")
    parser.add_argument("--model", choices=["ngram", "bert"], default="ngram")
    parser.add_argument("--sensitivity", choices=["low", "normal", "high"], default="normal")
    parser.add_argument("--tables", type=Path, help="training's practice/, for the manuals")
    parser.add_argument("--share", type=float, default=1, help="of the files, to be checked")
    arguments = parser.parse_args()
    data, parts = arguments.data, arguments.parts or ["evidence", "names", "speed"]
    if "evidence" in parts:
        sets, model = Sets.read(data / "eval"), arguments.model
        checker = Checker(model=model, sensitivity=arguments.sensitivity, select=_RULES)
        shipped = Trial(checker, load_scorer)
        practice = shipped
        if arguments.tables:
            practice = Trial(checker, scorers_on(arguments.tables, model, 1).__getitem__)
        print("| Projects | Han | False alarms | One-off typos found | Habits found |")
        print("|---|---|---|---|---|")
        for group in groups(data, sets):
            trial = practice if group.is_counted else shipped
            print(evidence(trial, group, sets, arguments.share), flush=True)
    if "names" in parts:
        print(names(books(data)), flush=True)
    if "speed" in parts:
        from benchmarks.project_speed import speed

        manuals = read_text(data / "corpus/tech--lctt.txt.xz", 6_000_000)
        named = "".join(read_text(data / f"corpus/{name}.txt.xz") for name in _FULL_OF_NAMES)
        for row in speed(manuals, named):
            print(row, flush=True)


if __name__ == "__main__":
    main()
