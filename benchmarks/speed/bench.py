"""What the parts of one run share: the texts, the rival, and the table of targets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from benchmarks.speed.rival import Rival
from benchmarks.speed.texts import Input, read_folder, read_pairs


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    wanted: str
    measured: str
    met: bool


@dataclass(frozen=True)
class Bench:
    #: The accuracy benchmark's `eval` folder.
    data: Path
    scratch: Path
    rival: Rival
    #: Where None, each part uses the models that the targets name.
    model: str | None
    #: How many news posts all checkers are judged on.
    posts: int
    plot: Path | None
    targets: list[Target] = field(default_factory=list)

    @property
    def models(self) -> Sequence[str]:
        return [self.model] if self.model else ["ngram", "bert"]

    @cached_property
    def documents(self) -> Input:
        return self.write("documents", read_folder(self.data / "documents", "*.md"))

    @cached_property
    def news(self) -> list[tuple[str, str]]:
        return read_pairs(self.data / "cscd-ns-dev.tsv")

    def write(self, name: str, files: dict[str, str]) -> Input:
        return Input.write(self.scratch / name, files)

    def at_least(self, name: str, ratio: float, least: float) -> None:
        self.targets.append(Target(name, f"{least:g}x", f"{ratio:.1f}x", ratio >= least))

    def at_most(self, name: str, figure: float, most: float, unit: str) -> None:
        measured = f"{figure:.2f}" if figure < 100 else f"{figure:.0f}"
        self.targets.append(Target(name, f"{most:g}{unit}", measured + unit, figure <= most))


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Markdown, a line as soon as its row is measured."""
    yield f"| {' | '.join(head)} |"
    yield "|---" * len(head) + "|"
    for row in rows:
        yield f"| {' | '.join(map(str, row))} |"
