"""Sentences in their places in the corpus, sound or with a typo: what the decision learns from."""

import lzma
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np
import rjieba

from training.labelled import MENDED, Pair, is_kept_back, read_pairs
from training.misspellings import misspellings
from training.typos import Typist
from zhtypo.prose.sentences import sentence_spans
from zhtypo.tables.alphabet import code_points
from zhtypo.tables.arrays import Array
from zhtypo.tables.tables import Tables
from zhtypo.text.han import count_han
from zhtypo.text.script import to_simplified, to_traditional, traditional_lean
from zhtypo.text.skeleton import skeleton_of
from zhtypo.text.words import difference

#: The best-edited sources that the practice tables have not seen, and how many characters of each.
SOURCES = {
    "tech--tidb": 70_000,
    "tech--d2l": 50_000,
    "tech--oi-wiki": 70_000,
    "tech--react": 40_000,
    "tech--freebsd-ask": 40_000,
    "tech--paddle": 30_000,
    "tech--hf-course": 20_000,
    "ency--cmrc2018": 50_000,
    "ency--csl-abstracts": 50_000,
    "ency--zhwiki-c": 50_000,
    "ency--zhwiki-b-hant": 30_000,
    "everyday--howtocook": 15_000,
    "everyday--cmrc2019-stories": 30_000,
    "everyday--openbiox-weekly": 20_000,
    "everyday--opensource-guide-hant": 15_000,
    "everyday--scp-fiction": 25_000,
    "fiction--republic-era": 30_000,
    "news--president-hant": 50_000,
    "news--tainan-hant": 40_000,
}
#: One typo is planted for this many characters of sound text.
_FOR_EACH_TYPO = 160
#: No more of a source is read than a large project has.
_MOST_CHARACTERS = 1_500_000
#: Sentences in one of the stretches among which a labelled sentence is placed.
_STRETCH = 40
#: Sound sentences of the kinds that the corpus lacks: classical, Cantonese and slang.
REGISTERS = Path(__file__).parent / "registers.txt"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    sentences: Sequence[str]

    @classmethod
    def read(cls, path: Path) -> "Source":
        with lzma.open(path, "rt", encoding="utf-8") as file:
            paragraphs = file.read(_MOST_CHARACTERS).split("\n")
        sentences = (each[start:end] for each in paragraphs for start, end in sentence_spans(each))
        return cls(path.name.removesuffix(".txt.xz"), [s for s in sentences if count_han(s) > 1])

    @cached_property
    def offsets(self) -> list[int]:
        return list(accumulate(map(len, self.sentences), initial=0))

    @cached_property
    def fresh(self) -> list[int]:
        """The sentences that no ranker has learned from."""
        return [i for i, each in enumerate(self.sentences) if is_kept_back(skeleton_of(each).text)]

    @property
    def is_traditional(self) -> bool:
        return self.name.endswith("-hant")


@dataclass(frozen=True, slots=True)
class Draft:
    source: Source
    #: The sentence of the source that it stands in place of.
    index: int
    typed: str
    meant: str
    #: Whether a writer really made its typo.
    is_real: bool = False
    #: Whether the source is the one that it was written for.
    is_at_home: bool = True
    #: Whether the rankers learned from it, and so are too sure of it.
    is_seen: bool = False


def make_drafts(data: Path, tables: Tables, share: float, seed: int) -> list[Draft]:
    """`share` scales the amounts in SOURCES."""
    paths = (data / f"corpus/{name}.txt.xz" for name in SOURCES)
    sources = [Source.read(path) for path in paths if path.exists()]
    pairs = [pair for name in MENDED for pair in read_pairs(data / f"train/{name}.tsv")]
    unseen = [pair for pair in pairs if is_kept_back(skeleton_of(pair.meant).text)]
    typed_for = misspellings((to_simplified(p.typed), to_simplified(p.meant)) for p in unseen)
    rows = (data / "corpus/SOURCES.tsv").read_text(encoding="utf-8").splitlines()
    repositories = {name.removesuffix(".txt.xz"): repo for name, repo, *_ in map(str.split, rows)}
    places = _Places(sources, repositories)
    # The rankers know these, but they show how real typos lie among their own projects' words.
    seen = (places.draft(pair, is_seen=True) for pair in sorted(set(pairs) - set(unseen)))
    drafts = [*map(places.draft, unseen), *(each for each in seen if each.is_at_home)]
    drafts = [each for each in drafts if each.typed != each.meant]
    for source in sources:
        chance, size = random.Random(f"{seed}{source.name}"), share * SOURCES[source.name]
        drafts += _sound(source, size, chance)
        drafts += _planted(source, round(size / _FOR_EACH_TYPO), typed_for, tables, chance)
    return drafts


