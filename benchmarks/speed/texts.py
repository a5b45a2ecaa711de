"""The inputs. Each is a folder of files, which every interface is given as it is."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from zhtypo import Checker
from zhtypo.prose import MARKDOWN, read_document, syntax_for
from zhtypo.system import textfile
from zhtypo.text.han import HAN, count_han

#: A sample is made of runs of neighbours, each as long as a batch of pycorrector's.
RUN = 32
_LISTS = ("word_files", "name_files", "replacement_files")

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Input:
    folder: Path
    #: By file name. The folder may also hold a config and its lists.
    files: dict[str, str]

    @classmethod
    def write(cls, folder: Path, files: dict[str, str]) -> "Input":
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        return cls(folder, files)

    @property
    def text(self) -> str:
        return "".join(f"{each}\n\n" for each in self.files.values())

    @property
    def megabytes(self) -> float:
        return sum(len(text.encode()) for text in self.files.values()) / 1e6

    @cached_property
    def sentences(self) -> list[str]:
        """The prose, without code blocks and markup."""
        read = Checker().read
        return [
            each for name, text in self.files.items() for each in read(text, syntax_for(name)).texts
        ]

    @property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self.sentences))

    @property
    def han(self) -> int:
        """A repeated sentence counts once, as it is scored once."""
        return count_han("".join(self.distinct))


def read_folder(folder: Path, pattern: str) -> dict[str, str]:
    paths = sorted(folder.rglob(pattern))
    return {"-".join(path.relative_to(folder).parts): textfile.read(path).text for path in paths}


def read_pairs(path: Path) -> list[tuple[str, str]]:
    rows = (line.split("\t") for line in textfile.LINE_END.split(textfile.read(path).text) if line)
    return [(source, target) for source, target, *_ in rows]


def even_sample(items: Sequence[_Item], count: int) -> list[_Item]:
    if count >= len(items):
        return list(items)
    runs = -(-count // RUN)
    starts = (len(items) * run // runs for run in range(runs))
    indices = dict.fromkeys(at for start in starts for at in range(start, start + RUN))
    return [items[at] for at in indices if at < len(items)]


def as_files(texts: Iterable[str], suffix: str) -> dict[str, str]:
    return {f"{number:05}{suffix}": text for number, text in enumerate(texts)}


def tenfold(documents: dict[str, str]) -> dict[str, str]:
    """Ten copies of Markdown files. Each sentence gets its copy's number, so that none repeats."""
    files: dict[str, str] = {}
    for name, text in documents.items():
        firsts = (
            sentence.offsets[found.start()]
            for sentence in read_document(text, MARKDOWN).sentences
            if (found := HAN.search(sentence.text))
        )
        pieces = [text[start:end] for start, end in pairwise([0, *sorted(firsts), len(text)])]
        files |= {f"{copy}-{name}": str(copy).join(pieces) for copy in range(10)}
    return files


def cut_up(text: str, count: int) -> list[str]:
    """That many pieces, of whole lines."""
    lines = text.splitlines(keepends=True)
    edges = (len(lines) * number // count for number in range(count + 1))
    return ["".join(lines[start:end]) for start, end in pairwise(edges)]


def small_files(text: str) -> dict[str, str]:
    # The numbers keep any two files from being the same.
    return as_files((f"# {n}\n\n{each}" for n, each in enumerate(cut_up(text, 5000))), ".md")


def add_lists(target: Input, size: int) -> Input:
    """Gives it a list of each kind. The entries are made up from the text's own characters."""
    han, chance = HAN.findall("".join(target.sentences)), random.Random(0)

    def entries() -> Iterable[str]:
        made: dict[str, None] = {}
        for _ in range(10 * size):
            made["".join(chance.choices(han, k=chance.randint(2, 5)))] = None
        return list(made)[:size]

    pairs = (f"{wrong} {right}" for wrong, right in zip(entries(), entries(), strict=False))
    for key, lines in zip(_LISTS, (entries(), entries(), pairs), strict=True):
        (target.folder / f"{key}.txt").write_bytes("\n".join(lines).encode())
    config = "".join(f'{key} = ["{key}.txt"]\n' for key in _LISTS)
    (target.folder / "zhtypo.toml").write_bytes(config.encode())
    return target
