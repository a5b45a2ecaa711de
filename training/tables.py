"""Builds a folder that `Tables.load` reads."""

import json
from pathlib import Path

from engine.ngram.alphabet import Alphabet
from engine.ngram.tables import LANGUAGE_MODEL, SLIPS
from training import language_model
from training.confusions import build_confusions, count_slips
from training.dictionary import build_lexicon
from training.labelled import Example


def build_tables(
    skeletons: list[str], labelled: list[Example], alphabet: Alphabet, folder: Path
) -> None:
    folder.mkdir(exist_ok=True)
    language_model.train(skeletons, folder / LANGUAGE_MODEL)
    lexicon = build_lexicon(skeletons, alphabet)
    for table in (alphabet, lexicon, build_confusions(skeletons, alphabet, lexicon)):
        table.save(folder)
    slips = json.dumps(count_slips(labelled), ensure_ascii=False, sort_keys=True, indent=0)
    (folder / SLIPS).write_text(slips, encoding="utf-8")
