"""Reads the corpus and the labelled sentences, and sets aside text for the rankers to learn on."""

import lzma
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from training.proofread import without_misspellings
from zhtypo.prose.sentences import sentence_spans
from zhtypo.text.han import count_han
from zhtypo.text.script import is_japanese
from zhtypo.text.skeleton import skeleton_of

#: How often a source counts, by the start of its name. Generated, machine-translated and formulaic
#: text is thinned. General prose, of which the corpus has little, counts twice.
_WEIGHTS = {
    # Examples are drawn from it. In the 5-gram it gained nothing at the same size.
    "news--": 0,
    "everyday--smilechat": 0.3,
    "everyday--cpsycoun": 0.4,
    "everyday--emollm": 0.5,
    "everyday--audreyt": 0.6,
    "official--prc-local": 0.5,
    "official--taiwan": 0.4,
    "tech--dotnet-mt": 0.3,
    "tech--windows-server": 0.4,
    "ency--taiwan-md": 1,
    "ency--": 2,
    "everyday--cmrc2019": 2,
    "everyday--openbiox": 2,
    "everyday--tatoeba": 2,
    "official--gov-work": 2,
}

#: Only the decision sees these.
_LEFT_OUT = ("fiction--", "news--tainan", "ency--zhwiki-c")
#: A ranker must learn how the tables behave on writers that they have not seen. These sources are
#: kept out of the practice tables whole, as is every 40th block of lines of the others.
_HELD_OUT = (
    "ency--cmrc2018",
    "ency--csl",
    "ency--zhwiki-b",
    "ency--xquad",
    "everyday--ac-wiki",
    "everyday--cmrc2019",
    "everyday--howtocook",
    "everyday--openbiox",
    "everyday--opensource-guide",
    "everyday--scp",
    "tech--d2l",
    "tech--freebsd",
    "tech--hf-course",
    "tech--oi-wiki",
    "tech--paddle",
    "tech--react",
    "tech--tidb",
)
_BLOCK_LINES, _HELD_OUT_BLOCK = 100, 40
#: The same for a source that the tables do not count, and so do not miss.
_UNCOUNTED_BLOCK = 4
#: The sources that have editors or reviewers, by the start of their names.
_EDITED = (
    "official",
    "ency",
    "news",
    "everyday--audreyt",
    "tech--d2l",
    "tech--dotnet",
    "tech--python",
    "tech--react",
    "tech--tensorflow",
    "tech--tidb",
    "tech--windows",
)


@dataclass(frozen=True, slots=True)
class Line:
    source: str
    held_out: bool
    copies: int
    skeleton: str
    sentence: str

    @property
    def is_edited(self) -> bool:
        return self.source.startswith(_EDITED)


def prepare(corpus: Path, target: Path) -> None:
    """Writes the corpus's distinct, well-spelled sentences, in order, for `read_lines`."""
    distinct: dict[str, Line] = {}
    for line in _read_corpus(corpus):
        distinct.setdefault(line.skeleton, line)
    with target.open("w", encoding="utf-8") as out:
        for line in compress(distinct.values(), without_misspellings(list(distinct))):
            columns = line.source, int(line.held_out), line.copies, line.skeleton, line.sentence
            print(*columns, sep="\t", file=out)


def _read_corpus(corpus: Path) -> Iterator[Line]:
    chance = random.Random(0)
    for path in sorted(corpus.glob("*.txt.xz")):
        source = path.name.removesuffix(".txt.xz")
        if source.startswith(_LEFT_OUT):
            continue
        weight = next((w for name, w in _WEIGHTS.items() if source.startswith(name)), 1)
        with lzma.open(path, "rt", encoding="utf-8") as paragraphs:
            for number, paragraph in enumerate(paragraphs):
                copies = int(weight + chance.random())
                if weight and not copies:
                    continue
                block = number // _BLOCK_LINES % (_HELD_OUT_BLOCK if weight else _UNCOUNTED_BLOCK)
                held_out = source.startswith(_HELD_OUT) or block == 1
                for start, end in sentence_spans(paragraph):
                    sentence = paragraph[start:end].replace("\t", " ")
                    if count_han(sentence) > 1 and not is_japanese(sentence):
                        yield Line(source, held_out, copies, skeleton_of(sentence).text, sentence)


def read_lines(prepared: Path) -> Iterator[Line]:
    with prepared.open(encoding="utf-8", newline="\n") as rows:
        for row in rows:
            source, held_out, copies, skeleton, sentence = row.rstrip("\n").split("\t")
            yield Line(source, held_out == "1", int(copies), skeleton, sentence)
