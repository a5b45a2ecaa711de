"""Measures what a project's other files add to a check. See docs/project.md.

python -m benchmarks.project DATA [evidence] [names] [speed] [--model bert]
"""

import argparse
import lzma
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pypinyin import lazy_pinyin

from benchmarks.planted import plant
from benchmarks.sets import Sets
from training.cases import left_typos
from training.misspellings import misspellings
from zhtypo import Checker, Finding
from zhtypo.findings import Severity, Suspects
from zhtypo.project import Projects
from zhtypo.project.index import Indexes
from zhtypo.prose import MARKDOWN
from zhtypo.rules.others import OtherFiles
from zhtypo.tables.fluency import homophones
from zhtypo.text.han import count_han

#: Characters in each file that a corpus source is cut into, and the files that are checked.
_FILE, _CHECKED = 4000, 24
#: Characters in each project: a novel, or a manual.
_PROJECT = 300_000
_SOURCES = ("tech--react", "tech--d2l", "tech--tidb", "tech--hf-course", "tech--oi-wiki")
#: A name that is used this often has a variant planted, one of its commonest homophones.
_USES, _HOMOPHONES = 5, 8
_NAMES = Path(__file__).parent / "data" / "fiction-names.txt"

Files = Mapping[str, str]


@dataclass(frozen=True)
class Group:
    title: str
    projects: Sequence[Files]
    #: How many of each project's files are checked. All of them are indexed.
    checked: int | None = None

    def sample(self, files: Files) -> list[str]:
        return random.Random(0).sample(list(files), min(self.checked or len(files), len(files)))


def read_text(path: Path, most: int = -1) -> str:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return file.read(most)


def cut(text: str, size: int = _FILE) -> dict[str, str]:
    """Into files of whole paragraphs."""
    parts = re.findall(f"(?s).{{1,{size}}}[^\n]*\n?", text)
    return {f"{n:05}.md": part.replace("\n", "\n\n") for n, part in enumerate(parts)}


def books(text: str) -> list[Files]:
    return [cut(text[at : at + _PROJECT]) for at in range(0, len(text), _PROJECT)]


def groups(data: Path, sets: Sets) -> Iterator[Group]:
    by_source: dict[str, dict[str, str]] = defaultdict(dict)
    for name, text in sets.documents.items():
        by_source[name.rpartition("-")[0]][name] = text
    yield Group("Proofread documents", [each for each in by_source.values() if len(each) > 1])
    yield Group("Fiction", books(read_text(data / "eval/fiction.txt.xz")), _CHECKED // 2)
    texts = {name: read_text(data / f"corpus/{name}.txt.xz", _PROJECT) for name in _SOURCES}
    sources = [{f"{name}-{n}": part for n, part in cut(texts[name]).items()} for name in texts]
    yield Group("Manuals of the corpus", sources, _CHECKED // 2)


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
    """Scores each text once, however often it is decided."""

    def __init__(self, checker: Checker) -> None:
        self.checker, self._scores = checker, cache(self._inspect)

    def alarms(self, text: str, others: OtherFiles | None) -> list[Finding]:
        """The typos, and the names that a project alone can find."""
        found = self.checker.decide(self.checker.read(text, MARKDOWN), self._scores(text), others)
        return [each for each in found if each.kind.is_spelling or each.rule == "consistency/name"]

    def _inspect(self, text: str) -> list[Suspects]:
        return self.checker.inspect(self.checker.read(text, MARKDOWN).texts)


def evidence(trial: Trial, group: Group, sets: Sets, typos: Mapping[str, Sequence[str]]) -> str:
    """A row of the table: each figure alone, and then in the project."""
    counts: Counter[tuple[str, bool]] = Counter()
    han = one_offs = habits = 0
    for files in group.projects:
        sample = group.sample(files)
        texts = {name: trial.checker.read(files[name], MARKDOWN).texts for name in sample}
        planted = {name: plant(texts[name], typos) for name in sample}
        drafts = {**files, **{name: each.text for name, each in planted.items()}}
        with indexed(files) as clean, indexed(drafts) as mistyped:
            for name, draft in planted.items():
                han += count_han(draft.original)
                one_offs, habits = one_offs + len(draft.one_offs), habits + len(draft.habits)
                for together in (False, True):
                    found = trial.alarms(files[name], clean[name] if together else None)
                    counts["false", together] += sum(not _is_typo(f, name, sets) for f in found)
                    found = trial.alarms(draft.text, mistyped[name] if together else None)
                    mended = {f.start for f in found if _mends(f, draft.original)}
                    for kind, spans in (("one-off", draft.one_offs), ("habit", draft.habits)):
                        counts[kind, together] += sum(not mended.isdisjoint(s) for s in spans)
    cells = [
        f"{counts['false', False]} → {counts['false', True]}",
        *(
            " → ".join(f"{counts[kind, each] / total:.1%}" for each in (False, True))
            + f" of {total}"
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
    arguments = parser.parse_args()
    data, parts = arguments.data, arguments.parts or ["evidence", "names", "speed"]
    if "evidence" in parts:
        sets = Sets.read(data / "eval")
        typos = misspellings((row.source, row.target) for row in sets.native)
        trial = Trial(Checker(model=arguments.model, sensitivity=arguments.sensitivity))
        print("| Projects | Han | False alarms | One-off typos found | Habits found |")
        print("|---|---|---|---|---|")
        for group in groups(data, sets):
            print(evidence(trial, group, sets, typos), flush=True)
    if "names" in parts:
        print(names(books(read_text(data / "eval/fiction.txt.xz"))), flush=True)
    if "speed" in parts:
        from benchmarks.project_speed import speed

        for row in speed(read_text(data / "corpus/tech--lctt.txt.xz", 6_000_000)):
            print(row, flush=True)


if __name__ == "__main__":
    main()
