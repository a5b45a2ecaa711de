"""Accuracy over a folder of labelled files, at default settings.

Each `*.tsv` has rows of `source<TAB>target`, and perhaps a kind of typo. `names.tsv` has rows of
`text<TAB>start:end:TAG ...`. `documents/` has proofread Markdown.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.metrics import Tally
from engine import Checker, Finding, Kind
from engine.fixes import is_sure
from engine.han import count_han
from engine.prose import MARKDOWN, PLAIN, Syntax
from engine.script import traditional_lean

CheckAll = Callable[[list[str], Syntax], list[list[Finding]]]


def checked_han(markdown: str) -> int:
    """Only what is checked counts: not the Han in code blocks."""
    return sum(count_han(each.text) for each in Checker().split(markdown, MARKDOWN))


def _check(model: str, syntax: Syntax, text: str) -> list[Finding]:
    return Checker(model=model).check(text, syntax)


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    rows = [line.split("\t") for line in lines if line.strip()]
    if bad := next((row for row in rows if len(row) < 2), None):
        raise SystemExit(f"{path}: no tab in {bad[0]!r}")
    return rows


def labelled(paths: list[Path], check_all: CheckAll) -> Iterator[str]:
    tallies = {path.stem: Tally() for path in paths}
    sure = {path.stem: Tally() for path in paths}
    kinds: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for path in paths:
        rows = _rows(path)
        results = check_all([row[0] for row in rows], PLAIN)
        for (source, target, *rest), findings in zip(rows, results, strict=True):
            tallies[path.stem].add(source, target, findings)
            sure[path.stem].add(source, target, list(filter(is_sure, findings)))
            if rest:
                kinds[path.stem][rest[0]].add(source, target, findings)

    yield "| set | P | R | F1 | character F1 | false alarms | top 3 | `--fix` right / applied |"
    yield "|---" * 8 + "|"
    for name, tally in tallies.items():
        score, alarms, fixes = tally.sentences, tally.false_alarms, sure[name]
        figures = (score.precision, score.recall, score.f1, tally.characters.f1)
        yield (
            f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)}"
            f" | {alarms.reported} / {alarms.wanted} | {tally.top_three.precision:.1f}"
            f" | {fixes.found_right.total()} / {fixes.found.total()} |"
        )
    yield "\nFindings by kind, right / reported:\n"
    for name, tally in tallies.items():
        counts = (f"{k} {tally.found_right[k]} / {n}" for k, n in tally.found.most_common())
        yield f"- {name}: {', '.join(counts)}"
    yield "\nSentences by labelled kind, fixed / all:\n"
    for name, by_kind in kinds.items():
        counts = (f"{k} {t.sentences.right} / {t.sentences.wanted}" for k, t in by_kind.items())
        yield f"- {name}: {', '.join(counts)}"


def names(path: Path, check_all: CheckAll) -> Iterator[str]:
    rows = _rows(path)
    flagged = [
        any(each.start < int(end) and int(start) < each.end for each in findings)
        for row, findings in zip(rows, check_all([row[0] for row in rows], PLAIN), strict=True)
        for start, end, _ in (span.split(":") for span in row[1].split())
    ]
    yield f"\nNames flagged: {sum(flagged)} of {len(flagged)}"


def documents(folder: Path, check_all: CheckAll, listed: bool) -> Iterator[str]:
    paths = sorted(folder.glob("*.md"))
    texts = [path.read_text(encoding="utf-8-sig") for path in paths]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for path, text, findings in zip(paths, texts, check_all(texts, MARKDOWN), strict=True):
        counts = {
            "han": checked_han(text),
            "found": sum(each.kind is not Kind.DE for each in findings),
            "de": sum(each.kind is Kind.DE for each in findings),
            "sure": sum(map(is_sure, findings)),
        }
        for script in ("Traditional" if traditional_lean(text) > 0 else "Simplified", "all"):
            totals[script].update(counts)
        for each in findings if listed else ():
            left, right = text[max(each.start - 8, 0) : each.start], text[each.end : each.end + 8]
            context = f"{left}[{each.text}→{each.suggestions[0]}]{right}"
            yield f"{path.name}\t{each.kind}\t{each.confidence:.2f}\t{' '.join(context.split())}"
    yield "\n| documents | Han | found, 的地得 aside | per 10,000 Han | 的地得 | `--fix` applies |"
    yield "|---" * 6 + "|"
    for script, total in sorted(totals.items()):
        rate = 10_000 * total["found"] / max(total["han"], 1)
        cells = (script, total["han"], total["found"], f"{rate:.1f}", total["de"], total["sure"])
        yield f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", choices=["ngram", "bert"], required=True)
    parser.add_argument("--list", action="store_true", help="print each finding in documents/")
    arguments = parser.parse_args()
    folder: Path = arguments.folder
    paths = sorted(path for path in folder.glob("*.tsv") if path.name != "names.tsv")
    if not paths:
        parser.error(f"no labelled .tsv files in {folder}")

    with ProcessPoolExecutor() as pool:

        def check_all(texts: list[str], syntax: Syntax) -> list[list[Finding]]:
            check = partial(_check, arguments.model, syntax)
            return list(pool.map(check, texts, chunksize=len(texts) // 50 + 1))

        print(*labelled(paths, check_all), sep="\n")
        if (folder / "names.tsv").exists():
            print(*names(folder / "names.tsv", check_all), sep="\n")
        if (folder / "documents").is_dir():
            print(*documents(folder / "documents", check_all, arguments.list), sep="\n")


if __name__ == "__main__":
    main()
