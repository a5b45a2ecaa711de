"""Builds a folder that `Tables.load` reads."""

import json
from pathlib import Path

from training import language_model
from training.confusions import build_confusions, count_typos
from training.dictionary import build_lexicon
from training.input_methods import InputMethods
from training.labelled import Example
from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.language_model import LANGUAGE_MODEL
from zhtypo.tables.tables import TYPO_COUNTS


def build_tables(
    skeletons: list[str],
    labelled: list[Example],
    alphabet: Alphabet,
    offered: InputMethods,
    folder: Path,
) -> None:
    folder.mkdir(exist_ok=True)
    language_model.train(skeletons, folder / LANGUAGE_MODEL)
    lexicon = build_lexicon(skeletons, alphabet, offered)
    for table in (alphabet, lexicon, build_confusions(skeletons, alphabet, lexicon, offered)):
        table.save(folder)
    counts = json.dumps(count_typos(labelled), ensure_ascii=False, sort_keys=True, indent=0)
    (folder / TYPO_COUNTS).write_text(counts, encoding="utf-8")
