"""Compares name taggers by the false alarms that they prevent and the typos that they hide.

The CRF is the shipped one. The averaged perceptron is trained here, on the same sentences.
"""

import argparse
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import rjieba

from benchmarks import tables
from benchmarks.sets import Sets
from benchmarks.trial import Trial, add_arguments, with_signs
from training.corpus import read_lines
from training.names import train_names
from zhtypo.findings import Suspect
from zhtypo.models.names import NameTagger, Tagger, name_chance, shipped_tagger
from zhtypo.text.edits import Edit
from zhtypo.text.skeleton import skeleton_of


def _no_names(text: str, places: range) -> list[float]:
    return [0.0] * len(places)


def _jieba(text: str, places: range) -> list[float]:
    tags = [tag for word, tag in rjieba.tag(text, True) for _ in word]
    return [float(tags[at].startswith(("nr", "ns", "nt"))) for at in places]


def _retagged(tagger: Tagger, text: str, suspect: Suspect) -> Suspect:
    if not suspect.replacements:
        return suspect
    mended = Edit(suspect.start, suspect.end, suspect.replacements[0]).apply(text)
    chance = name_chance(skeleton_of(text).text, skeleton_of(mended).text, tagger)
    return with_signs(suspect, in_name=chance)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.names", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--train", type=Path, required=True, help="the names.tsv to train on")
    parser.add_argument("--sentences", type=Path, default=Path("build/training/sentences.tsv"))
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        path = Path(folder, "perceptron")
        train_names(arguments.train, read_lines(arguments.sentences), path, "ap")
        perceptron = NameTagger(path)
    taggers: dict[str, Tagger] = {
        "none": _no_names,
        "jieba's HMM": _jieba,
        "averaged perceptron": perceptron,
        "CRF": shipped_tagger(),
    }
    sets = Sets.read(arguments.folder)
    for model in arguments.model:
        trial = Trial(model, sets.texts(), arguments.scores)
        rows = [
            {"tagger": name} | tables.counts(sets, trial.decide(partial(_retagged, tagger)))
            for name, tagger in taggers.items()
        ]
        print(f"\n## {model}", *tables.table(rows), sep="\n")


if __name__ == "__main__":
    main()
