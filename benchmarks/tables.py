"""The accuracy report's tables, in Markdown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.metrics import Score, Tally, mend
from benchmarks.sets import Row, Sets
from benchmarks.trial import Results
from zhtypo import Kind
from zhtypo.text.script import traditional_lean

Cells = dict[str, object]


def table(rows: Sequence[Cells]) -> Iterator[str]:
    def line(cells: Iterable[object]) -> str:
        return f"| {' | '.join(f'{c:.1f}' if isinstance(c, float) else str(c) for c in cells)} |"

    if rows:
        yield from ("", line(rows[0]), "|---" * len(rows[0]) + "|")
        yield from (line(row.values()) for row in rows)


def labelled(sets: Sets, results: Results) -> Iterator[str]:
    tallies = {name: _tally(rows, results) for name, rows in sets.labelled.items()}
    sure = {text: [each for each in findings if each.safe] for text, findings in results.items()}

    def cells(name: str) -> Cells:
        tally, fixes = tallies[name], _tally(sets.labelled[name], sure)
        return {
            "set": name,
            "P": tally.sentences.precision,
            "R": tally.sentences.recall,
            "F1": tally.sentences.f1,
            "character F1": tally.characters.f1,
            "false alarms": f"{tally.false_alarms.reported} / {tally.false_alarms.wanted}",
            "top 3": tally.top_three.precision,
            "`--fix` right / applied": f"{fixes.found_right.total()} / {fixes.found.total()}",
        }

    yield from table(list(map(cells, tallies)))
    yield "\nFindings by kind, right / reported:\n"
    for name, tally in tallies.items():
        shares = (f"{k} {tally.found_right[k]} / {n}" for k, n in tally.found.most_common())
        yield f"- {name}: {', '.join(shares)}"
    yield "\nSentences by labelled kind, fixed / all:\n"
    for name, rows in sets.labelled.items():
        if kinds := sorted({row.kind for row in rows if row.kind}):
            scores = {k: _score([row for row in rows if row.kind == k], results) for k in kinds}
            yield f"- {name}: {', '.join(f'{k} {s.right} / {s.wanted}' for k, s in scores.items())}"


def documents(sets: Sets, results: Results) -> Iterator[str]:
    yield from table(
        [
            {
                "documents": script,
                "Han": total["han"],
                "found, 的地得 aside": total["gross"],
                "per 10,000 Han": _rate(total, "gross"),
                "real typos": total["gross"] - total["net"],
                "the rest, per 10,000 Han": _rate(total, "net"),
                "的地得": total["de"],
                "`--fix` applies": total["sure"],
            }
            for script, total in _document_totals(sets, results).items()
        ]
    )


def document_findings(sets: Sets, results: Results) -> Iterator[str]:
    """A line begins with the three columns of `document-typos.tsv`."""
    for name, text in sets.documents.items():
        known = sets.known_fixes(name, results[text])
        for each in results[text]:
            left, right = text[max(each.start - 12, 0) : each.start], text[each.end :][:12]
            cells = [name, each.text, each.fix(), each.kind, f"{each.confidence:.2f}"]
            cells += ["real" if each in known else "", f"{left}[{each.text}]{right}"]
            yield "\t".join(" ".join(cell.split()) for cell in cells)


def headlines(sets: Sets, results: Results) -> Cells:
    """One row, for comparing ways to decide. A set with no correct rows is judged by its recall."""
    cells: Cells = {}
    for name, rows in sets.labelled.items():
        score = _score(rows, results)
        only_typos = score.wanted == len(rows)
        cells[f"{name} {'R' if only_typos else 'F1'}"] = score.recall if only_typos else score.f1
    cells |= counts(sets, results)
    for script, total in _document_totals(sets, results).items():
        cells[f"{script}, gross / net"] = f"{_rate(total, 'gross'):.1f} / {_rate(total, 'net'):.1f}"
    return cells | _planted(sets, results)


def counts(sets: Sets, results: Results) -> Cells:
    """Over all the labelled sets."""
    rows = [row for rows in sets.labelled.values() for row in rows]
    correct = [row for row in rows if row.source == row.target]
    cells: Cells = {
        f"faulty rows fixed of {len(rows) - len(correct)}": _score(rows, results).right,
        f"correct rows flagged of {len(correct)}": _score(correct, results).reported,
    }
    for name, group in sets.named.items():
        flagged = [
            any(each.start < end and start < each.end for each in results[named.text])
            for named in group
            for start, end, _ in named.names
        ]
        cells[f"{name} flagged of {len(flagged)}"] = sum(flagged)
    return cells


def _planted(sets: Sets, results: Results) -> Cells:
    one_offs, habits = Score(), Score()
    for each in sets.planted:
        findings = results[each.text]
        mended = mend(each.text, [f for f in findings if len(f.fix()) == len(f.text)])
        for score, spans in ((one_offs, each.one_offs), (habits, each.habits)):
            right = sum(all(mended[i] == each.original[i] for i in span) for span in spans)
            score.add(right, right, len(spans))
    return {
        f"planted one-offs R of {one_offs.wanted}": one_offs.recall,
        f"planted habits R of {habits.wanted}": habits.recall,
    }


def _tally(rows: Iterable[Row], results: Results) -> Tally:
    tally = Tally()
    for row in rows:
        tally.add(row.source, row.target, results[row.source])
    return tally


def _score(rows: Iterable[Row], results: Results) -> Score:
    score = Score()
    for row in rows:
        score.add_sentence(row.source, row.target, results[row.source])
    return score


def _document_totals(sets: Sets, results: Results) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for name, text in sets.documents.items():
        counted = [each for each in results[text] if each.kind is not Kind.DE]
        totals["Traditional" if traditional_lean(text) > 0 else "Simplified"].update(
            han=sets.han[name],
            gross=len(counted),
            net=len(counted) - len(sets.known_fixes(name, counted)),
            de=len(results[text]) - len(counted),
            sure=sum(each.safe for each in results[text]),
        )
    return dict(sorted(totals.items()))


def _rate(total: Counter[str], key: str) -> float:
    return 10_000 * total[key] / max(total["han"], 1)
