"""Measures the rules of every kind but spelling: `python -m benchmarks.proofreading DATA PART`.

DATA holds `corpus/`, `eval/` and `office/`. docs/proofreading.md describes the parts.
"""

import argparse
import lzma
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from importlib import import_module
from pathlib import Path

from zhtypo import Checker, Finding
from zhtypo.findings import Kind
from zhtypo.prose import MARKDOWN, PLAIN, Syntax
from zhtypo.rules import all_rules
from zhtypo.text.han import count_han
from zhtypo.text.ranges import Span

_KINDS = [str(kind) for kind in Kind if not kind.is_spelling]
#: The corpus has no documents, so this many lines in a row count as one.
_LINES = 200
_SAMPLE = 50
_PAIRS = ("（）", "()", "“”", "‘’", "「」", "『』", "《》", "【】")


def check(checker: Checker, source: str, syntax: Syntax) -> list[Finding]:
    """The rules' findings, for which no model has to run."""
    document = checker.read(source, syntax)
    return checker.decide(document, [()] * len(document.sentences))


def fixes(path: Path, checker: Checker) -> None:
    """How many real fixes are flagged at the right place, by zhtypo and by autocorrect."""
    tools: dict[str, Callable[[str], list[Span]]] = {
        "zhtypo": lambda text: [(each.start, each.end) for each in check(checker, text, MARKDOWN)]
    }
    try:
        autocorrect = import_module("autocorrect_py").format
    except ImportError:
        print("autocorrect-py is not installed")
    else:
        tools["autocorrect"] = lambda text: [span for span, _ in _edits(text, autocorrect(text))]
    total: Counter[str] = Counter()
    found: dict[str, Counter[str]] = {name: Counter() for name in tools}
    for line in path.read_text("utf-8").splitlines():
        # The set has the word `code` for inline code.
        source, target, kind = re.sub(r"(?<![A-Za-z])code(?![A-Za-z])", "`c`", line).split("\t")[:3]
        kinds = [kind] if kind == "other" else [kind, "all but other"]
        total.update(kinds)
        for name, tool in tools.items():
            found[name].update(kinds if is_flagged(source, target, tool(source)) else [])
    print("kind", "fixes", *tools, sep="\t")
    for kind, count in sorted(total.items()):
        shares = (f"{each[kind]} ({each[kind] / count:.1%})" for each in found.values())
        print(kind, count, *shares, sep="\t")


def is_flagged(source: str, target: str, flags: Sequence[Span]) -> bool:
    """Whether a flag touches an edit, or is on the half of a pair whose other half was added."""
    for (start, end), added in _edits(source, target):
        halves = {half for pair in _PAIRS if set(pair) & set(added) for half in pair} - set(added)
        for first, last in flags:
            if (first <= end and start <= last) or (start == end and source[first:last] in halves):
                return True
    return False


def _edits(old: str, new: str) -> list[tuple[Span, str]]:
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [((i, j), new[m:n]) for tag, i, j, m, n in steps if tag != "equal"]


def corpus(folder: Path, checker: Checker, share: float, seed: int) -> None:
    """Each rule's hits in a million Han, and a sample of them to label."""
    chance, han = random.Random(seed), 0
    hits: defaultdict[str, list[str]] = defaultdict(list)
    for path in sorted(folder.glob("*.txt.xz")):
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
        for start in range(0, len(lines), _LINES):
            if chance.random() < share:
                # Blank lines keep paragraphs from being taken for wrapped lines.
                source = "\n\n".join(lines[start : start + _LINES])
                han += count_han(source)
                for each in check(checker, source, PLAIN):
                    hits[each.rule].append(_shown(path.name.split(".")[0], source, each))
    print(f"{han:,} Han")
    for rule, found in sorted(hits.items()):
        print(f"\n{rule}: {len(found)} hits, {1e6 * len(found) / han:.2f} in a million Han")
        print(*chance.sample(found, min(_SAMPLE, len(found))), sep="\n")


def documents(data: Path, checker: Checker) -> None:
    """Every finding in proofread text. Each is a false alarm or a fault that was left in it."""
    han: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for path, source, syntax in _proofread(data):
        han[path.parent.name] += count_han("".join(checker.read(source, syntax).texts))
        for each in check(checker, source, syntax):
            found[path.parent.name] += 1
            print(each.rule, _shown(path.stem, source, each))
    for name, count in han.items():
        print(f"{name}: {found[name]} findings in {count:,} Han")


def _proofread(data: Path) -> Iterator[tuple[Path, str, Syntax]]:
    from zhtypo.prose.office import read_office

    for path in sorted(data.glob("eval/documents/*.md")):
        yield path, path.read_text("utf-8-sig"), MARKDOWN
    for path in sorted([*data.glob("office/*-law.docx"), *data.glob("office/*-rules.docx")]):
        text = read_office(path.read_bytes(), path.name)
        yield path, text.text, text.syntax


def _shown(name: str, source: str, finding: Finding) -> str:
    start, end = finding.start, finding.end
    fix = finding.replacements[0] if finding.replacements else "?"
    text = f"{source[max(0, start - 20) : start]}⟦{finding.text}→{fix}⟧{source[end : end + 20]}"
    return f"{name}\t" + re.sub("\n+", "¶", text)


def speed(folder: Path, select: Sequence[str]) -> None:
    """The processor time that the rules add to a first `ngram` check of the documents."""
    sources = [path.read_text("utf-8-sig") for path in sorted(folder.glob("*.md"))]
    spelling, rules = Checker(model="ngram", ignore=_KINDS), Checker(select=select, model="ngram")
    spelling.check("先载入模型。")
    start = time.process_time()
    for source in sources:
        spelling.check(source, MARKDOWN)
    base = time.process_time() - start
    read = [rules.read(source, MARKDOWN) for source in sources]
    start = time.process_time()
    for document in read:
        rules.decide(document, [()] * len(document.sentences))
    added = time.process_time() - start
    print(f"spelling {base:.2f} s, rules {added:.3f} s: {added / base:.1%} more")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=["fixes", "corpus", "documents", "speed"])
    parser.add_argument("--select", help="kinds and rules, with commas; all but spelling if none")
    parser.add_argument("--optional", action="store_true", help="the optional rules instead")
    parser.add_argument("--set", default="eval/punctuation.tsv", help="the fixes, within DATA")
    parser.add_argument("--share", type=float, default=1.0, help="how much of the corpus to read")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    select = args.select.split(",") if args.select else _KINDS
    if args.optional:
        select = [id for id, rule in all_rules().items() if rule.optional and rule.kind in select]
    checker = Checker(model="ngram", select=select)
    match args.part:
        case "fixes":
            fixes(args.data / args.set, checker)
        case "corpus":
            corpus(args.data / "corpus", checker, args.share, args.seed)
        case "documents":
            documents(args.data, checker)
        case "speed":
            speed(args.data / "eval/documents", select)


if __name__ == "__main__":
    main()