def register_drafts() -> list[Draft]:
    lines = REGISTERS.read_text(encoding="utf-8").splitlines()
    source = Source(REGISTERS.stem, [line for line in lines if not line.startswith("#")])
    return [Draft(source, index, text, text) for index, text in enumerate(source.sentences)]


def _sound(source: Source, size: float, chance: random.Random) -> Iterator[Draft]:
    for index in chance.sample(source.fresh, len(source.fresh)):
        text = source.sentences[index]
        yield Draft(source, index, text, text)
        if (size := size - len(text)) < 0:
            return


def _planted(
    source: Source,
    count: int,
    typed_for: Mapping[str, Sequence[str]],
    tables: Tables,
    chance: random.Random,
) -> Iterator[Draft]:
    """Half are real writers' misspellings of a word, and half are synthetic."""
    typist = Typist(tables, chance.getrandbits(32))
    for index in chance.choices(
        source.fresh, [len(source.sentences[i]) for i in source.fresh], k=count
    ):
        meant = source.sentences[index]
        skeleton = skeleton_of(meant)
        words = [each for each in rjieba.tokenize(skeleton.text, hmm=False) if each[0] in typed_for]
        if words and chance.random() < 0.5:
            word, start, end = chance.choice(words)
            typed = skeleton.text[:start] + chance.choice(typed_for[word]) + skeleton.text[end:]
        else:
            typed = typist.mistype(skeleton, 1)[0].text
        start, end, new = difference(skeleton.text, typed)
        if typed != skeleton.text and skeleton.is_unbroken(start, end):
            at = (*skeleton.offsets, len(meant))[start]
            new = to_traditional(new) if source.is_traditional else new
            yield Draft(source, index, meant[:at] + new + meant[at + end - start :], meant)


class _Places:
    """Finds a labelled sentence a place. The corpus does not say which page it was on."""

    def __init__(self, sources: Sequence[Source], repositories: Mapping[str, str]) -> None:
        self._places = [(s, at) for s in sources for at in range(0, len(s.sentences), _STRETCH)]
        self._repositories = np.array([repositories[s.name] for s, _ in self._places])
        self._traditional = np.array([s.is_traditional for s, _ in self._places])
        grams = [_bigrams("".join(s.sentences[at : at + _STRETCH])) for s, at in self._places]
        order = np.concatenate(grams).argsort(kind="stable")
        self._keys = np.concatenate(grams)[order]
        self._owners = np.repeat(np.arange(len(grams)), list(map(len, grams)))[order]

    def draft(self, pair: Pair, is_seen: bool = False) -> Draft:
        """Where the text is most like it, the typo aside: in its own source, if that is here."""
        typed, meant, repository = pair
        start, end, _ = difference(typed, meant)
        fits = self._traditional == (traditional_lean(meant) > 0)
        home = fits & (self._repositories == repository)
        likeness = np.where(home if home.any() else fits, 0.0, -np.inf)
        own = _bigrams(f"{typed[:start]} {typed[end:]}")
        for low, high in zip(
            self._keys.searchsorted(own), self._keys.searchsorted(own, "right"), strict=True
        ):
            likeness[self._owners[low:high]] += np.log(len(likeness) / max(high - low, 1))
        source, at = self._places[likeness.argmax()]
        index = min(at + _STRETCH // 2, len(source.sentences) - 1)
        return Draft(source, index, typed, meant, True, bool(home.any()), is_seen)


def _bigrams(text: str) -> Array:
    codes = code_points(text).astype(np.int64)
    is_han = (codes >= 0x4E00) & (codes <= 0x9FFF)
    return np.unique((codes[:-1] << 21 | codes[1:])[is_han[:-1] & is_han[1:]])
