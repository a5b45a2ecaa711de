"""Findings grouped by word, commonest first. Each line is also a valid word list entry."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TextIO

from zhtypo.cli.reports.row import Row
from zhtypo.cli.terminal import files_counted, printable
from zhtypo.system.language import tr


class Report:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._counts: Counter[str] = Counter()
        self._files: Counter[str] = Counter()
        self._firsts: dict[str, str] = {}
        self._suggestions: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._not_words: set[str] = set()

    def add(self, rows: Sequence[Row]) -> None:
        self._files.update({row.finding.anchor.text for row in rows})
        for row in rows:
            word = row.finding.anchor.text
            self._counts[word] += 1
            self._firsts.setdefault(word, f"{row.target.label}:{row.place or row.line}")
            self._suggestions[word].update(row.finding.replacements[:1])
            if not row.finding.listable:
                self._not_words.add(word)

    def close(self, errors: Sequence[str]) -> None:
        from wcwidth import wcswidth

        for word, count in self._counts.most_common():
            entry = printable(f"# {word}" if word in self._not_words else word)
            suggestions = ", ".join(each for each, _ in self._suggestions[word].most_common(3))
            files = files_counted(self._files[word])
            times = (
                tr("1 time in {files}", files=files)
                if count == 1
                else tr("{count:,} times in {files}", count=count, files=files)
            )
            note = f"{times}{' -> ' if suggestions else ''}{suggestions} ({self._firsts[word]})"
            padding = " " * max(2, 12 - wcswidth(entry))
            print(f"{entry}{padding}# {printable(note)}", file=self._stream)
