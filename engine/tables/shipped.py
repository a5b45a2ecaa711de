"""The shipped tables one at a time, for those who need no whole model."""

from functools import cache

from zhtypo.tables.alphabet import Alphabet
from zhtypo.tables.assets import data_folder
from zhtypo.tables.confusions import Confusions
from zhtypo.tables.language_model import LanguageModel
from zhtypo.tables.lexicon import Lexicon


@cache
def alphabet() -> Alphabet:
    return Alphabet.load(data_folder())


@cache
def confusions() -> Confusions:
    return Confusions.load(data_folder())


@cache
def lexicon() -> Lexicon:
    return Lexicon.load(data_folder())


@cache
def language_model() -> LanguageModel:
    return LanguageModel.load(data_folder())
